//! What surrounds an HPA: queues, clients, memory, nodes, prices and canary steps.

// Problems with the input.
catalog! {
    long_currency(most) = "`currency` may have {most} characters at most, such as `$` or `¥`. It is written before each amount."
        | "`currency` 写在每个金额之前，最多 {most} 个字符，例如 `$` 或 `¥`。";
    not_with_table(key) = "`{key}` needs simulated pods, but a `table` replaces them. Remove one of the two."
        | "`{key}` 需要模拟的 Pod，不能与 `table` 同时使用。请删除其中之一。";
    queue_needs_capacity = "A queue needs a limit on how fast one pod can consume. Set `app.maxRequestsPerPod` or a CPU limit."
        | "队列需要知道单个 Pod 的处理上限。请设置 `app.maxRequestsPerPod` 或 CPU 限制。";
    retries_with_queue = "Messages wait in the `queue`, so nothing fails and nothing is retried. Remove `retries` or the `queue`."
        | "消息会在 `queue` 中等待，不会失败，也就无需重试。请删除 `retries` 或 `queue`。";
    series_is_queue(name) = "`{name}` is the queue's backlog, and the simulation calculates it. Remove this series, or give the queue another `name`."
        | "`{name}` 是队列的积压量，由模拟算出。请删除这条序列，或为队列换一个 `name`。";
    pool_fixed_and_elastic = "A pool is fixed (`count`) or elastic (`min` and `max`), not both. Remove one of the two."
        | "节点池要么是固定的（`count`），要么是弹性的（`min` 和 `max`），不能兼有。请删除其中一种。";
    pool_needs_size = "This pool has no size. Add `count: 3` for a fixed pool, or `max: 10` for an elastic one."
        | "这个节点池没有规模。固定节点池请添加 `count: 3`，弹性节点池请添加 `max: 10`。";
    pool_max_below_min(max, min) = "The pool's `max` is {max}, below its `min` of {min}. Raise `max` or lower `min`."
        | "节点池的 `max` 是 {max}，小于 `min`（{min}）。请调高 `max` 或调低 `min`。";
    memory_without_unit(written) = "`memory` is {written}, which is under 1Mi. Add a unit, as in `16Gi`."
        | "`memory` 是 {written}，不足 1Mi。请加上单位，例如 `16Gi`。";
    flag_not_simulated(name, hint) = "The Cluster Autoscaler flag `{name}` is not simulated. {hint}" | "未模拟 Cluster Autoscaler 的参数 `{name}`。{hint}";
    neighbours_do_not_fit(pool) = "The neighbours request more than a node of `{pool}` has. Lower their requests, or make the node larger."
        | "邻居 Pod 的请求超过了 `{pool}` 单个节点的容量。请调低它们的请求，或加大节点。";
    pod_does_not_fit(pool) = "No pod fits on a node of `{pool}`. Lower the pod's requests, or make the node larger."
        | "`{pool}` 的节点连一个 Pod 都放不下。请调低 Pod 的请求，或加大节点。";
    event_needs_nodes(kind) = "`{kind}` needs nodes. Describe them under `nodes`, or use `LosePods`."
        | "`{kind}` 需要节点。请在 `nodes` 下描述节点，或改用 `LosePods`。";
    more_nodes_than_exist(count, most) = "`count` is {count}, but there can be at most {most} such {most|node|nodes}. Lower it, or make the pool larger."
        | "`count` 是 {count}，而这样的节点最多只有 {most} 个。请调低它，或扩大节点池。";
    share_or_percent(name, written, percent) = "`{name}` is a percentage, and {written} looks like a fraction. Write `{percent}%`, or `{written}%` if that is meant."
        | "`{name}` 是百分比，而 {written} 看起来像小数比例。请写成 `{percent}%`；如果确实是这个百分比，请写成 `{written}%`。";
    pause_in_days(written) = "Argo refuses {written}, because its longest unit is hours. Write it in hours, such as `24h`."
        | "Argo 支持的最大单位是小时，因此会拒绝 {written}。请改用小时，例如 `24h`。";
    unknown_pool(name, hint) = "There is no pool named `{name}`. {hint}" | "没有名为 `{name}` 的节点池。{hint}";
    budget_covers_nothing = "This PodDisruptionBudget does not select the workload's pods, so it protects none of them. Give it the pod template's labels."
        | "这个 PodDisruptionBudget 没有选中工作负载的 Pod，起不到保护作用。请改用 Pod 模板的标签。";
    second_budget = "A second PodDisruptionBudget selects the same pods, and Kubernetes then refuses every eviction. Keep one."
        | "第二个 PodDisruptionBudget 选中了同一批 Pod，Kubernetes 会因此拒绝所有驱逐。请只保留一个。";
    budget_has_both = "A PodDisruptionBudget takes `minAvailable` or `maxUnavailable`, not both. Remove one."
        | "PodDisruptionBudget 只能设置 `minAvailable` 和 `maxUnavailable` 中的一个。请删除其一。";
    canary_scale_needs_routing = "Argo only allows `setCanaryScale` with `trafficRouting`. Add that, or remove this step."
        | "Argo 只允许在配置了 `trafficRouting` 时使用 `setCanaryScale`。请添加它，或删除这一步。";
    goal_needs(goal, field) = "`{goal}` cannot be judged without `{field}`. Add that, or remove this goal."
        | "没有 `{field}` 就无法评判 `{goal}`。请添加它，或删除这个目标。";
    par_is_floor(goal) = "`{goal}` cannot be the `par`, because a lower value must be better for the ranking. Use `droppedPercent`."
        | "排名时数值越低越好，因此 `{goal}` 不能用作 `par`。请改用 `droppedPercent`。";

    // What the result rests on.
    retries_modelled(cost) = "Retries use a simple model. Each retry comes after one back-off. A failed attempt wastes {cost}% of a request's work."
        | "重试采用简化模型：每次重试前等待一个退避间隔。失败的尝试会浪费单个请求 {cost}% 的工作量。";
    experience_estimated = "Latency and throttling are estimates. Each pod is modelled as a single queue (M/M/1). Bursts are assumed to be evenly spaced."
        | "延迟和 CPU 限流是估算值：每个 Pod 按单队列（M/M/1）计算，突发按等间隔计算。";
    partitions_even = "Partitions are assumed to be shared evenly, with no pause for rebalancing." | "假定分区被均匀分配，且再均衡不会造成停顿。";
    nodes_modelled = "The kubelet's evictions and the Cluster Autoscaler are modelled on their source code. Unlike the scheduler, they are not checked against recordings."
        | "kubelet 的驱逐和 Cluster Autoscaler 依据各自的源码建模。与调度器不同，它们未经录制数据验证。";
    cpu_contention_not_simulated = "Pods do not compete for a node's CPU: each gets what it wants, up to its limit."
        | "未模拟 Pod 之间对节点 CPU 的争抢：每个 Pod 都能用到自己的限制值。";
    needs_nodes(what) = "`{what}` has no effect until the scenario describes `nodes`. Every pod is scheduled at once."
        | "场景描述了 `nodes` 之后 `{what}` 才起作用；现在每个 Pod 都会立即被调度。";
    anti_affinity_of_others = "Anti-affinity is simulated only between the workload's own pods, by host name." | "只模拟工作负载自身的 Pod 之间按主机名的反亲和。";
    canary_modelled = "Canary steps are modelled on the source code of Argo Rollouts 1.9. They are not checked against recordings."
        | "金丝雀步骤依照 Argo Rollouts 1.9 的源码建模，未经录制数据核对。";
    traffic_weight_not_simulated = "`maxTrafficWeight` is not simulated, so the Rollout is simulated as a rolling update." | "未模拟 `maxTrafficWeight`，因此这个 Rollout 按滚动更新来模拟。";
    steps_left_out = "The canary's steps have errors, so the Rollout is simulated as a rolling update." | "金丝雀步骤有错误，因此该 Rollout 按滚动更新来模拟。";
    analysis_not_simulated = "A canary's analyses, experiments and routes pass at once." | "金丝雀的分析、实验和路由步骤会立即通过。";

    // The controls.
    group_users = "What users feel" | "用户的感受";
    group_nodes = "Nodes" | "节点";
    group_prices = "Prices" | "价格";
    add(part) = "Add {part}" | "添加{part}";
    remove(part) = "Remove {part}" | "移除{part}";
    part_experience = "latency, throttling and alerts" | "延迟、限流与告警";
    part_queue = "a queue" | "队列";
    part_retries = "client retries" | "客户端重试";
    part_memory = "memory growth and OOM kills" | "内存增长与 OOM";
    part_fixed_pool = "a fixed pool of nodes" | "固定节点池";
    part_elastic_pool = "an elastic pool of nodes" | "弹性节点池";
    part_budget = "a PodDisruptionBudget" | "中断预算（PDB）";
    part_prices = "prices and cost" | "价格与成本";
    capacity_added(n) = "A pod had no capacity limit. It now serves at most {n} requests a second." | "此前单个 Pod 没有处理上限，现已设为每秒 {n} 个请求。";
    partitions = "Partitions" | "分区数";
    partitions_help = "At most this many pods can consume at once. The others are idle." | "最多只有这么多 Pod 能同时消费，其余的空闲。";
    initial_backlog = "Backlog at the start" | "初始积压";
    initial_backlog_help = "Messages that are already waiting at time 0." | "在 0 时刻已在等待的消息数。";
    retries = "Client retries" | "客户端重试次数";
    retries_help = "How many more times a client sends a request that failed." | "请求失败后，客户端再发送几次。";
    backoff = "Retry back-off" | "重试退避";
    backoff_help = "How long a client waits before each retry." | "客户端每次重试前等待多久。";
    failure_cost = "Work wasted on a failure" | "失败浪费的工作量";
    failure_cost_help = "A failed attempt still uses this share of a request's work. Rejecting extra requests early lowers it." | "失败的尝试仍会消耗资源，这里是它占正常请求工作量的比例。尽早拒绝多余请求可以降低它。";
    response_time = "Response time when idle" | "空闲时的响应时间";
    response_time_help = "The latency estimate starts at this value and grows as a pod gets busier." | "延迟估算以此为起点，随 Pod 变忙而增长。";
    burst_factor = "Burst height" | "突发倍数";
    burst_factor_help = "Requests come in bursts at this multiple of the average rate. The HPA reads only the average, so it does not see them." | "请求以平均速率的这个倍数成批到达。平均值看不出来，HPA 也就看不到。";
    burst_length = "Burst length" | "突发时长";
    burst_length_help = "How long each burst lasts. The kernel gives out CPU quota every 100 ms." | "每次突发持续多久。内核每 100 毫秒分配一次 CPU 配额。";
    cpu_burst = "CPU burst allowance" | "CPU Burst 额度";
    cpu_burst_help = "Unused quota that a container may save for a burst (`cpu.max.burst`). It is a share of one period's quota." | "容器可为突发积攒的未用配额（`cpu.max.burst`），以单个周期配额的比例表示。";
    memory_growth = "Memory growth an hour" | "每小时内存增长";
    memory_growth_help = "A memory leak. At its memory limit, the container is killed and restarted." | "模拟内存泄漏。达到限制时，容器会被终止并重启。";
    pool_count = "Nodes" | "节点数";
    pool_count_help = "A fixed pool never grows. Pods that do not fit stay Pending." | "固定节点池不会扩容，放不下的 Pod 会一直 Pending。";
    pool_min = "Min nodes" | "最少节点数";
    pool_min_help = "The Cluster Autoscaler never goes below this." | "Cluster Autoscaler 不会缩到这个数以下。";
    pool_max = "Max nodes" | "最多节点数";
    pool_max_help = "The Cluster Autoscaler never goes above this." | "Cluster Autoscaler 不会扩到这个数以上。";
    node_cpu = "Node CPU" | "节点 CPU";
    node_memory = "Node memory" | "节点内存";
    allocatable_help = "The allocatable amount of one node. The scheduler places pods by their requests, not by their usage." | "单个节点可分配给 Pod 的量。调度看的是请求，而不是实际用量。";
    provision_time = "Time to get a node" | "节点交付时间";
    provision_time_help = "From the Cluster Autoscaler's request until the node takes pods." | "从 Cluster Autoscaler 发出请求到节点可以接收 Pod。";
    node_price = "Price of a node-hour" | "每节点小时价格";
    node_price_help = "You pay from the moment a node is requested, whether it is full or empty." | "从申请节点起计费，无论是否装满。";
    scoring = "Placement" | "调度策略";
    scoring_help = "Whether the scheduler prefers the emptiest node (the default) or the fullest." | "调度器优先选择最空的节点（默认），还是最满的节点。";
    spread = "Spread out" | "分散";
    pack = "Pack tightly" | "紧凑";
    unneeded_time = "Remove a node after" | "节点移除等待";
    unneeded_time_help = "How long a node must be unneeded before the Cluster Autoscaler removes it." | "节点要闲置多久，Cluster Autoscaler 才会移除它。";
    threshold = "Unneeded below" | "闲置阈值";
    threshold_help = "A node may be removed when its pods request less than this share of its allocatable resources." | "节点上的请求低于其容量的这个比例时，才可能被移除。";
    anti_affinity = "Anti-affinity" | "反亲和";
    anti_affinity_help = "Soft spreads pods over the existing nodes. Hard allows only one pod on a node, so each pod needs its own node." | "软反亲和把 Pod 分散到现有节点；硬反亲和每个节点只放一个 Pod，因此每个 Pod 都要占一个节点。";
    soft = "Soft" | "软";
    hard = "Hard" | "硬";
    min_available = "Budget: min available" | "中断预算：最少可用";
    max_disrupted = "Budget: max unavailable" | "中断预算：最多不可用";
    budget_help = "Limits evictions during a drain. It has no effect on the HPA, a rollout or a lost node." | "限制排空节点时的驱逐，但不约束 HPA、发布和节点丢失。";
    cpu_price(currency) = "A core for an hour ({currency})" | "每核每小时（{currency}）";
    memory_price(currency) = "A GiB for an hour ({currency})" | "每 GiB 每小时（{currency}）";
    price_help = "Pods are charged for what they request, used or not." | "Pod 按请求量计费，无论是否用到。";
    revision_cpu(revision) = "CPU per request, revision {revision}" | "修订版本 {revision} 的单请求 CPU";
    revision_cpu_help = "On this revision, a request uses this multiple of the usual CPU." | "在这个修订版本上，一个请求的 CPU 开销是平时的几倍。";
    step_weight(step) = "Step {step}: weight" | "第 {step} 步：权重";
    step_pause(step) = "Step {step}: pause" | "第 {step} 步：暂停";
    step_scale(step) = "Step {step}: canary size" | "第 {step} 步：金丝雀规模";
    step_help = "A step of the Argo Rollout. The HPA averages over both stable and canary pods." | "Argo Rollout 的一个步骤。HPA 计算平均值时，稳定版和金丝雀 Pod 都会计入。";
    add_lose_nodes = "Lose nodes" | "失去节点";
    add_drain_nodes = "Drain nodes" | "排空节点";
    add_promote = "Promote the canary" | "推进金丝雀";
    add_abort = "Abort the canary" | "中止金丝雀";
    event_abort = "The canary is aborted" | "金丝雀被中止";
    rollout_aborted(revision) = "The update to revision {revision} is aborted. The stable pods take over again." | "到版本 {revision} 的更新已中止，流量回到稳定版本的 Pod。";
    about_min_pods = "With traffic routing, the fewest pods that a ReplicaSet in use has." | "使用流量路由时，仍在使用的 ReplicaSet 至少保留的 Pod 数。";
    about_abort_delay = "How long an aborted canary's pods stay, in seconds." | "金丝雀被中止后，其 Pod 保留的秒数。";
    about_unhealthy_policy = "With `AlwaysAllow`, a pod that is not Ready can always be evicted." | "设为 `AlwaysAllow` 时，未就绪的 Pod 总是可以被驱逐。";
    about_taints = "As kubectl writes them, such as `spot=true:NoSchedule`. Only pods that tolerate them all run here." | "写法与 kubectl 相同，例如 `spot=true:NoSchedule`。只有容忍全部污点的 Pod 才能在这里运行。";
    about_local_storage = "Whether a pod with an `emptyDir` on disk or a `hostPath` keeps its node." | "带有磁盘 `emptyDir` 或 `hostPath` 的 Pod 是否会阻止其节点被移除。";
    about_think_time = "Each user waits for an answer, and then this long. The load is then the users divided by this time." | "每个用户先等待响应，再等待这么久。此时负载等于用户数除以这段时间。";
    bad_taint(taint) = "{taint} is no taint that the lab simulates. Write it as `key=value:NoSchedule` or `key:NoExecute`." | "模拟器不支持污点 {taint}。请写成 `key=value:NoSchedule` 或 `key:NoExecute`。";
    pool_not_tolerated(pool) = "The pods do not tolerate the taints of `{pool}`, so none runs there." | "Pod 不容忍 `{pool}` 的污点，因此不会在那里运行。";
    spread_of_others = "Only a `topologySpreadConstraints` entry that spreads the workload's own pods by host name is simulated." | "`topologySpreadConstraints` 中，只模拟按主机名分散本工作负载 Pod 的那一项。";
    users_wait_alone = "`thinkTime` does not go with `retries` or a `queue`. Remove one of them." | "`thinkTime` 不能与 `retries` 或 `queue` 同时使用。请去掉其中之一。";
    users_wait = "Users wait for each answer, so slow pods get fewer requests. How slow they are is an estimate." | "用户会等待每个响应，因此 Pod 变慢时收到的请求也变少。变慢的程度是估算值。";
    field_pool = "Pool" | "节点池";
    any_pool = "any" | "任意";

    // The log.
    event_lose_nodes(n) = "{n} {n|node|nodes} lost" | "失去 {n} 个节点";
    event_drain_nodes(n) = "Drain of {n} {n|node|nodes}" | "开始排空 {n} 个节点";
    event_promote = "Canary promoted" | "推进金丝雀";
    canary_step(step, steps, what) = "Step {step} of {steps}: {what}" | "第 {step} 步（共 {steps} 步）：{what}";
    canary_weight(weight) = "the canary goes to {weight}%." | "金丝雀权重调到 {weight}%。";
    canary_pause(duration) = "pause for {duration}." | "暂停 {duration}。";
    canary_waits = "pause until a Promote event." | "暂停，直到 Promote 事件。";
    canary_pods(n) = "the canary gets {n} {n|pod|pods}." | "金丝雀调整为 {n} 个 Pod。";
    canary_sized(weight) = "the canary gets {weight}% of the replicas." | "金丝雀调整为副本数的 {weight}%。";
    canary_follows = "the canary's size follows its weight again." | "金丝雀规模重新跟随权重。";
    canary_skipped = "not simulated, and passed at once." | "未模拟，立即通过。";
    canary_promoted = "The steps are done, and the canary becomes the stable revision." | "所有步骤已完成，金丝雀成为稳定版。";
    oom_killed(container, n) = "Container {container} went over its memory limit in {n} {n|pod|pods}, and restarts at once."
        | "{n} 个 Pod 的容器 {container} 超出内存限制，立即重启。";
    crash_loop(container, n, wait) = "Container {container} went over its memory limit again in {n} {n|pod|pods}. The kubelet waits {wait} before the next start."
        | "{n} 个 Pod 的容器 {container} 再次超出内存限制，kubelet 等待 {wait} 后才会重启它。";
    unschedulable(n, nodes) = "{n} {n|pod is|pods are} Pending: there is no room on {nodes} {nodes|node|nodes}." | "{n} 个 Pod 处于 Pending：{nodes} 个节点都没有空位。";
    pool_grown(pool, n, size) = "Pool {pool} asks for {n} more {n|node|nodes}, for a total of {size}." | "节点池 {pool} 申请新增 {n} 个节点，共 {size} 个。";
    node_ready(node) = "Node {node} is Ready." | "节点 {node} 已就绪。";
    node_lost(node) = "Node {node} stops responding. Its pods still get traffic until Kubernetes notices. They are replaced only when their toleration expires."
        | "节点 {node} 失联。Kubernetes 发现之前，其上的 Pod 仍会收到流量。容忍时间结束后，这些 Pod 才会被替换。";
    node_unneeded(node) = "Node {node} has been unneeded for long enough, so the Cluster Autoscaler removes it." | "节点 {node} 闲置已久，Cluster Autoscaler 开始移除它。";
    node_cordoned(node) = "Node {node} is cordoned for a drain." | "节点 {node} 已封锁，准备排空。";
    node_drained(n, node) = "{n} {n|pod is|pods are} evicted from {node}." | "从 {node} 驱逐了 {n} 个 Pod。";
    eviction_refused(node) = "The PodDisruptionBudget allows no more evictions from {node} for now." | "PodDisruptionBudget 暂不允许继续从 {node} 驱逐 Pod。";
    drain_failed(node) = "The Cluster Autoscaler could not empty {node} in 2 minutes, and keeps it." | "Cluster Autoscaler 未能在 2 分钟内清空 {node}，于是保留它。";
    node_removed(node) = "Node {node} is gone." | "节点 {node} 已移除。";
    evicted(node, pod, class) = "Node {node} is short of memory. It evicts {pod} ({class}), the pod furthest above its request."
        | "节点 {node} 内存不足，驱逐了超出请求最多的 {pod}（{class}）。";

    // A node's status.
    status_provisioning(at) = "Being created; Ready at {at}" | "创建中，{at} 就绪";
    status_draining = "Being drained" | "正在排空";
    status_lost(at) = "Lost; its pods are replaced at {at}" | "已失联，其 Pod 将在 {at} 被替换";
    status_lost_for_good = "Lost; its pods tolerate this or are a StatefulSet's, and are never replaced" | "已失联；其 Pod 设置了永久容忍或属于 StatefulSet，不会被替换";
    status_lost_untainted = "Lost; nodes are tainted 10 s apart, and not at all while most are lost" | "已失联；节点每隔 10 秒才被打上污点，多数节点失联时则完全停止";
    kept_by_storage = "Kept: its pods have an `emptyDir` or a `hostPath`" | "保留：其 Pod 带有 `emptyDir` 或 `hostPath`";
    status_pressure = "Under memory pressure" | "有内存压力";
    status_ready = "Ready" | "就绪";
    kept_at_minimum = "Kept: the pool is at its minimum" | "保留：节点池已是最小规模";
    kept_utilized(threshold) = "Kept: requests are at least {threshold}" | "保留：请求不低于 {threshold}";
    kept_no_room = "Kept: its pods fit nowhere else" | "保留：其他节点放不下它的 Pod";
    kept_by_budget = "Kept: the budget allows no eviction" | "保留：中断预算不允许驱逐";
    kept_not_safe = "Kept: its pods are not safe to evict" | "保留：其 Pod 标记为不可驱逐";
    kept_until(at) = "Unneeded; may be removed at {at}" | "闲置，{at} 起可移除";

    // Verdicts and goals.
    verdict_oom(n, at) = "Containers were OOM-killed {n} {n|time|times}, first at {at}." | "容器因内存超限被终止 {n} 次，第一次在 {at}。";
    verdict_evicted(n, at) = "Nodes ran short of memory and evicted {n} {n|pod|pods}, first at {at}." | "节点内存不足，驱逐了 {n} 个 Pod，第一次在 {at}。";
    verdict_pending(n, wait, at) = "From {at}, up to {n} {n|pod was|pods were} Pending for {wait}." | "从 {at} 起，最多 {n} 个 Pod 处于 Pending 达 {wait}。";
    verdict_retries(factor) = "With retries, the load reached {factor} times its original peak." | "加上重试，负载达到了原峰值的 {factor} 倍。";
    verdict_throttled(share, latency) = "The CPU was throttled in about {share} of periods, with latency up to about {latency}."
        | "CPU 在约 {share} 的周期里被限流，延迟最高约 {latency}。";
    verdict_budget_keeps(pods, nodes, enough) = "The run ends with {pods} {pods|pod|pods} on {nodes} nodes, but {enough} would be enough. The PodDisruptionBudget allows no eviction."
        | "运行结束时 {pods} 个 Pod 占着 {nodes} 个节点，而 {enough} 个就够了。PodDisruptionBudget 不允许任何驱逐。";
    verdict_drain_blocked(node, at) = "The drain of {node} began at {at}. The PodDisruptionBudget still blocks it."
        | "节点 {node} 从 {at} 开始排空，但一直被 PodDisruptionBudget 阻止。";
    verdict_backlog(most, at, wait, left) = "The backlog peaked at {most} at {at} and ended at {left}. The oldest message waited about {wait}."
        | "积压在 {at} 达到峰值 {most}，结束时为 {left}。最早的消息等待了约 {wait}。";
    success = "Success" | "成功率";
    peak_backlog = "Peak backlog" | "积压峰值";
    percentile_latency(percent) = "p{percent} latency (estimate)" | "p{percent} 延迟（估算）";
    peak_latency = "Peak latency (estimate)" | "延迟峰值（估算）";
    throttled = "Throttled (estimate)" | "CPU 限流（估算）";
    oom_kills = "OOM kills" | "OOM 次数";
    cost = "Cost" | "成本";
    floor_met(label, value, limit) = "✓ {label}: {value}, at least {limit}" | "✓ {label}：{value}，不低于 {limit}";
    floor_missed(label, value, limit) = "✗ {label}: {value}, but it must be at least {limit}" | "✗ {label}：{value}，而至少要达到 {limit}";
    the_cluster_parts = "the queue, the clients, the nodes or the prices" | "队列、客户端、节点或价格";
}
