//! The Vertical Pod Autoscaler.

catalog! {
    no_history(name) = "The VPA `{name}` starts with no history, on pods that are over 12 hours old. It learns from the usage that the Scenario gives." | "VPA `{name}` 从没有历史数据开始，而 Pod 已运行超过 12 小时。它从 Scenario 给出的用量中学习。";
    resumed(name) = "The VPA `{name}` goes on from the recommendation in its status, as if that came from 8 days of history." | "VPA `{name}` 从其 status 中的推荐值继续，假定该值来自 8 天的历史。";
    field_not_simulated(name, field) = "`{field}` of the VPA `{name}` plays no part: the run has the default recommender and flags." | "VPA `{name}` 的 `{field}` 不起作用：本次运行使用默认的推荐器和参数。";
    in_place_not_simulated(name) = "`updateMode: InPlace` needs a feature gate, so the VPA `{name}` runs as `Initial`." | "`updateMode: InPlace` 需要特性门控，所以 VPA `{name}` 按 `Initial` 运行。";
    left_out(name, field) = "The VPA `{name}` plays no part beside `{field}`." | "存在 `{field}` 时，VPA `{name}` 不参与模拟。";
    limits_not_applied(name) = "LimitRanges and quotas are held against the template's requests, not those that the VPA `{name}` sets." | "LimitRange 和配额按模板中的请求值检查，而不是 VPA `{name}` 设置的值。";
    aimed_elsewhere(name, target) = "The VPA `{name}` plays no part: its target `{target}` is not a workload of this text." | "VPA `{name}` 不参与模拟：它的目标 `{target}` 不是这份文本中的工作负载。";
    unknown_container(container, likely) = "The pods have no container `{container}`, so this policy does nothing. Did you mean `{likely}`?" | "Pod 中没有容器 `{container}`，所以这条策略不起作用。是不是想写 `{likely}`？";
    second_vpa(first) = "The VPA `{first}` already controls these pods, so this one plays no part. Remove one of them." | "VPA `{first}` 已经控制这些 Pod，所以这一个不起作用。请删除其中一个。";
    min_above_max(resource) = "`minAllowed` of {resource} is above `maxAllowed`. Lower it, or raise the other." | "{resource} 的 `minAllowed` 高于 `maxAllowed`。请调低它，或调高另一个。";

    evicted(pods) = "The VPA evicted {pods} {pods|pod|pods} to apply its recommendation." | "VPA 驱逐了 {pods} 个 Pod 以应用推荐值。";
    resized(pods) = "The VPA resized {pods} {pods|pod|pods} in place." | "VPA 原地调整了 {pods} 个 Pod 的资源。";
    deferred(pods) = "The resize of {pods} {pods|pod|pods} waits for room on the node." | "{pods} 个 Pod 的原地调整在等待节点腾出空间。";
    refused(pods) = "The PodDisruptionBudget kept {pods} {pods|pod|pods} from the VPA's eviction." | "PodDisruptionBudget 阻止了 VPA 驱逐 {pods} 个 Pod。";
    verdict(resource, from, to) = "The VPA took the {resource} request from {from} to {to}." | "VPA 把{resource}请求值从 {from} 调到了 {to}。";
    verdict_with_count(resource, from, to, first, last) = "The VPA took the {resource} request from {from} to {to}, while the count went from {first} to {last}." | "VPA 把{resource}请求值从 {from} 调到了 {to}，同时副本数从 {first} 变为 {last}。";
    verdict_recommends(cpu, memory, own_cpu, own_memory) = "The VPA recommends {cpu} of CPU and {memory} for a pod, which requests {own_cpu} and {own_memory}." | "VPA 建议每个 Pod 请求 {cpu} CPU 和 {memory} 内存，而当前的请求值是 {own_cpu} 和 {own_memory}。";
    suspect(name) = "the VPA `{name}` changing the requests" | "VPA `{name}` 改动请求值";
    with_mode_off = "with `updateMode: Off`" | "使用 `updateMode: Off` 时";

    request_of_pod(resource) = "{resource} of a pod" | "每个 Pod 的{resource}";
    requested = "Requested" | "请求值";
    requested_help = "The mean request of the pods." | "各 Pod 请求值的平均数。";
    recommended = "VPA target" | "VPA 推荐值";
    recommended_help = "What the VPA would give a new pod." | "VPA 会给新 Pod 设置的值。";
    used = "Used" | "用量";
    used_help = "The mean of the samples that the VPA read." | "VPA 读到的样本的平均数。";

    mode = "VPA mode" | "VPA 模式";
    mode_help = "Off only recommends. Initial sizes new pods. Recreate also evicts. InPlaceOrRecreate resizes running pods where it can." | "Off 只给出推荐。Initial 只调整新 Pod。Recreate 还会驱逐。InPlaceOrRecreate 尽可能原地调整运行中的 Pod。";
    mode_off = "Off" | "Off";
    mode_initial = "Initial" | "Initial";
    mode_recreate = "Recreate" | "Recreate";
    mode_in_place = "In place" | "原地调整";
    about_target = "The workload whose pods it sizes." | "它为哪个工作负载的 Pod 设置资源。";
    about_update_policy = "Whether and how recommendations reach the pods." | "推荐值是否以及如何应用到 Pod。";
    about_min_replicas = "The updater leaves a ReplicaSet with fewer pods alone." | "Pod 数少于这个值的 ReplicaSet，更新器不会去动。";
    about_policies = "Bounds for each container. `*` stands for those without their own." | "每个容器的限制。`*` 代表没有单独配置的容器。";
    about_bounds = "The recommendation stays within these." | "推荐值保持在这个范围内。";
    about_controlled = "The resources that it sets." | "它设置哪些资源。";
    about_values = "Whether limits move in proportion to the requests." | "limit 是否随请求值按比例变化。";
}
