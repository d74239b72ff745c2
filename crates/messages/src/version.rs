//! How Kubernetes versions differ.

catalog! {
    title = "How versions differ" | "版本差异";
    since = "Since" | "起始版本";
    change = "Change" | "变化";
    evidence = "Evidence" | "依据";
    checked(versions) = "Checked against recordings of real controllers: {versions}. Other versions are inferred. Dimmed rows do not apply to the chosen version."
        | "已用真实控制器的录制数据核对过：{versions}。其他版本为推断所得。灰色的行不适用于当前所选版本。";
    group_recorded = "Checked against recordings" | "已用录制核对";
    group_inferred = "Inferred" | "推断所得";
    recorded = "Recorded" | "有录制";
    assumed_between(before, after) = "Assumed: recordings show it came after {before} and no later than {after}" | "假定：录制表明在 {before} 之后、不晚于 {after}";
    from_release_notes = "Release notes; not recorded" | "发行说明；没有录制";
    gate(name, from) = "Gate `{name}`, from {from}." | "特性门控 `{name}`，自 {from} 起可用。";

    behavior = "`behavior` exists." | "支持 `behavior`。";
    utilization_guard = "Values assumed for missing pods cannot make a Utilization metric move the count in the opposite direction to its ratio." | "为缺指标的 Pod 补值后，Utilization 指标不会让副本数朝与比值相反的方向变化。";
    plain_value_guard = "The same direction check applies to average values." | "同样的方向检查也适用于平均值目标。";
    ignored_samples_dropped = "Samples of deleted and Failed pods no longer count in the average." | "正在删除和已失败 Pod 的样本不再计入平均值。";
    failure_blocks_scale_down = "A failing metric blocks a scale-down." | "只要有指标失败，就不会缩容。";
    windows_as_envelope = "With `behavior`, a stabilization window can only prevent a change. It never causes one." | "有 `behavior` 时，稳定窗口只会阻止扩缩，不会引发扩缩。";
    min_policy_honoured = "`selectPolicy: Min` no longer forbids all scaling in its direction." | "`selectPolicy: Min` 不再禁止该方向的所有扩缩。";
    serves_v2 = "`autoscaling/v2` is served." | "提供 `autoscaling/v2`。";
    policy_base = "A policy counts both scale-ups and scale-downs to find the replica count at the start of its period." | "策略推算周期开始时的副本数时，会同时计入扩容和缩容事件。";
    unknown_fields_refused = "Unknown fields are refused, not dropped." | "未知字段会被拒绝，而不是被丢弃。";
    api_removed(api) = "`{api}` is no longer served." | "不再提供 `{api}`。";
    fill_in_follows_target = "If the target is over 100%, a pod with no metrics counts as being at the target." | "目标高于 100% 时，缺指标的 Pod 按目标值计。";
    no_fill_in_at_one = "When the metric is exactly at an average-value target, pods with no metrics do not count as zero." | "恰好等于平均值目标时，缺指标的 Pod 不再按零补值。";
    ambiguous_selector = "HPAs that select the same pods stop with AmbiguousSelector. Before, each set its own count." | "选中相同 Pod 的多个 HPA 会以 AmbiguousSelector 停止工作；此前它们各自设置副本数。";
    absent_container_fails = "A ContainerResource utilization fails if any pod lacks the container." | "只要有一个 Pod 没有该容器，ContainerResource 利用率指标就会失败。";
    edit_syncs_at_once = "An edit of the HPA is acted on at once, and not at the next sync." | "对 HPA 的修改立即生效，不必等到下一次同步。";
    stateful_set_max_unavailable = "A StatefulSet's `maxUnavailable` works. Before, it updates one pod at a time." | "StatefulSet 的 `maxUnavailable` 生效；此前它一次只更新一个 Pod。";
    container_resource = "ContainerResource metrics are on by default." | "默认启用 ContainerResource 指标。";
    stored_as_v2 = "Metrics keep their order. Before, CPU utilization moved to the end." | "指标保持原有顺序；此前 CPU 利用率会被移到最后。";
    native_sidecars = "Native sidecars' requests are counted." | "计入原生 Sidecar 的请求。";
    tolerance_as_band = "A ratio exactly at the tolerance limit does not scale. With a target of 70%, 77% no longer scales." | "恰好落在容差边界上的比值不再触发扩缩：目标 70% 时，77% 不再扩容。";
    object_status = "The status of an Object metric with an AverageValue target names its object." | "目标为 AverageValue 的 Object 指标，其状态会写明所属对象。";
    absent_container = "If a pod's sample lacks the container of a ContainerResource metric, the pod counts as missing. Before, the whole metric failed." | "如果样本中没有 ContainerResource 指定的容器，该 Pod 按缺指标处理。此前整个指标都会失败。";
    target_group_required = "`scaleTargetRef.apiVersion` must name a group." | "`scaleTargetRef.apiVersion` 必须写明 API 组。";
    memory_status = "The status gives memory as `380Mi`, not in bytes." | "状态中的内存写作 `380Mi`，而不是字节数。";
    pod_level_requests = "Pod-level requests are used for utilization." | "计算利用率时使用 Pod 级别的请求。";
    configurable_tolerance = "`behavior.*.tolerance` is on by default." | "默认启用 `behavior.*.tolerance`。";
    scaled_to_zero_condition = "With `minReplicas: 0`, the HPA scales up from zero only if it scaled to zero itself. Setting 0 by hand pauses the HPA."
        | "设置 `minReplicas: 0` 时，只有 HPA 自己缩到零的工作负载才会从零扩容。手动设为 0 会暂停 HPA。";
    scale_to_zero = "`minReplicas: 0` is on by default." | "默认允许 `minReplicas: 0`。";
}
