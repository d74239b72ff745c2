//! What several advice rules say, and right-sizing. A rule's own sentences stand in its file.

catalog! {
    // Parts of reasons.
    use_flag(flag) = "The cluster-wide setting is the controller manager's `--{flag}`." | "对应的集群级设置是控制器管理器的 `--{flag}`。";
    use_metric(resource) = "Use a `{resource}` entry under `metrics`, with a Utilization target." | "请在 `metrics` 下添加 `{resource}` 指标，并使用 Utilization 目标。";
    use_probe_or_window = "To keep start-up CPU out of scaling, use a readiness probe that passes only after the spike. Or use `behavior.scaleUp.stabilizationWindowSeconds`."
        | "若不想让启动期的 CPU 影响扩缩，请让就绪探针等它结束，或使用 `behavior.scaleUp.stabilizationWindowSeconds`。";

    // Fixes and their effect.
    set_to(what, value) = "Set {what} to {value}" | "把{what}设为 {value}";
    field(name) = "`{name}`" | "`{name}`";
    request_of(resource, container) = "the {resource} request of `{container}`" | "`{container}` 的{resource}请求值";
    limit_of(resource, container) = "the {resource} limit of `{container}`" | "`{container}` 的{resource}限制值";
    the_target = "the target" | "目标";
    up_window = "the scale-up window" | "扩容窗口";
    down_window = "the scale-down window" | "缩容窗口";
    remove_field(name) = "Remove `{name}`" | "删除 `{name}`";
    remove_metric(metric, target) = "Remove the {target} target for {metric}" | "删除{metric}的 {target} 目标";
    replace_with(name, other) = "Replace `{name}` with `{other}`" | "把 `{name}` 换成 `{other}`";
    roll_without_surge = "Roll out with `maxSurge: 0`, which takes a pod away first" | "用 `maxSurge: 0` 发布，即先减少 Pod 再补上";
    apply_all = "Apply all suggestions" | "应用全部建议";

    gains(figures) = "It gains: {figures}." | "收益：{figures}。";
    costs(figures) = "It costs: {figures}." | "代价：{figures}。";
    costs_nothing = "It costs nothing in this run." | "在本次运行中没有代价。";
    at_another_phase(movement) = "{movement} at another sync phase" | "{movement}（在另一同步相位下）";
    time_without_ready_pod = "time with no Ready pod" | "没有就绪 Pod 的时间";
    peak_backlog = "peak backlog" | "积压峰值";
    node_hours = "node-hours" | "节点小时";
    no_surge_outage = "At 1 replica, each rollout then has no Ready pod until the new one has started." | "只有 1 个副本时，每次发布都会有一段时间没有就绪的 Pod，直到新 Pod 启动完成。";
    proving = "Checking fixes…" | "正在验证修复…";
    cost_not_measured = "Add a Scenario with your traffic to see what it costs." | "添加一个描述实际流量的 Scenario，即可看到它的代价。";
    effect_unknown = "The effect cannot be simulated until the other errors are corrected." | "其他错误改正之前，无法模拟其效果。";
    on_supplied(effect) = "{effect} This is based on traffic or a workload that the lab made up." | "{effect}此结果基于本工具虚构的流量或工作负载。";
    over_request = "CPU above the request" | "超出请求值的 CPU";
    times_at_memory_limit = "times at the memory limit" | "达到内存限制的次数";
    kept_for_goal(goal) = "It stays as it is, because a change would miss a goal. {goal}" | "保持不变，因为修改后会有目标无法达成。{goal}";
    figure_moves(figure, before, after) = "{figure} {before} → {after}" | "{figure} {before} → {after}";
    and_also(first, second) = "{first}, {second}" | "{first}，{second}";
    dropped_requests = "dropped requests" | "丢弃请求";
    peak_replicas = "peak replicas" | "副本峰值";
    pod_hours = "pod-hours" | "Pod 小时";
    scale_events = "scale events" | "扩缩次数";
    core_hours = "requested core-hours" | "请求的核时";
    gibibyte_hours = "requested GiB-hours" | "请求的 GiB 时";

    advice = "advice" | "建议";
    fix_line(fix) = "fix: {fix}" | "修复：{fix}";
    moment_line(at) = "in the run: at {at}" | "运行中：{at}";

    // Right-sizing.
    preset_lean = "Lean: CPU request at P60" | "精简：CPU 请求值取 P60";
    preset_safe = "Safe: CPU request at P95" | "稳妥：CPU 请求值取 P95";
    usage_simulated = "From simulated usage. It is only as accurate as the Scenario." | "依据模拟用量，其可信度取决于 Scenario。";
    usage_made_up = "From simulated usage of traffic or a workload that the lab made up. Import real usage before you rely on it." | "依据本工具虚构的流量或工作负载所模拟的用量。采用之前请先导入真实用量。";
    usage_imported = "From imported usage." | "依据导入的用量。";
    usage_imported_for(container) = "From imported usage. All of it is counted for `{container}`." | "依据导入的用量，全部计在 `{container}` 名下。";
    cpu_request = "CPU request" | "CPU 请求值";
    cpu_limit = "CPU limit" | "CPU 限制值";
    memory_request = "Memory request" | "内存请求值";
    memory_limit = "Memory limit" | "内存限制值";
    min_replicas = "Min replicas" | "最小副本数";
    max_replicas = "Max replicas" | "最大副本数";
    cpu_target = "CPU target" | "CPU 目标";
    label_of(label, container) = "{label} of {container}" | "{container} 的{label}";
    at_percentile(percentile, usage) = "P{percentile} of usage is {usage}." | "用量的 P{percentile} 为 {usage}。";
    with_throttling(percentile, usage, throttled) = "P{percentile} of usage is {usage}. P{percentile} of throttled CPU is {throttled}." | "用量的 P{percentile} 为 {usage}，被限流部分的 P{percentile} 为 {throttled}。";
    throttling_unknown(reason) = "{reason} Throttling was not measured, so the need may be higher." | "{reason}限流未经测量，实际需求可能更高。";
    with_headroom(reason, headroom) = "{reason} {headroom}% is added." | "{reason}另加 {headroom}%。";
    raised_to_floor(reason, floor) = "{reason} The lowest suggested value is {floor}." | "{reason}下限为 {floor}。";
    raised_to_request(reason) = "{reason} A limit cannot be below the request." | "{reason}限制值不能低于请求值。";
    raised_for_target(reason, target) = "{reason} It is raised so that the {target}% memory target can still scale down." | "{reason}为使 {target}% 的内存目标仍能缩容，已将其调高。";
    kept_made_up = "It stays as it is, because the usage or the traffic is made up." | "保持不变，因为用量或流量是虚构的。";
    kept_for_advice(advice) = "It stays as it is. A change would trigger this advice: {advice}" | "保持不变。修改后会触发这条建议：{advice}";
    kept_for_cost(cost) = "It stays as it is, because a change would harm the service. {cost}" | "保持不变，因为修改会损害服务。{cost}";
    kept_unsettled = "It stays as it is, because the runs found no better value." | "保持不变，因为多次运行没有得出更好的值。";
    near_enough(reason) = "{reason} The present value is near enough." | "{reason}当前值已足够接近。";
    only_with_others(reason) = "{reason} Apply it together with the other suggestions." | "{reason}请与其他建议一起应用。";
    set_by_target(least, most) = "The HPA holds each pod's usage at the target, so usage does not show the right size. Any request from {least} to {most} suits this load."
        | "HPA 会把每个 Pod 的用量维持在目标值，因此无法从用量看出合适的规格。{least} 到 {most} 之间的请求值都适合这个负载。";
    raised_to_average(reason, average) = "{reason} The average is higher: {average}." | "{reason}平均用量更高，为 {average}。";
    raised_for_bursts(reason, usage) = "{reason} A burst takes {usage}." | "{reason}突发时需要 {usage}。";
    min_zero = "The workload scales to zero, and that is kept." | "该工作负载会缩容到零，这一点保持不变。";
    max_useful(reason, most) = "{reason} Only {most} {most|pod fits|pods fit} the nodes, the quota and the partitions." | "{reason}节点、配额和分区只容得下 {most} 个 Pod。";
    min_ordinary = "With 2, one pod can fail or move while the other serves." | "有 2 个副本时，一个故障或迁移，另一个仍可服务。";
    min_critical = "With 3, a critical service keeps a spare while one pod fails or moves." | "有 3 个副本时，即使一个故障或迁移，关键服务仍有冗余。";
    max_reason(percentile, pods, headroom) = "With the other suggestions applied, the usual peak (P{percentile}) needs {pods} {pods|pod|pods}. {headroom}% is added, and the sum is rounded up to a multiple of 5."
        | "应用其他建议后，常见峰值（P{percentile}）需要 {pods} 个 Pod。另加 {headroom}%，再向上取整到 5 的倍数。";
    max_assumes(reason, pods) = "{reason} The samples are taken to come from {pods} {pods|pod|pods}, the run's average." | "{reason}假定样本来自 {pods} 个 Pod，即本次运行的平均数。";
    target_start(target, usage) = "Start at {target}%, which is {usage} a pod at the suggested request. Raise it in steps of 5 as long as the pods still handle the peaks."
        | "从 {target}% 起步，按建议的请求值即每个 Pod {usage}。只要高峰仍能应付，就每次上调 5。";
    target_raised(start, target, idle) = "An idle pod already uses {idle}, so the target is raised from {start}% in steps of 5, to {target}%."
        | "空闲的 Pod 已用去 {idle}，因此目标从 {start}% 起每次上调 5，直到 {target}%。";
}
