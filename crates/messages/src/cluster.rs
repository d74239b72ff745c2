//! The page's views of a cluster: its further charts, alerts, nodes and costs; and help for their fields.

catalog! {
backlog = "Backlog" | "积压";
waiting = "Waiting" | "等待中";
succeeding = "Of requests" | "占请求";
latency = "Latency (estimate)" | "延迟（估算）";
mean_latency = "Mean" | "平均";
oldest_message = "Oldest message" | "最早的消息";
of_periods = "Of CPU periods" | "占 CPU 周期";
memory = "Memory against its limit" | "内存与其限制";
fullest = "Fullest container" | "最满的容器";
limit = "Limit" | "限制";
goal = "Goal" | "目标";
outside_goal = "Outside the goal" | "未达目标";
paid_for = "Paid for" | "计费中";
pending_pods = "Pending pods" | "Pending 的 Pod";
with_retries = "With retries" | "含重试";
messages = "Messages a second" | "每秒消息数";
consumed = "Consumed" | "已消费";
arriving = "Arriving" | "到达";
from_nodes = "Nodes" | "节点";

alerts = "Alerts" | "告警";
alerts_hint = "Each alert is shown as if it had no waiting period." | "告警按没有等待期的情况显示。";
no_alerts = "No pod is unready, Pending, OOM-killed or evicted." | "没有 Pod 未就绪、Pending、OOM 或被驱逐。";
unready = "Unready" | "未就绪";
unready_help = "A pod was Ready and is now not Ready" | "有 Pod 从就绪变为未就绪";
pending = "Pending" | "Pending";
pending_help = "A pod has no node" | "有 Pod 没有节点可用";
oom_killed = "OOM" | "OOM";
oom_killed_help = "OOM-killed, and waiting to restart" | "因内存超限被终止，等待重启";
throttled = "Throttled" | "限流";
throttled_help = "Over 25% of CPU periods are throttled" | "超过 25% 的 CPU 周期被限流";
evicted = "Evicted" | "驱逐";
evicted_help = "Evicted by a node that is short of memory" | "因节点内存不足被驱逐";
node_lost = "Its node is lost" | "所在节点已失联";
alert_from(what, from, until) = "{what}, {from}–{until}" | "{what}，{from}–{until}";

nodes_at(at) = "Nodes at {at}" | "{at} 的节点";
requested = "Requested" | "已请求";
used = "Used" | "已使用";
without_a_node(n) = "{n} {n|pod has|pods have} no node" | "{n} 个 Pod 没有节点";
some_nodes(shown, all) = "The first {shown} of {all}." | "共 {all} 个，显示前 {shown} 个。";
no_nodes = "There are none." | "没有节点。";
pods_of(n, most) = "{n} of {most} {most|pod|pods}" | "{n}/{most} 个 Pod";
node_gauge(resource, requested, used, whole) = "{resource}: {requested} requested and {used} used, of {whole}" | "{resource}：共 {whole}，已请求 {requested}，已使用 {used}";

// Cost, and the comparison of ways to scale.
cost_of_nodes(cost, hours, requested) = "The nodes cost {cost} for {hours} node-hours. The pods' resource requests alone would cost {requested}."
    | "节点共 {hours} 节点小时，花费 {cost}。按 Pod 的请求量计算则为 {requested}。";
cost_of_requests(cost, hours) = "The pods' resource requests cost {cost} for {hours} pod-hours." | "按 Pod 的请求量计算，{hours} Pod 小时共花费 {cost}。";
monthly(cost) = "Thirty days like this run would cost {cost}." | "照此运行 30 天将花费 {cost}。";
usage_over_request(cpu, memory) = "The pods use {cpu} of the CPU and {memory} of the memory that they request." | "Pod 实际用到所请求 CPU 的 {cpu}、内存的 {memory}。";
nothing_requested = "The pods have no resource requests, so their cost is counted as zero." | "Pod 没有设置资源请求，因此成本按零计算。";
cost_help = "The cost of the nodes. If the scenario has no nodes, the cost of the pods' resource requests." | "场景中有节点时按节点计费，否则按 Pod 的请求量计费。";
four_ways = "The same load, four ways" | "同一负载，四种方式";
four_ways_hint = "Each way is simulated in full. If the scenario does not define a way, its settings come from the scenario's own run." | "每种方式都经过完整模拟。场景中没有配置的方式，其设置根据场景的运行结果推算。";
    no_goals_hint = "With no `goals`, a way passes if it drops the fewest requests, and at most 1%." | "没有设置 `goals` 时，丢弃请求最少且不超过 1% 的方式才算达标。";
fixed = "Fixed replicas" | "固定副本数";
scheduled = "CronHPA" | "CronHPA";
reactive = "HPA" | "HPA";
event_driven = "KEDA" | "KEDA";
fixed_at(n) = "Always {n} {n|replica|replicas}. That is the most that the autoscaler used." | "始终 {n} 个副本，即自动扩缩用到的最大值。";
schedule_of(jobs, lead) = "The schedule has {jobs} {jobs|job|jobs} and scales {lead} before the autoscaler's peaks. It is built from this load and fits no other."
    | "{jobs} 个定时任务，比自动扩缩的峰值提前 {lead} 执行。时间表按这份负载制定，不适用于其他负载。";
as_written = "The scenario's own settings." | "即场景中的配置。";
nothing_to_schedule = "The count never changes, so a schedule has nothing to do." | "副本数从未变化，因此不需要定时任务。";
without_schedule = "The scenario's own settings, without the schedule." | "即场景中的配置，但不含定时任务。";
hpa_on_cpu(target, min, max) = "A CPU target of {target}%, from {min} to {max} replicas." | "CPU 目标为 {target}%，副本数 {min} 到 {max}。";
hpa_on_queue(length, min, max) = "A target of {length} waiting messages for each pod, from {min} to {max} replicas." | "目标为每个 Pod {length} 条积压消息，副本数 {min} 到 {max}。";
comparison_failed = "The comparison could not be run. Change a setting to try again." | "对比未能完成。修改任一设置即可重试。";
keda_on_rate(rate, min) = "A trigger at {rate} requests a second for each pod, down to {min} {min|replica|replicas}." | "按每个 Pod 每秒 {rate} 个请求触发，最少 {min} 个副本。";
keda_on_queue(length) = "A trigger at {length} waiting messages for each pod, down to zero." | "按每个 Pod {length} 条积压消息触发，可缩到零。";
cannot_compare = "This needs simulated pods and a load." | "这需要模拟的 Pod 和负载。";
scale_by(way) = "Scale with {way} instead" | "改用 {way} 扩缩";
now_scaled_by(way, description) = "Now scaling with {way}. {description}" | "已改用 {way}。{description}";
made_up = "Made-up traffic" | "虚构的流量";
reported = "KEDA reports" | "KEDA 上报";
against_fixed(change) = "{change} vs fixed" | "较固定 {change}";
cheapest = "Cheapest that passes" | "达标且最省";
open_strategy = "Open" | "打开";
open_named(name) = "Open the scenario under {name}" | "打开使用{name}的场景";
comparing = "Simulating…" | "正在模拟…";
at_least(limit) = "(at least {limit})" | "（至少 {limit}）";
dropped_is(share) = "{share} dropped" | "丢弃 {share}";

// The editor's help.
about_queue = "The load is in messages a second. Messages wait in a backlog until a pod takes them." | "负载表示每秒消息数。消息在队列中等待，直到被 Pod 取走。";
about_queue_name = "The External or Object metric that reads the backlog." | "读取积压量的 External 或 Object 指标名。";
about_max_length = "When the queue is this long, new messages are dropped." | "队列达到这个长度后，新消息会被丢弃。";
about_clients = "What clients do when a request fails or is slow." | "请求失败或变慢时客户端的行为。";
about_timeout = "The longest time that a client waits. The latency estimate never goes above it." | "客户端最长等待多久，也是延迟估算的上限。";
about_bursts = "Bursts of requests within one second. An average does not show them." | "一秒之内成批到达的请求，平均值看不出来。";
about_oom_kill = "Whether a container is killed at its memory limit. The default is true if memory growth is set." | "容器达到内存限制时是否被终止。设置了内存增长时默认为 true。";
about_nodes = "The machines that run the pods. Without them, capacity is unlimited and no pod waits for a node." | "运行 Pod 的机器。不设置时容量无限，Pod 也无需等待节点。";
about_pools = "Groups of identical nodes. A pool is fixed (`count`) or elastic (`min` and `max`)." | "同规格节点的分组：用 `count` 表示固定，用 `min` 和 `max` 表示弹性。";
about_max_pods = "The most pods on one node." | "单个节点上最多的 Pod 数。";
about_neighbours = "Other pods that run on every node of the pool, like the pods of a DaemonSet." | "节点池每个节点上的其他 Pod，类似 DaemonSet。";
about_neighbour_requests = "The resources that this pod requests on each node." | "该 Pod 在每个节点上请求的资源。";
about_neighbour_memory = "The memory that it uses, as an amount or a curve. By default, its request." | "它使用的内存，可以是定值或曲线。默认等于其请求。";
about_autoscaler = "The Cluster Autoscaler's flags." | "Cluster Autoscaler 的参数。";
about_scan = "How often the Cluster Autoscaler and the kubelets check the nodes." | "Cluster Autoscaler 和 kubelet 多久检查一次。";
about_delay_after_add = "After a new node is requested, no node is removed for this long." | "申请节点之后的这段时间内不会移除节点。";
about_prices = "What resources cost by the hour." | "资源的每小时价格。";
about_currency = "Written before each amount." | "写在每个金额之前。";
about_event_pool = "The event affects the oldest nodes of this pool. The default is any pool." | "事件作用于这个节点池中最早创建的节点。默认不限节点池。";
about_term = "The pods that this pod should not share a node with." | "不应与该 Pod 位于同一节点的 Pod。";
about_min_available = "How many pods must stay Ready during an eviction, as a count or a percentage." | "驱逐期间必须保持就绪的 Pod 数，可以是个数或百分比。";
about_max_disrupted = "How many pods may be unavailable during an eviction, as a count or a percentage." | "驱逐期间最多允许不可用的 Pod 数，可以是个数或百分比。";
about_covered = "The pods that the budget protects." | "这个中断预算保护的 Pod。";
about_canary = "A new revision replaces the old one in steps." | "新版本分步骤替换旧版本。";
about_routing = "A router splits the traffic. The canary's pods run in addition to the stable pods." | "由路由器分配流量。金丝雀 Pod 额外创建，不占用稳定版的副本数。";
about_dynamic_stable = "Whether the stable revision scales down as its traffic moves to the canary." | "稳定版 Pod 是否随流量切走而减少。";
about_stable_delay = "How long the old pods stay after the last step." | "最后一步之后，旧 Pod 还保留多久。";
about_weight = "The percentage of traffic that the canary gets." | "金丝雀分到的流量百分比。";
about_pause = "Waits this long. With no duration, it waits for a Promote event." | "暂停指定的时长。不写时长则一直等到 Promote 事件。";
about_canary_scale = "Sets the canary's size separately from its traffic weight." | "单独设定金丝雀的规模，与其流量无关。";
goal_success = "The minimum percentage of requests that must succeed, over the whole run." | "整个运行期间请求成功率的下限（百分比）。";
goal_backlog = "The most messages that may wait at once." | "同时等待的消息数上限。";
goal_p95 = "95% of all the requests of the run must be answered within this time. It is an estimate." | "整个运行中 95% 的请求必须在此时间内得到响应。这是估算值。";
goal_p99 = "99% of all the requests of the run must be answered within this time. It is an estimate." | "整个运行中 99% 的请求必须在此时间内得到响应。这是估算值。";
goal_latency = "The highest latency estimate that is allowed." | "延迟估算值的上限。";
goal_throttled = "The largest share of CPU periods that may be throttled, over the whole run." | "整个运行中被限流的 CPU 周期比例上限。";
goal_oom_kills = "The most OOM kills that are allowed." | "容器因内存被终止的次数上限。";
goal_cost = "The most that the run may cost." | "本次运行的成本上限。";

}
