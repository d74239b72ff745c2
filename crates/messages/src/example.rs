//! The names of the examples, under their symptoms.

catalog! {
    basics = "The basics" | "基础";
    lunch_rush = "A lunchtime rush" | "午间高峰";
    daily = "A whole day" | "完整的一天";
    requests_per_second = "Scaling on requests per second" | "按每秒请求数扩缩";
    four_pods = "Four pods, two without metrics" | "四个 Pod，其中两个没有指标";

    too_slow = "Scales up too slowly" | "扩容太慢";
    traffic_surge = "Traffic triples in ten seconds" | "流量在十秒内增至三倍";
    one_pod_a_minute = "A policy allows one pod a minute" | "策略只允许每分钟增加一个 Pod";
    slow_readiness = "The readiness probe waits 120 s" | "就绪探针要等 120 秒";
    quick_readiness = "Fixed: the probe waits 5 s" | "已解决：探针只等 5 秒";
    keda_cold_start = "KEDA starts a service from zero" | "KEDA 从零启动服务";
    overload_unready = "Overload fails the readiness probe" | "过载导致就绪探针失败";
    retry_storm = "Retries multiply a surge" | "重试放大了流量高峰";
    vendor_price = "Traffic rises while a rollout holds the HPA" | "发布冻结了 HPA，流量却在上涨";

    never_up = "Never scales up" | "始终不扩容";
    limit_hides_load = "A limit hides the load" | "限制值掩盖了负载";
    sidecar_without_request = "A sidecar has no CPU request" | "边车没有 CPU 请求值";
    metrics_outage = "metrics-server is down" | "metrics-server 中断";
    keda_fallback = "Prometheus fails, and KEDA falls back" | "Prometheus 故障，KEDA 改用回退值";
    hidden_throttling = "Pods are throttled at 40% CPU" | "CPU 只有 40%，Pod 却被限流";
    hot_pod = "One pod is at 90%, one at 10%" | "一个 Pod 90%，另一个 10%";
    hot_canary = "The average hides a busy canary" | "平均值掩盖了繁忙的金丝雀";
    sticky_connections = "Connections stay on the old pods" | "连接一直留在旧 Pod 上";

    never_down = "Never scales down" | "始终不缩容";
    memory_never_down = "Idle memory holds the count" | "空闲内存让副本数降不下来";
    request_too_small = "The CPU request is far too small" | "CPU 请求值设得太小";
    ten_percent_down = "A policy removes 10% a minute" | "策略每分钟只缩容 10%";
    budget_keeps_nodes = "A disruption budget keeps idle nodes" | "中断预算留住了闲置节点";
    vpa_and_hpa = "A VPA and an HPA chase each other on CPU" | "VPA 和 HPA 在 CPU 上互相追逐";

    rollouts = "Extra pods in a rollout" | "发布时多出 Pod";
    rollout_memory_38 = "A rollout adds a pod at 38% memory" | "内存只有 38%，发布却多出一个 Pod";
    rollout_no_surge = "Fixed: a rollout with no surge" | "已解决：发布时不创建超额 Pod";
    rollout_memory_35 = "On 1.17, 35% memory is enough" | "在 1.17 上，内存 35% 就会触发";
    vendor_skip = "Fixed on VKE: the HPA skips the rollout" | "在 VKE 上解决：HPA 跳过发布期";
    rollout_at_target = "A rollout right at the target" | "恰在目标值时发布";
    rollout_external_average = "Surge pods stay in the count" | "超额 Pod 被计入了副本数";
    canary_extra_pods = "A canary's extra pods raise the count" | "金丝雀多出的 Pod 推高了副本数";
    broken_rollout = "New pods never become Ready" | "新 Pod 始终无法就绪";
    startup_spike = "New pods use much CPU as they start" | "新 Pod 启动时 CPU 很高";
    startup_spike_up_window = "Fixed: a scale-up window" | "已解决：设置扩容窗口";
    startup_spike_ready_late = "Fixed: Ready after the CPU spike" | "已解决：CPU 尖峰过后才就绪";
    vendor_delay = "Fixed on ACK: new pods' metrics wait" | "在 ACK 上解决：延后采集新 Pod 的指标";

    unsteady = "Flaps, or drops at once" | "来回抖动或骤降";
    flapping = "There is no scale-down window" | "没有缩容窗口";
    gitops_fight = "GitOps keeps resetting the replicas" | "GitOps 不断重置副本数";
    apply_resets_replicas = "An apply resets the replicas" | "一次 apply 重置了副本数";
    keda_cooldown = "KEDA's cooldown removes 5 pods at once" | "KEDA 冷却期结束，一次删除 5 个 Pod";

    nodes = "Pods are Pending or killed" | "Pod 处于 Pending 或被终止";
    waiting_for_nodes = "Pods wait for new nodes" | "Pod 等待新节点";
    fixed_pool = "The nodes are full" | "节点已经满了";
    hard_anti_affinity = "Anti-affinity needs a node for each pod" | "反亲和要求每个 Pod 独占一个节点";
    node_loss = "A node stops answering" | "节点失联";
    memory_pressure = "A small memory request leads to eviction" | "内存请求值太小，Pod 被驱逐";
    memory_leak = "A memory leak ends in OOMKilled" | "内存泄漏导致 OOMKilled";
    karpenter = "Karpenter launches nodes, then consolidates them" | "Karpenter 先启动节点，再整合它们";
    together = "Services that scale together" | "一起扩缩的多个服务";
    callee_at_max = "Checkout fails because catalog is at its maximum" | "catalog 到了上限，checkout 因此失败";
    database_flood = "The front end scales up and floods the database" | "前端扩容，压垮了数据库";
    batch_takes_nodes = "A batch job takes the nodes that the API needs" | "批处理任务占用了 API 需要的节点";
    retries_keep_callee_down = "Retries keep a callee down" | "重试让被调用方无法恢复";

    queues = "A queue keeps growing" | "队列持续积压";
    queue_backlog = "6 partitions feed only 6 pods" | "6 个分区只能供 6 个 Pod 消费";
    keda_kafka = "KEDA scales on Kafka lag" | "KEDA 按 Kafka 积压扩缩";
    keda_formula = "Two triggers in one formula" | "用公式合并两个触发器";

    idle_cost = "Costs too much when idle" | "空闲时成本太高";
    cost_of_a_day = "Four ways to scale, and their cost" | "四种扩缩方式及其成本";
    scale_to_zero = "The HPA scales to zero" | "HPA 缩容到零";
    keda_cron = "KEDA's cron asks for 60 and gets 57" | "KEDA 的 cron 要 60 个，只得到 57 个";
    cron_hpa = "CronHPA follows office hours" | "CronHPA 按工作时段扩缩";
    cron_hpa_with_hpa = "CronHPA prepares an HPA for a sale" | "CronHPA 让 HPA 提前备战大促";
}
