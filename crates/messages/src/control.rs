//! The controls: their labels, a line of help for each, and what edits announce.

catalog! {
    group_main = "Main settings" | "主要设置";
    group_behavior = "Tolerance and behavior" | "容差与扩缩行为";
    group_resources = "Requests and limits" | "请求与限制";
    group_start_up = "Start-up and probes" | "启动与探针";
    group_rollout = "Rollout" | "发布";
    group_load = "Load and run" | "负载与时长";
    group_app = "App, queue and retries" | "应用、队列与重试";
    group_cluster = "Cluster, cost and KEDA" | "集群、成本与 KEDA";
    group_what_if = "What-ifs (not Kubernetes)" | "假设情形（并非 Kubernetes）";
    of(label, container) = "{label} ({container})" | "{label}（{container}）";
    off = "none" | "无";

    // The HPA.
    target(metric) = "Target {metric}" | "{metric}目标";
    utilization_help = "Average usage as a percentage of the request. The HPA adds pods above this target and removes pods below it." | "平均用量占请求的比例。高于它时 HPA 扩容，低于它时缩容。";
    target_help = "The HPA tries to keep the metric at this value." | "HPA 会尽量把指标维持在这个值。";
    min_replicas = "Min replicas" | "最小副本数";
    min_replicas_help = "The HPA never goes below this." | "HPA 不会缩到这个数以下。";
    max_replicas = "Max replicas" | "最大副本数";
    max_replicas_help = "The HPA never goes above this." | "HPA 不会扩到这个数以上。";
    up = "Scale-up" | "扩容";
    down = "Scale-down" | "缩容";
    up_window = "Scale-up window" | "扩容稳定窗口";
    up_window_help = "A scale-up goes only as far as the lowest recommendation of this period." | "扩容最多只到这段时间内最低的建议值。";
    down_window = "Scale-down window" | "缩容稳定窗口";
    down_window_help = "A scale-down goes only as far as the highest recommendation of this period." | "缩容最多只到这段时间内最高的建议值。";
    by_flag(help) = "{help} This edits a flag of the whole cluster, not the HPA." | "{help}这里修改的是整个集群的启动参数，而不是这个 HPA。";
    tolerance = "Tolerance" | "容差";
    up_tolerance = "Scale-up tolerance" | "扩容容差";
    down_tolerance = "Scale-down tolerance" | "缩容容差";
    tolerance_help = "The HPA does not scale while a metric is within this distance of its target." | "指标与目标的偏差在此范围内时，HPA 不做任何调整。";
    in_direction(direction, label) = "{direction} {label}" | "{direction}{label}";
    of_policy(direction, number, label) = "{direction} policy {number}: {label}" | "{direction}策略 {number}：{label}";
    select_policy = "rule" | "取舍规则";
    select_policy_help = "Which policy applies where there are several." | "有多条策略时采用哪一条。";
    select_max = "Max: the larger change" | "Max：取变化较大者";
    select_min = "Min: the smaller change" | "Min：取变化较小者";
    select_disabled = "Disabled: never" | "Disabled：禁止";
    policy_kind = "unit" | "单位";
    policy_value = "step" | "步长";
    policy_period = "period" | "周期";
    policy_help = "The count may change by at most one step within any period." | "在任意一个周期内，副本数最多变化一个步长。";
    kind_pods = "Pods" | "Pod 个数";
    kind_percent = "Percent" | "百分比";
    no_behavior_remark = "This HPA has no `behavior`, so it has no policies. One sync may double the count. Changing a window adds `behavior`."
        | "这个 HPA 没有 `behavior`，因此没有速率策略：一次同步最多可让副本数翻倍。调整稳定窗口会添加 `behavior`。";
    add_behavior = "Add behavior" | "添加 behavior";
    remove_behavior = "Remove behavior" | "移除 behavior";
    add_policy(direction) = "{direction}: add a policy" | "添加{direction}策略";
    remove_policy(direction, number) = "{direction}: remove policy {number}" | "删除{direction}策略 {number}";

    // The Deployment.
    strategy = "Strategy" | "发布策略";
    strategy_help = "Replace pods a few at a time, or stop them all first." | "逐批替换 Pod，或先全部停止再重建。";
    rolling_update = "RollingUpdate" | "RollingUpdate（滚动更新）";
    recreate = "Recreate" | "Recreate（重建）";
    max_surge = "Max surge" | "最大超额数";
    max_surge_help = "Extra pods allowed in a rollout. The HPA counts them." | "发布期间允许多出的 Pod。HPA 会把它们计入。";
    max_unavailable = "Max unavailable" | "最大不可用数";
    max_unavailable_help = "How many of the replicas may be unavailable during a rollout." | "发布期间，可用 Pod 最多可以比副本数少多少。";
    min_ready = "Min ready time" | "最短就绪时间";
    min_ready_help = "How long a new pod must be Ready before the rollout goes on." | "新 Pod 要就绪多久，发布才会继续。";
    cpu_request = "CPU request" | "CPU 请求";
    memory_request = "Memory request" | "内存请求";
    request_help = "Utilization is usage divided by the request. With no request, the limit is used. With neither, the metric fails." | "利用率等于用量除以请求。未设置请求时使用限制值。两者都没有时，该指标无法计算。";
    cpu_limit = "CPU limit" | "CPU 限制";
    cpu_limit_help = "CPU usage cannot go above this. Requests that the pod cannot serve are dropped." | "用量以此为上限，处理不了的请求会被丢弃。";
    memory_limit = "Memory limit" | "内存限制";
    memory_limit_help = "Memory usage cannot go above this. With `app.oomKill`, a container that needs more is killed." | "用量以此为上限。设置 `app.oomKill` 后，超限的容器会被终止。";
    probe_delay = "Probe delay" | "探针初始延迟";
    probe_delay_help = "The readiness probe's `initialDelaySeconds`. The pod gets no traffic during this delay." | "就绪探针的 `initialDelaySeconds`。在此之前不会有流量。";
    probe_period = "Probe period" | "探针周期";
    probe_period_help = "The time between readiness probes." | "两次就绪探测之间的间隔。";
    add_probe = "Add a readiness probe" | "添加就绪探针";
    add_sidecar = "Inject a sidecar" | "注入 Sidecar";
    remove_sidecar(name) = "Remove the sidecar {name}" | "移除 Sidecar {name}";

    // The load and the run.
    load = "Load" | "负载";
    load_help = "Multiplies the whole load curve." | "整条负载曲线的倍数。";
    load_shape = "Shape" | "形状";
    load_shape_help = "Its points can be dragged on the traffic chart." | "可以在流量图上拖动它的控制点。";
    points = "Points" | "折线";
    step = "Step" | "阶跃";
    ramp = "Ramp" | "斜坡";
    spike = "Spike" | "尖峰";
    wave = "Wave" | "波浪";
    daily = "Daily" | "昼夜";
    load_from = "Load before" | "变化前负载";
    load_to = "Load after" | "变化后负载";
    load_base = "Base load" | "基础负载";
    load_peak = "Peak load" | "峰值负载";
    load_amplitude = "Amplitude" | "振幅";
    load_at = "Starts at" | "开始时间";
    load_rise = "Rise time" | "上升耗时";
    load_hold = "Time at peak" | "峰值持续";
    load_fall = "Fall time" | "回落耗时";
    load_period = "Period" | "周期";
    load_peak_at = "Peak of the day" | "每日峰值时刻";
    load_field_help = "Part of the load's shape. Load is in requests a second." | "负载形状的一个参数。负载的单位是每秒请求数。";
    noise = "Noise" | "噪声";
    noise_help = "Random variation of the load. It uses a fixed seed, so it is the same in every run." | "负载的随机波动。使用固定种子，每次都相同。";
    series_scale(name) = "Scale of {name}" | "{name} 的倍数";
    series_scale_help = "Multiplies the whole series of this Object or External metric." | "该 Object 或 External 指标整条序列的倍数。";
    duration = "Duration" | "模拟时长";
    duration_help = "How much time is simulated." | "模拟多长的时间。";
    initial_replicas = "Initial replicas" | "初始副本数";
    initial_replicas_help = "The replica count at the start." | "开始时的副本数。";

    // The app.
    pull_time = "Pull time" | "镜像拉取耗时";
    pull_time_help = "The time from a pod's creation until its containers start. The pod is Pending during this time." | "从 Pod 创建到容器启动的时间，其间处于 Pending。";
    boot_time = "Boot time" | "应用启动耗时";
    startup_work = "Start-up work" | "启动工作量";
    startup_work_help = "The CPU time that start-up needs. A lower CPU limit makes it take longer." | "启动所需的 CPU 时间。CPU 限制越低，启动越慢。";
    warm_up = "Warm-up" | "预热时间";
    warm_up_help = "How long requests cost more CPU after a pod is Ready." | "Pod 就绪后，请求会多耗 CPU 的时长。";
    warm_up_factor = "Cost of a request when cold" | "未预热时的请求开销";
    warm_up_factor_help = "How many times the usual CPU a request costs at first. It falls to 1 over the warm-up." | "刚就绪时，一个请求耗用的 CPU 是平时的几倍。预热结束时降到 1 倍。";
    boot_time_help = "From a container's start until it answers its probes." | "从容器启动到能够响应探针的时间。";
    shutdown_time = "Shutdown time" | "退出耗时";
    shutdown_time_help = "The time from a pod's deletion until it is gone. The grace period is the upper limit." | "从 Pod 被删除到消失的时间，不超过宽限期。";
    spike_usage = "Start-up spike" | "启动期 CPU 尖峰";
    spike_duration = "Spike length" | "尖峰持续时间";
    spike_help = "Extra CPU that a container uses just after it starts, as a JVM does." | "容器刚启动时额外消耗的 CPU，常见于 JVM。";
    max_requests = "Capacity of a pod" | "单个 Pod 的容量";
    max_requests_help = "The most requests a second that one pod can serve. The rest are dropped." | "单个 Pod 每秒最多能处理的请求数，超出的会被丢弃。";
    cpu_idle = "Idle CPU" | "空闲 CPU";
    cpu_idle_help = "What the container uses with no traffic." | "没有流量时容器的 CPU 用量。";
    cpu_per_request = "CPU per request" | "每个请求的 CPU";
    cpu_per_request_help = "The CPU time that one request takes." | "处理一个请求所需的 CPU 时间。";
    memory_idle = "Idle memory" | "空闲内存";
    memory_idle_help = "The memory that the container uses with no traffic. More pods do not lower it." | "没有流量时容器占用的内存。增加 Pod 不会让它降低。";
    memory_per_request = "Memory per request/s" | "每 QPS 的内存";
    memory_per_request_help = "Extra memory for each request a second that the pod receives." | "Pod 每秒每多收到一个请求所增加的内存。";
    rebalance = "Sticky connections" | "长连接粘滞";
    rebalance_help = "How long a new pod takes to get half of its share of the load. At 0, the load spreads at once." | "新 Pod 分到其应得负载的一半所需的时间。为 0 时负载立即均摊。";
    unready_above = "Unready above" | "过载不就绪阈值";
    unready_above_help = "Readiness probes fail while a pod's load is above this share of its capacity." | "Pod 的负载超过其容量的这一比例时，就绪探针会失败。";
    revision_share(revision) = "Share of revision {revision}" | "版本 {revision} 的负载权重";
    pod_share = "Share of the load" | "负载权重";
    share_help = "Load is split by these weights. An ordinary pod has 1." | "负载按权重分配，普通 Pod 的权重为 1。";
    start_delay = "Start delay" | "启动延迟";
    start_delay_help = "Extra time that this pod spends Pending." | "该 Pod 额外处于 Pending 的时间。";

    // The cluster, and departures from it.
    default_down_window = "Default scale-down window" | "默认缩容稳定窗口";
    default_down_window_help = "The scale-down window of every HPA that sets none of its own." | "所有未自行设置缩容稳定窗口的 HPA 都使用这个值。";
    sync_period = "Sync period" | "同步周期";
    sync_period_help = "How often the HPA decides." | "HPA 每隔多久决策一次。";
    cpu_initialization = "CPU initialization period" | "CPU 初始化期";
    cpu_initialization_help = "This period begins when a pod starts. During it, the pod's CPU counts only after it has been Ready for a whole sample." | "Pod 启动后的这段时间内，只有就绪满一个采样窗口，它的 CPU 才会被计入。";
    readiness_delay = "Initial readiness delay" | "初始就绪延迟";
    readiness_delay_help = "Applies to unready pods after the CPU initialization period. If readiness last changed this soon after the start, the pod counts as never Ready."
        | "适用于 CPU 初始化期过后仍未就绪的 Pod。如果就绪状态最后一次变化发生在启动后的这段时间内，就视为从未就绪。";
    resolution = "Metrics resolution" | "指标采集间隔";
    resolution_help = "How often metrics-server scrapes. CPU is averaged over this time." | "metrics-server 每隔多久采集一次。CPU 取这段时间的平均值。";
    kubelet_lag = "Kubelet lag" | "kubelet 滞后";
    kubelet_lag_help = "How old the kubelet's metrics are when they are scraped." | "采集时，kubelet 的数据已滞后多久。";
    rate_window(metric) = "Rate window of {metric}" | "{metric} 的速率窗口";
    rate_window_help = "The time over which this Pods metric is averaged, as in Prometheus's `rate`." | "该 Pods 指标取平均的时间范围，相当于 Prometheus 的 `rate`。";
    what_if_remark = "Kubernetes has none of these settings. Use them to test an assumption." | "Kubernetes 没有这些设置，它们只用来验证假设。";
    missing_pods = "Pods with no metrics" | "没有指标的 Pod";
    missing_pods_help = "Kubernetes assumes a cautious value for these pods. Many articles say that it counts them as zero." | "Kubernetes 会为这些 Pod 假定一个保守的值。不少文章却说按零计算。";
    fill_in = "Filled in (Kubernetes)" | "补值（Kubernetes）";
    as_zero = "Counted as zero" | "按零计";
    skipped = "Skipped" | "跳过";
    ignore_first = "Ignore a pod's first" | "忽略 Pod 最初的";
    ignore_first_help = "People expect `podStartupDelaySeconds` to do this, but that field does not exist." | "人们以为 `podStartupDelaySeconds` 有这个作用，但这个字段并不存在。";

    // Events and their forms.
    add_rollout = "Rollout" | "发布";
    add_rollback = "Rollback" | "回滚";
    add_scale = "Manual scale" | "手动调整副本数";
    add_apply = "GitOps apply" | "GitOps 同步";
    add_edit_hpa = "Edit the HPA" | "修改 HPA";
    add_lose_pods = "Lose pods" | "失去 Pod";
    add_outage = "Metrics outage" | "指标中断";
    add_unready = "Make unready" | "置为未就绪";
    add_hide_metrics = "Hide metrics" | "隐藏指标";
    add_set_usage = "Set usage" | "设定用量";
    add_crash = "Crash" | "崩溃";
    add_delete = "Delete" | "删除";
    field_at = "At" | "时间";
    field_duration = "For" | "持续";
    field_pod = "Pod" | "Pod";
    field_replicas = "Replicas" | "副本数";
    field_count = "Pods" | "Pod 个数";
    field_every = "Repeat every" | "重复间隔";
    field_never_ready = "Never becomes ready" | "永不就绪";
    field_metric = "Metric" | "指标";
    field_target = "Target" | "目标";
    field_cpu = "CPU" | "CPU";
    field_memory = "Memory" | "内存";
    once = "once" | "仅一次";
    unchanged = "unchanged" | "不变";
    no_data = "no data" | "无数据";

    // What an edit did besides.
    adopted = "The parts that the lab supplied are now at the end of the YAML. You can change them there." | "原先自动补上的内容已写入 YAML 末尾，以便修改。";
    upgraded(api) = "The HPA was rewritten as `{api}`, which has a field for this." | "HPA 已改写为 `{api}`，该版本才有对应的字段。";
    behavior_added = "`behavior` was added. That changes the scale-up rule too. Every 15 s, the HPA may now add 4 pods or 100%, whichever is more." | "已添加 `behavior`。扩容规则也随之改变：现在是每 15 秒增加 4 个 Pod 或 100%，取较大者。";
}
