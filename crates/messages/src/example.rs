//! The names of the examples.

catalog! {
    traffic = "Traffic" | "流量";
    lunch_rush = "A lunchtime rush" | "午间高峰";
    traffic_surge = "Traffic triples in ten seconds" | "流量在十秒内增至三倍";
    one_pod_a_minute = "An old “one pod a minute” policy" | "“每分钟一个 Pod”的旧策略";
    slow_readiness = "A readiness delay of 120 s" | "120 秒的就绪延迟";
    quick_readiness = "The same with a delay of 5 s" | "同样的场景，延迟改为 5 秒";
    ten_percent_down = "Scaling down by 10% a minute" | "每分钟缩容 10%";
    flapping = "Flapping with no scale-down window" | "没有缩容窗口时的抖动";
    daily = "A whole day" | "完整的一天";
    rollouts = "Rollouts" | "发布";
    rollout_memory_38 = "A rollout adds a pod at 38% memory" | "内存只有 38%，发布却多出一个 Pod";
    rollout_no_surge = "The same with no surge" | "同样的场景，不允许超额";
    rollout_memory_35 = "On 1.17 it takes only 35%" | "在 1.17 上，35% 就够了";
    rollout_at_target = "A rollout right at the target" | "恰在目标值时发布";
    rollout_external_average = "Surge pods creep into the count" | "超额 Pod 悄悄写进了副本数";
    startup_spike = "A start-up CPU spike" | "启动期的 CPU 尖峰";
    startup_spike_up_window = "The spike, cured by a window" | "用稳定窗口化解启动尖峰";
    startup_spike_ready_late = "The spike, cured by a later probe" | "用推迟就绪化解启动尖峰";
    broken_rollout = "A rollout that never becomes ready" | "永不就绪的发布";
    apply_resets_replicas = "An apply resets the replicas" | "一次 apply 重置了副本数";
    gitops_fight = "GitOps fights the HPA" | "GitOps 与 HPA 互相争夺";
    metrics = "Requests and metrics" | "请求与指标";
    request_too_small = "A request that is far too small" | "请求值设得太小";
    limit_hides_load = "A limit hides the load" | "限制掩盖了负载";
    requests_per_second = "Scaling on requests a second" | "按每秒请求数扩缩";
    sidecar_without_request = "A sidecar with no request" | "没有请求值的 Sidecar";
    metrics_outage = "metrics-server is down" | "metrics-server 中断";
    pods = "Single pods" | "单个 Pod";
    four_pods = "By hand: 75%, 75%, no data, no data" | "手写：75%、75%、无数据、无数据";
    hot_pod = "One pod at 90%, one at 10%" | "一个 Pod 90%，另一个 10%";
    sticky_connections = "Sticky connections" | "粘滞的长连接";
    overload_unready = "Overload fails the readiness probe" | "过载导致就绪探针失败";
}
