//! The sentences of a plan.

hpalab_messages::catalog! {
    bad_factor(text, most) = "`{text}` is not a factor. Give a number above 1 and up to {most}, such as `5`." | "`{text}` 不是倍数。请填写大于 1、不超过 {most} 的数，例如 `5`。";
    bad_time(text) = "`{text}` is not a time. Write `20:00` or `2026-11-27 20:00`, in the Scenario's `timeZone`." | "`{text}` 不是时间。请按 Scenario 的 `timeZone` 写成 `20:00` 或 `2026-11-27 20:00`。";
    bad_duration(text, most) = "`{text}` is not a length from 1m to {most}. Write it as `90m` or `2h`." | "`{text}` 不是 1m 到 {most} 之间的时长。请写成 `90m` 或 `2h`。";
    needs_autoscaler = "A plan raises the minimum of an autoscaler. Add an HPA or a ScaledObject." | "计划通过调高自动扩缩器的最小副本数来实现。请添加 HPA 或 ScaledObject。";
    needs_load = "There is no usual load at that time to multiply. Give the Scenario a `load`." | "那个时间没有可以放大的日常负载。请为 Scenario 填写 `load`。";
    never_settles = "At this load, more pods never bring the metric down to its target. `hpalab lint` says why." | "在这个负载下，无论增加多少 Pod，指标都降不到目标值。`hpalab lint` 会说明原因。";
    too_heavy = "The event is too large to simulate. Try a lower factor." | "这次活动规模过大，无法模拟。请降低倍数。";
    headline(from, to, at, zone, duration) = "The load goes from {from} to {to} requests a second at {at} ({zone}), for {duration}." | "{at}（{zone}）负载从每秒 {from} 个请求升到 {to} 个，持续 {duration}。";
    raise_max(from, to) = "Beforehand, raise the maximum from {from} to {to}." | "事先把最大副本数从 {from} 调到 {to}。";
    raise_min(at, from, to) = "At {at}, raise the minimum from {from} to {to}." | "{at} 把最小副本数从 {from} 调到 {to}。";
    have_nodes(at, n) = "By {at}, have {n} {n|node|nodes} Ready." | "{at} 之前，要有 {n} 个节点就绪。";
    have_room(at, cores, memory) = "By {at}, have room on the nodes for {cores} cores and {memory} GiB. Waiting for nodes is not simulated."
        | "{at} 之前，节点上要留出 {cores} 核和 {memory} GiB。等待节点的时间没有模拟。";
    lower_min(at, to) = "At {at}, set the minimum back to {to}. The autoscaler then scales down." | "{at} 把最小副本数调回 {to}，之后自动扩缩器会自行缩容。";
    raise_pool(name, from, to) = "The plan needs the maximum of the node pool `{name}` raised from {from} to {to}." | "计划要求把节点池 `{name}` 的上限从 {from} 调到 {to}。";
    add_nodes(name, from, to) = "The plan needs {to} nodes in the fixed pool `{name}`, which has {from}." | "计划要求固定节点池 `{name}` 有 {to} 个节点，现在只有 {from} 个。";
    pods_capped(most) = "Only {most} pods can run or take work, because of a quota or the queue's partitions. Raise that first." | "受配额或队列分区数限制，只有 {most} 个 Pod 能运行或分到任务。请先调高该限制。";
    not_enough = "This plan still misses a goal. Run its situation to see why." | "这个计划仍有目标未达成。请运行它的情形查看原因。";
    usual_at_that_time(load) = "The usual load is taken as {load} requests a second: the highest that the Scenario has at that time of day." | "日常负载按每秒 {load} 个请求计算，即 Scenario 在一天中该时段的最高值。";
    usual_at_start(load) = "The Scenario does not reach that time of day, so the usual load is taken as its first: {load} requests a second." | "Scenario 没有覆盖一天中的该时段，因此日常负载取它的起始值：每秒 {load} 个请求。";
    series_follows(name) = "The series `{name}` is taken to rise as the load does." | "假定序列 `{name}` 与负载同比例上升。";
    no_plan = "Without the plan" | "没有计划";
    as_forecast = "With the plan" | "按计划执行";
    forecast_low(percent) = "Forecast {percent}% low" | "预测偏低 {percent}%";
    early(minutes) = "{minutes} minutes early" | "提前 {minutes} 分钟";
    mind_gitops = "If a GitOps tool owns this object, make the changes in Git, or it will undo them." | "如果这个对象由 GitOps 工具管理，请在 Git 中修改，否则改动会被还原。";
    run_at(at, zone) = "At {at} ({zone}):" | "{at}（{zone}）：";
    repeats_daily = "It repeats every day. For one event, give the time with its date." | "它每天都会执行。如果只有一次活动，请在时间中写上日期。";
    repeats_yearly = "Cron has no year, so remove the cron trigger after the event." | "cron 没有年份，请在活动结束后删除这个 cron 触发器。";
    keda_takes_over = "KEDA takes the HPA over and keeps its name. Stop applying the HPA's own manifest." | "KEDA 会接管这个 HPA 并保留它的名称。请不要再应用 HPA 自己的清单。";
    keda_needs_resources = "KEDA would have to take over this HPA's custom metrics, and their source is not known here. Use kubectl or a CronHPA."
        | "KEDA 需要接管这个 HPA 的自定义指标，但这里不知道它们的来源。请改用 kubectl 或 CronHPA。";
    cron_hpa_needs_hpa = "KEDA would undo what a CronHPA does to its HPA. Use the KEDA trigger." | "KEDA 会还原 CronHPA 对其 HPA 的修改。请改用 KEDA 触发器。";
    cron_hpa_zone(zone) = "The CronHPA controller must run in the time zone {zone}." | "CronHPA 控制器必须运行在 {zone} 时区。";
    needs_manifest = "The name of the HPA or of its workload is a guess. Paste the HPA's manifest." | "HPA 或其工作负载的名称是推测的。请粘贴 HPA 的清单。";
}
