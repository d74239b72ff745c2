//! The causes that were proven or ruled out.

catalog! {
    ask_dropped = "Why are requests dropped?" | "为什么会丢请求？";
    ask_backlog = "Why does the backlog grow?" | "为什么会积压？";
    ask_extra_pods = "Why are there extra pods?" | "为什么多出了 Pod？";
    ask_at_max = "Why is it at the maximum?" | "为什么达到了最大副本数？";
    ask_flapping = "Why does it flap?" | "为什么副本数来回抖动？";
    ask_no_scale_up = "Why does it not scale up?" | "为什么不扩容？";
    ask_no_scale_down = "Why does it not scale down?" | "为什么不缩容？";

    pods_by_hand = "Pods that are written by hand never change, so no cause can be tested." | "手写的 Pod 不会变化，因此无法验证原因。";
    none_dropped = "No request is dropped in this run." | "本次运行没有丢弃请求。";
    no_queue = "This scenario has no queue." | "这个场景没有队列。";
    never_at_max = "This run never reaches a maximum." | "本次运行没有达到最大副本数。";
    never_turns_back = "The count never turns back in this run." | "本次运行中副本数没有反复。";
    not_testable = "No cause could be tested for this run." | "无法为本次运行验证原因。";
    none_proven = "No cause is proven." | "没有原因得到证实。";
    none_proven_yet(n) = "No cause is proven, and {n} {n|suspect|suspects} could not be tested." | "没有原因得到证实，另有 {n} 个可能的原因未能验证。";

    mostly(name, removal, result) = "Mostly {name}: {removal}, {result}." | "主要原因是{name}：{removal}，{result}。";
    partly(name, removal, result) = "Partly {name}: {removal}, {result}." | "部分原因是{name}：{removal}，{result}。";
    ruled_out(name, removal, result) = "Not {name}: {removal}, {result}." | "不是{name}：{removal}，{result}。";
    by_luck(name, removal, result) = "Perhaps {name}: {removal}, {result}. With other sync and scrape timing, that does not hold."
        | "也许是{name}：{removal}，{result}。但换一种同步和采集的时机，这一点就不成立。";
    and(first, second) = "{first} and {second}" | "{first}、{second}";
    only_together(names) = "{names}, which matter only together" | "{names}共同作用";
    rests_on_value(path) = "This depends on a made-up value, `{path}`." | "这一结论依赖虚构的值 `{path}`。";
    rests_on_traffic = "This depends on made-up traffic." | "这一结论依赖虚构的流量。";
    rests_on_workload = "This depends on a made-up workload." | "这一结论依赖虚构的工作负载。";

    result_dropped(share) = "{share} are dropped" | "丢弃比例为 {share}";
    result_backlog(n) = "the backlog peaks at {n}" | "积压峰值为 {n}";
    result_peak(n) = "replicas peak at {n}" | "副本峰值为 {n}";
    result_events(n) = "the count changes {n} {n|time|times}" | "扩缩次数为 {n}";
    result_pod_hours(hours) = "pod-hours are {hours}" | "Pod 小时为 {hours}";
    instead_of(result, before) = "{result} instead of {before}" | "{result}，而不是 {before}";
    as_before(result) = "{result}, as before" | "{result}，没有变化";

    causes = "Causes" | "原因";
    other_causes = "Other causes" | "其他原因";
    ruled_out_title = "Ruled out" | "已排除";
    untested_title = "Not tested" | "未验证";
    method(phases) = "Each suspect is removed and the run repeated. A cause must be clearly better at all {phases} sync and scrape timings."
        | "逐个去掉可能的原因并重新运行。只有在全部 {phases} 种同步和采集时机下都明显改善，才算作原因。";
    searching = "Testing causes…" | "正在验证原因……";
    show_run = "Show" | "对比";
    hide_run = "Hide" | "取消对比";
    show_run_help = "Draw the run without this cause on the charts. Your text does not change." | "在图表上画出去掉该原因后的运行。你的文本不会改变。";
    without_cause = "Without the cause" | "去掉原因后";
    ruled_out_count(n) = "{n} ruled out" | "已排除 {n} 项";
    ask_why = "Ask why" | "追问原因";
    question = "Question" | "问题";
    own_question = "What this run shows" | "本次运行的主要现象";

    // Each suspect, and how it is taken out.
    without_it = "without it" | "去掉它";
    without_them = "without them" | "去掉它们";
    without(name) = "without {name}" | "去掉{name}";
    event_at(at, event) = "the event at {at} ({event})" | "发生在 {at} 的事件（{event}）";
    rollout_at(at) = "the rollout at {at}" | "发生在 {at} 的发布";
    events(n, kind) = "the {n} `{kind}` events" | "这 {n} 个 `{kind}` 事件";

    maximum = "the maximum replica count" | "最大副本数";
    maximum_of(n) = "the maximum of {n} {n|replica|replicas}" | "最大副本数只有 {n}";
    with_maximum(n) = "with a maximum of {n}" | "最大值改为 {n}";
    minimum_of(n) = "the minimum of {n} {n|replica|replicas}" | "最小副本数为 {n}";
    with_minimum(n) = "with a minimum of {n}" | "最小值改为 {n}";
    start_with(n) = "the start with only {n} {n|pod|pods}" | "开始时只有 {n} 个 Pod";
    with_start(n) = "with {n} at the start" | "开始时改为 {n} 个";
    quota(name) = "the ResourceQuota `{name}`" | "资源配额 `{name}`";
    limit_range(name) = "the LimitRange `{name}`" | "限制范围 `{name}`";
    second_autoscaler(name) = "the other autoscaler, `{name}`" | "另一个自动扩缩器 `{name}`";
    wrong_target = "the HPA's `scaleTargetRef`" | "写错的 `scaleTargetRef`";
    with_right_target = "with a reference that matches the workload" | "让它与工作负载一致";
    zero_replicas = "the start at 0 replicas" | "开始时副本数为 0";
    lender_pods(n, name) = "the {n} {n|pod|pods} that the Deployment `{name}` still runs" | "被引用的 Deployment `{name}` 仍在运行 {n} 个 Pod";
    with_no_lender_pods = "with that Deployment at 0" | "把它缩到 0";

    scale_up_window(window) = "the scale-up window of {window}" | "扩容稳定窗口（{window}）";
    scale_down_window(window) = "the scale-down window of {window}" | "缩容稳定窗口（{window}）";
    with_window(window) = "with a window of {window}" | "窗口改为 {window}";
    scale_up_policy = "the scale-up rate limit" | "扩容速率限制";
    scale_down_policy = "the scale-down policy" | "缩容策略";
    tolerance = "the tolerance" | "容差";
    with_usual_tolerance = "with a tolerance of 10%" | "容差改为 10%";

    metric_lag = "metric lag" | "指标滞后";
    with_fresh_metrics(period) = "with fresh metrics every {period}" | "改为每 {period} 取得最新指标";
    sync_period(period) = "the sync period of {period}" | "同步周期（{period}）";
    with_period(period) = "with a period of {period}" | "周期改为 {period}";
    missing_request(resource, container) = "the missing {resource} request of `{container}`" | "容器 `{container}` 缺少 {resource} 请求";
    with_request(amount) = "with a request of {amount}" | "请求改为 {amount}";
    unreadable_metric(metric) = "the metric {metric}, which has no data" | "指标 {metric} 没有数据";
    with_cpu_instead(percent) = "with a CPU target of {percent}% in its place" | "换成 {percent}% 的 CPU 目标";
    one_metric(metric) = "the {metric} metric" | "指标 {metric}";
    target_of(metric, target) = "the {metric} target of {target}" | "指标 {metric} 的目标值 {target}";
    little_headroom(target) = "too little headroom at {target}" | "{target} 留的余量太少";
    with_target(target) = "with a target of {target}" | "目标改为 {target}";
    targets = "the targets" | "各指标的目标值";
    with_targets_halved = "with each target halved" | "目标全部减半";
    with_targets_doubled = "with each target doubled" | "目标全部加倍";
    value_target(metric) = "the `Value` target of {metric}" | "指标 {metric} 使用 `Value` 目标";
    with_average_value = "with `AverageValue`" | "改用 `AverageValue`";

    cpu_limit(limit) = "the CPU limit of {limit}" | "容器的 CPU 上限（{limit}）";
    memory_limit(limit) = "the memory limit of {limit}" | "内存上限（{limit}）";
    with_limit(limit) = "with a limit of {limit}" | "上限改为 {limit}";
    sidecar_request(container, amount) = "the sidecar `{container}`, whose request of {amount} lowers the utilization"
        | "边车 `{container}` 的请求（{amount}）拉低了利用率";
    with_fitting_requests = "with sidecar requests that match their usage" | "让各边车的请求符合实际用量";
    request_of(resource, amount) = "the small {resource} request of {amount}" | "容器的 {resource} 请求太小（{amount}）";
    idle_usage(resource, amount) = "the {amount} of {resource} that an idle pod uses" | "空闲的 Pod 也占用 {amount} 的 {resource}";
    with_idle_usage(amount) = "with {amount} when idle" | "空闲用量改为 {amount}";
    memory_leak = "the memory leak" | "内存泄漏";

    slow_start_up = "slow start-up" | "启动慢";
    with_boot_time(time) = "with a boot time of {time}" | "启动时间改为 {time}";
    image_pull(time) = "the image pull of {time}" | "拉取镜像耗时 {time}";
    with_pull_time(time) = "with a pull of {time}" | "拉取时间改为 {time}";
    readiness_delay = "the wait for the readiness probe" | "等待就绪探针";
    with_prompt_probe = "with a probe every second and no initial delay" | "探针改为每秒一次且没有初始延迟";
    killing_probe(probe) = "the `{probe}`, which restarts pods before they have booted" | "探针 `{probe}` 在 Pod 启动完成前就将其重启";
    with_probe_delay(delay) = "with an initial delay of {delay}" | "初始延迟改为 {delay}";
    warm_up = "the warm-up of new pods" | "新 Pod 的预热";
    startup_spike = "the CPU spike at start-up" | "启动时的 CPU 尖峰";
    start_delay = "the `startDelay` of single pods" | "个别 Pod 的 `startDelay`";

    never_ready = "new pods that never become Ready" | "新 Pod 始终无法就绪";
    with_ready_pods = "with a revision that works" | "换成正常的版本";
    surge = "the rollout's surge pods" | "发布时多出的 Pod";
    with_no_surge = "with `maxSurge: 0`" | "改为 `maxSurge: 0`";
    unavailable_pods = "old pods that the rollout stops early" | "发布过早停掉了旧 Pod";
    with_none_unavailable = "with a rolling update and `maxUnavailable: 0`" | "改为 `maxUnavailable: 0` 的滚动更新";
    canary_steps = "the canary's steps" | "金丝雀的步骤";
    with_rolling_update = "with a plain rolling update" | "改为普通的滚动更新";
    costly_revision(revision, factor) = "revision {revision}, which needs {factor} times the CPU" | "版本 {revision} 需要 {factor} 倍的 CPU";
    with_usual_cost = "with the usual CPU for a request" | "每个请求的 CPU 恢复正常";

    node_wait = "the wait for new nodes" | "等待新节点";
    with_nodes_at_once(time) = "with nodes that start in {time}" | "节点改为 {time} 就绪";
    too_few_nodes = "too few nodes" | "节点太少";
    with_more_nodes = "with pools 4 times as large" | "节点池扩大到 4 倍";
    small_nodes = "nodes that are too small for a pod" | "节点连一个 Pod 都放不下";
    with_any_room = "with room for every pod" | "让每个 Pod 都有位置";
    anti_affinity = "the anti-affinity rule" | "反亲和规则";
    node_memory = "too little memory on the nodes" | "节点内存不足";
    with_double_memory = "with twice the memory" | "节点内存加倍";

    load = "the load itself" | "负载本身";
    with_light_load = "with a quarter of the load" | "负载降到四分之一";
    noise = "the noise in the load" | "负载的随机波动";
    retries = "the clients' retries" | "客户端重试";
    with_no_retries = "with no retries" | "不再重试";
    partitions(n) = "the queue's {n} {n|partition|partitions}, one for each consumer" | "队列只有 {n} 个分区，每个分区只能有一个消费者";
    with_partitions(n) = "with {n} partitions" | "分区改为 {n} 个";
    initial_backlog(n) = "the backlog of {n} at the start" | "开始时已有的 {n} 条积压";
    unready_under_load = "readiness probes that fail under load" | "就绪探针在过载时失败";
    with_steady_probes = "with probes that keep passing" | "让探针始终通过";
    uneven_load = "uneven load" | "负载不均";
    sticky_connections = "sticky connections" | "长连接不迁移";
    with_even_load = "with the load split evenly" | "改为平均分配负载";

    cold_start = "the cold start from 0 pods" | "从 0 个 Pod 冷启动";
    activation(value) = "KEDA's activation value of {value}" | "触发器的激活值（{value}）";
    with_no_activation = "with an activation value of 0" | "激活值改为 0";
    polling(period) = "KEDA's polling interval of {period}" | "轮询间隔（{period}）";
    cooldown(period) = "KEDA's cooldown of {period}" | "冷却时间（{period}）";
    with_cooldown(period) = "with a cooldown of {period}" | "冷却时间改为 {period}";
    fallback = "KEDA's fallback" | "回退副本数";
    paused = "KEDA's pause annotation" | "暂停 KEDA 的注解";
    cron_hpa = "the CronHPA" | "定时扩缩（CronHPA）";
    vendor_hold(name) = "`{name}`, which keeps the HPA from seeing the load" | "厂商的 `{name}` 让 HPA 看不到负载";
}
