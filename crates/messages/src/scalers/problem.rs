//! What is wrong with a ScaledObject, a CronHPA or a vendor's setting, and what is assumed about them.

catalog! {
    wrong_api_version(written, served) = "This kind is not served as `{written}`. Use `apiVersion: {served}`."
        | "该类型不以 `{written}` 提供。请使用 `apiVersion: {served}`。";
    repeated_name(name) = "The name `{name}` is used twice. Give each its own." | "名称 `{name}` 重复了。请各用一个名称。";
    table_needs_plain_hpa = "Hand-written pods work with a plain HPA only, not with KEDA or CronHPA."
        | "手写 Pod 只能配合普通 HPA，不能配合 KEDA 或 CronHPA。";

    a_date = "a date and time such as `2026-03-09 08:30`" | "日期和时间，例如 `2026-03-09 08:30`";
    unknown_time_zone(written) = "`{written}` is not a time zone. Use an IANA name with its capitals, such as `Asia/Shanghai`, `America/New_York` or `UTC`."
        | "`{written}` 不是时区。请使用区分大小写的 IANA 名称，例如 `Asia/Shanghai`、`America/New_York` 或 `UTC`。";
    calendar_assumed(start, zone) = "Time 0 is assumed to be {start} in {zone}. Set the Scenario's `start` and `timeZone` to change that."
        | "假定 0 时刻为 {zone} 的 {start}。可通过 Scenario 的 `start` 和 `timeZone` 修改。";
    schedule_needs_five(written, count) = "`{written}` has {count} {count|field|fields}. KEDA takes five: minute, hour, day, month and weekday, as in `0 9 * * 1-5`."
        | "`{written}` 有 {count} 个字段。KEDA 需要五个：分、时、日、月、星期，例如 `0 9 * * 1-5`。";
    schedule_needs_six(written, count) = "`{written}` has {count} {count|field|fields}. CronHPA takes six: second, minute, hour, day, month and weekday, as in `0 0 9 * * 1-5`."
        | "`{written}` 有 {count} 个字段。CronHPA 需要六个：秒、分、时、日、月、星期，例如 `0 0 9 * * 1-5`。";
    bad_schedule_field(text, field, least, most) = "`{text}` is not valid for the {field}. Use `*` or numbers from {least} to {most}. You can also write a list, a range from low to high, or a `/step`."
        | "`{text}` 不能用作{field}。请使用 `*` 或 {least} 到 {most} 的数字，可单独写、写成列表、递增的范围或加上 `/步长`。";
    seconds = "second" | "秒";
    minutes = "minute" | "分钟";
    hours = "hour" | "小时";
    days = "day of the month" | "日期";
    months = "month" | "月份";
    weekdays = "weekday (Sunday is 0)" | "星期（周日为 0）";
    bad_schedule_descriptor(written) = "`{written}` is not a schedule. Use `@hourly`, `@daily`, `@weekly`, `@monthly`, `@yearly`, `@every 1h30m` or `@date 2026-03-09 08:30:00`."
        | "`{written}` 不是有效的时间表。请使用 `@hourly`、`@daily`、`@weekly`、`@monthly`、`@yearly`、`@every 1h30m` 或 `@date 2026-03-09 08:30:00`。";
    seconds_come_first(text) = "CronHPA reads the first of these five fields as the second, not the minute. If this came from a crontab, write `0 {text}`."
        | "CronHPA 会把这五个字段中的第一个当作秒，而不是分钟。如果它来自 crontab，请写成 `0 {text}`。";
    schedule_too_busy(most) = "The schedules run too often. The lab simulates at most {most} scheduled times. Shorten the run, or make this schedule less frequent."
        | "时间表触发得太频繁：最多只能跟踪 {most} 次。请缩短时长，或降低它的频率。";

    cron_hpa_modelled = "CronHPA follows the source of kubernetes-cronhpa-controller as of November 2023, and is not checked against recordings. Jobs run in the Scenario's time zone. In a cluster they run in the controller's own `TZ`, which its chart sets to Asia/Shanghai."
        | "CronHPA 依据 kubernetes-cronhpa-controller 2023 年 11 月的源码建模，未经录制数据核对。任务按 Scenario 的时区运行；在集群中则按控制器自身的 `TZ` 运行，其 Chart 默认设为 Asia/Shanghai。";
    excluded_by_mistake(date) = "This job is skipped at {date}, though that day is not excluded. CronHPA compares only the month and the hour of `excludeDates`. Move the job to another hour."
        | "该任务在 {date} 会被跳过，尽管那天并未被排除：CronHPA 对 `excludeDates` 只比较月份和小时。请把任务改到其他小时。";
    not_excluded_by_mistake(date) = "This job runs at {date}, though that day is excluded. CronHPA compares only the month and the hour of `excludeDates`. Exclude every second of the day, as in `* * * 1 10 *`. Do not schedule a job in the last second of an hour."
        | "该任务在 {date} 仍会执行，尽管那天已被排除：CronHPA 对 `excludeDates` 只比较月份和小时。请排除当天的每一秒，例如 `* * * 1 10 *`，并避免把任务放在整点前的最后一秒。";
    cron_hpa_aimed_elsewhere(name, target) = "The CronHPA `{name}` targets `{target}`. That object is not simulated, so the CronHPA is ignored. Check the name, or paste that object too."
        | "CronHPA `{name}` 指向 `{target}`，而它不是正在模拟的对象，因此不参与模拟。请检查名称，或把该对象一并粘贴进来。";

    keda_modelled = "KEDA follows the source of version 2.20, and is not checked against recordings. Its ScaledObject is assumed to be created at time 0."
        | "KEDA 依据 2.20 版源码建模，未经录制数据核对。假定 ScaledObject 创建于 0 时刻。";
    keda_owns_its_hpa = "KEDA undoes changes to the HPA that it makes, so this is left out. Change the ScaledObject, or give it a `cron` trigger."
        | "KEDA 会撤销对其所生成 HPA 的修改，因此这一项不参与模拟。请修改 ScaledObject，或为它添加 `cron` 触发器。";
    scaled_object_not_chosen(name, hpa) = "The HPA `{hpa}` is simulated, and not the ScaledObject `{name}`. Choose `scaledobject/{name}` as the HPA to run that instead."
        | "正在模拟的是 HPA `{hpa}`，而不是 ScaledObject `{name}`。若要模拟后者，请把 HPA 选为 `scaledobject/{name}`。";
    already_managed(target, hpa) = "KEDA refuses this ScaledObject, as the HPA `{hpa}` already scales `{target}`. Remove one of the two."
        | "KEDA 会拒绝这个 ScaledObject，因为 `{target}` 已由 HPA `{hpa}` 管理。请删除其中一个。";
    nothing_generated = "There is no ScaledObject to make an HPA of. Add one, or choose it with `--hpa scaledobject/NAME`."
        | "没有可用来生成 HPA 的 ScaledObject。请添加一个，或用 `--hpa scaledobject/NAME` 选择它。";
    too_many_polls(duration, most) = "{duration} at this interval is over {most} polls. Shorten the run, or lengthen `pollingInterval`."
        | "按此间隔，{duration} 内的轮询超过 {most} 次。请缩短时长，或加大 `pollingInterval`。";
    max_count_below_min(max, min) = "`maxReplicaCount` ({max}) is below `minReplicaCount` ({min}). Raise the maximum or lower the minimum."
        | "`maxReplicaCount`（{max}）小于 `minReplicaCount`（{min}）。请调高前者或调低后者。";
    idle_not_below_min(idle, min) = "`idleReplicaCount` ({idle}) must be below `minReplicaCount` ({min}). Raise the minimum, or remove the idle count."
        | "`idleReplicaCount`（{idle}）必须小于 `minReplicaCount`（{min}）。请调高最小值，或删除空闲副本数。";
    zero_needs_outside_trigger = "With only `cpu` and `memory` triggers, nothing can scale the workload up from zero. So KEDA refuses a minimum of 0. Set `minReplicaCount: 1`, or add another trigger."
        | "只有 `cpu` 和 `memory` 触发器时，工作负载无法从零扩容，因此 KEDA 不接受最小值 0。请设置 `minReplicaCount: 1`，或添加其他触发器。";
    cron_only_raises = "KEDA refuses a `desiredReplicas` of 0. A cron trigger only raises the count. To scale to zero at night, set `minReplicaCount: 0`. Then give the trigger the working hours and the replicas that they need."
        | "KEDA 不接受为 0 的 `desiredReplicas`。cron 触发器只能提高副本数。若想夜间缩容到零，请让触发器覆盖工作时段并写上所需的数量，再设置 `minReplicaCount: 0`。";
    fallback_needs_outside_trigger = "`fallback` needs a trigger other than `cpu` and `memory`. Remove it, or add such a trigger."
        | "`fallback` 需要 `cpu` 和 `memory` 以外的触发器。请删除它，或添加这样的触发器。";
    fallback_needs_formula = "This behavior needs `advanced.scalingModifiers`. Add a formula, or use `static`."
        | "该行为需要 `advanced.scalingModifiers`。请添加公式，或改用 `static`。";
    fallback_needs_whole_target = "KEDA ignores `fallback` unless the formula's `target` is a whole number. Scale the formula so that it is."
        | "除非公式的 `target` 是整数，否则 KEDA 会忽略 `fallback`。请缩放公式，使目标为整数。";

    no_triggers = "A ScaledObject needs at least one trigger. Add one under `triggers`." | "ScaledObject 至少需要一个触发器。请在 `triggers` 下添加。";
    unknown_trigger_type(kind, remedy) = "KEDA has no trigger of type `{kind}`. {remedy}" | "KEDA 没有 `{kind}` 类型的触发器。{remedy}";
    no_such_trigger(name, remedy) = "The ScaledObject has no trigger `{name}`. {remedy}" | "ScaledObject 中没有触发器 `{name}`。{remedy}";
    no_scaled_object(name) = "No ScaledObject is simulated, so the trigger `{name}` is ignored. Remove it." | "没有正在模拟的 ScaledObject，因此触发器 `{name}` 不起作用。请删除它。";
    no_such_series(name) = "The Scenario has no series or queue called `{name}`. Add it under `series`." | "Scenario 中没有名为 `{name}` 的序列或队列。请在 `series` 下添加。";
    cannot_be_cached(kind) = "A `{kind}` trigger cannot have `useCachedMetrics`. Remove it." | "`{kind}` 触发器不能使用 `useCachedMetrics`。请删除它。";
    a_quoted_whole_number = "a whole number in quotes, such as `\"2\"`" | "带引号的整数，例如 `\"2\"`";
    misspelt_trigger_key(key, meant) = "KEDA ignores `{key}`, and takes the default. Did you mean `{meant}`?" | "KEDA 会忽略 `{key}` 并采用默认值。你是想写 `{meant}` 吗？";
    trigger_unfed(label) = "The Scenario has no data for this trigger, so it fails. If it reads a backlog, add a `queue` with the `name` `{label}`. Otherwise, add a series called `{label}` under `series`."
        | "Scenario 中没有这个触发器的数据，因此它会失败。如果它读取的是积压量，请添加一个 `name` 为 `{label}` 的 `queue`；否则请在 `series` 下添加名为 `{label}` 的序列。";
    trigger_reads_zero(label) = "The Scenario has no data for this trigger, and KEDA reads an empty result as 0. Add a series called `{label}` under `series`."
        | "Scenario 中没有这个触发器的数据，而 KEDA 会把空结果读作 0。请在 `series` 下添加名为 `{label}` 的序列。";
    type_moved(kind) = "KEDA 2.18 removed `metadata.type`. Write `metricType: {kind}` beside `metadata` instead."
        | "KEDA 2.18 已移除 `metadata.type`。请改为在与 `metadata` 同级的位置写 `metricType: {kind}`。";
    start_equals_end = "`start` and `end` are the same, so the window has no length. Change one of them." | "`start` 与 `end` 相同，时间窗口长度为零。请修改其中一个。";
    queue_length_or_mode = "`queueLength` is the old form of `mode` and `value`, and cannot be used with them. Remove it."
        | "`queueLength` 是 `mode` 和 `value` 的旧写法，不能与它们同时使用。请删除它。";
    trigger_needs_target(kind, label) = "The lab finds no target in this `{kind}` trigger, and assumes 1. Give it one in the Scenario, under `triggers.{label}.target`."
        | "在这个 `{kind}` 触发器中找不到目标值，暂按 1 处理。请在 Scenario 的 `triggers.{label}.target` 中给出。";
    trigger_by_hand(label, kind, target, activation) = "The lab does not know the settings of `{kind}`. `{label}` reads its series against a target of {target}, and is active above {activation}."
        | "模拟器不了解 `{kind}` 的设置。`{label}` 以 {target} 为目标值读取其序列，高于 {activation} 时激活。";
    trigger_refused(reason) = "KEDA cannot build this trigger, and so makes no HPA. {reason}" | "KEDA 无法创建这个触发器，因此不会生成 HPA。{reason}";
    needs_plain_whole(key, value) = "Write `{key}` as a whole number with no point, such as `\"{value}\"`." | "请把 `{key}` 写成不带小数点的整数，例如 `\"{value}\"`。";
    needs_plain_number(key, value) = "Write `{key}` as `\"{value}\"`." | "请把 `{key}` 写成 `\"{value}\"`。";
    settings_exclude(one, other) = "Remove `{one}` or `{other}`." | "请删除 `{one}` 或 `{other}`。";
    setting_needs_topic(key) = "`{key}` needs a `topic`." | "`{key}` 需要同时设置 `topic`。";
    mode_needs_http(mode) = "`{mode}` needs `protocol: http`, and the management API as its host." | "`{mode}` 需要 `protocol: http`，并以管理 API 作为 host。";
    in_flight_counted(label) = "`{label}` also counts the messages that pods are working on. Each takes `app.responseTime`. Without that, a pod is assumed to work on one at a time."
        | "`{label}` 也计入 Pod 正在处理的消息。每条消息耗时 `app.responseTime`；未设置时，假定每个 Pod 一次处理一条。";
    name_too_long(name, most) = "KEDA's webhook refuses this, since `{name}` has more than {most} characters. Shorten the name, or give the HPA a shorter one under `advanced.horizontalPodAutoscalerConfig.name`."
        | "KEDA 的 webhook 会拒绝它，因为 `{name}` 超过了 {most} 个字符。请缩短名称，或在 `advanced.horizontalPodAutoscalerConfig.name` 中给 HPA 起一个更短的名字。";
    trigger_needs_request(resource, container) = "KEDA's webhook refuses this trigger, since `{container}` has no {resource} request. Give it one."
        | "KEDA 的 webhook 会拒绝这个触发器，因为 `{container}` 没有 {resource} 请求值。请为它设置。";
    formula_mixes(operator) = "KEDA's webhook refuses `{operator}` after `??`. Add brackets, as in `(a ?? 0) {operator} b`." | "KEDA 的 webhook 不接受 `??` 之后直接跟 `{operator}`。请加上括号，例如 `(a ?? 0) {operator} b`。";
    formula_gives_boolean = "KEDA's webhook refuses a formula that gives true or false. Add `? 1 : 0`." | "KEDA 的 webhook 不接受结果为真或假的公式。请加上 `? 1 : 0`。";
    formula_remainder = "KEDA's webhook refuses `%` on anything but integers. Write `int(a) % 2`." | "KEDA 的 webhook 只允许对整数使用 `%`。请写成 `int(a) % 2`。";
    job_never_runs(reason) = "This job never runs. {reason}" | "这个任务永远不会运行。{reason}";
    date_passed_over(reason) = "CronHPA passes over this entry, so it excludes nothing. {reason}" | "CronHPA 会跳过这一项，因此它不排除任何日期。{reason}";
    one_in_flight = "While messages arrive, the lab assumes that KEDA sees at least one in the queue. This applies even if the pods are fast enough."
        | "只要有消息到达，即使 Pod 处理得过来，也假定 KEDA 在队列中至少能看到一条。";
    partitions_unknown(label) = "The topic of `{label}` is assumed to have enough partitions. Give their number in the Scenario's `queue.partitions` or `triggers.{label}.partitions`."
        | "假定 `{label}` 的主题有足够多的分区。可在 Scenario 的 `queue.partitions` 或 `triggers.{label}.partitions` 中给出分区数。";
    setting_ignored(key, label) = "`{key}` of the trigger `{label}` is ignored." | "触发器 `{label}` 的 `{key}` 不参与模拟。";

    formula_too_long = "The formula is too long or too deeply nested. Simplify it." | "公式太长或嵌套太深。请简化。";
    formula_ends_early = "The formula ends too early. Check its brackets and its last operator." | "公式提前结束了。请检查括号和最后一个运算符。";
    formula_unexpected(token) = "The formula cannot have `{token}` there. The lab reads numbers, triggers' names, arithmetic, comparisons, `a ? b : c` and `??`."
        | "公式在该处不能出现 `{token}`。可以使用数字、触发器名称、算术运算、比较、`a ? b : c` 和 `??`。";
    formula_unknown_name(name, remedy) = "The formula uses `{name}`, and no trigger other than `cpu` or `memory` has that name. {remedy}"
        | "公式用到了 `{name}`，但除 `cpu` 和 `memory` 外没有触发器叫这个名称。{remedy}";
    name_the_triggers = "Give each trigger a `name`." | "请给每个触发器加上 `name`。";
    formula_hyphen(name) = "A formula reads the hyphen in `{name}` as a minus. Rename that trigger with underscores."
        | "公式会把 `{name}` 中的连字符当作减号。请改用下划线为该触发器命名。";
    formula_unknown_function(name, known) = "The lab does not know the function `{name}`. It knows `{known}`." | "不支持函数 `{name}`。支持的有 `{known}`。";

    flag_needs_ack(flag) = "Only ACK's metrics-server has the flag `{flag}`, so it does nothing here. Set `cluster.provider: ACK`, or remove it."
        | "只有 ACK 的 metrics-server 才有 `{flag}` 参数，因此它在这里不起作用。请设置 `cluster.provider: ACK`，或删除它。";
    seconds_or_minutes = "a time in seconds or minutes, such as `90s` or `3m`" | "以秒或分钟表示的时长，例如 `90s` 或 `3m`";
    skip_approximated(name, provider) = "{provider} does not publish how `{name}` works. The lab approximates it: the HPA reads no metrics from the start of a rollout until it is complete."
        | "{provider} 没有公开 `{name}` 的实现。这里作近似处理：从发布开始到完成，HPA 不读取任何指标。";
    delay_approximated(delay) = "ACK does not publish how `HPAScaleUpDelay` works. As an approximation, metrics-server reports no metrics for a pod until it is {delay} old."
        | "ACK 没有公开 `HPAScaleUpDelay` 的实现。这里作近似处理：Pod 创建满 {delay} 之前，metrics-server 不上报它的指标。";
}
