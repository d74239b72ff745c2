//! What is wrong with the input, and what the result rests on. An entry's name is its diagnostic code,
//! which programs rely on, so entries here are never renamed.

// The text as a whole.
catalog! {
    text_too_long(mebibytes) = "The text is over {mebibytes} MiB. Keep only the HPA, its Deployment and the Scenario."
        | "文本超过 {mebibytes} MiB。请只保留 HPA、它的 Deployment 和 Scenario。";
    too_many_values(most) = "With its aliases expanded, the text has over {most} values. Remove what the lab does not need."
        | "展开别名后，文本中的值超过 {most} 个。请删去不需要的部分。";
    nested_too_deeply(most) = "This is nested more than {most} levels deep. Check the brackets and the indentation."
        | "嵌套超过 {most} 层。请检查括号和缩进。";
    alias_inside_itself = "This alias refers to the value that contains it. Write the value out."
        | "这个别名引用了包含它自己的值。请直接写出该值。";
    unknown_anchor = "This `*alias` has no `&anchor` before it in the same document. Add one, or quote the value."
        | "同一文档中，这个 `*别名` 之前没有对应的 `&锚点`。请添加锚点，或给值加上引号。";
    key_is_not_a_name = "A key here is a list or a map. Check for an extra bracket or colon."
        | "这里的键是列表或映射。请检查是否多了括号或冒号。";
    unclosed_quote = "A quote is not closed. Add the closing quote." | "引号没有闭合。请补上结尾的引号。";
    unclosed_bracket(bracket) = "A `{bracket}` is not closed. Add its closing bracket."
        | "`{bracket}` 没有闭合。请补上对应的括号。";
    yaml_syntax(cause) = "This is not valid YAML ({cause}). Check the indentation of this line and the one above. Check that a space follows each colon."
        | "这不是有效的 YAML（{cause}）。请检查本行和上一行的缩进，以及每个冒号后是否有空格。";
    helm_template = "This is a Helm template. Paste the output of `helm template` instead."
        | "这是 Helm 模板。请改为粘贴 `helm template` 的输出。";
    tab_indentation = "This line is indented with a tab, which YAML forbids. Use spaces."
        | "本行用制表符缩进，YAML 不允许。请改用空格。";
    full_width_space = "This line is indented with full-width spaces. Use ordinary spaces."
        | "本行用全角空格缩进。请改用半角空格。";
    full_width_colon = "This line has a full-width colon (`：`). Use `:` and a space."
        | "本行使用了全角冒号（`：`）。请改用 `:` 加一个空格。";
    not_yaml_line(line) = "`{line}` is not part of a manifest. Delete this line." | "`{line}` 不是清单的一部分。请删除本行。";
    no_kind = "This object has no `kind`. Paste the whole manifest, from `apiVersion` on. For a Helm chart, paste the output of `helm template`."
        | "这个对象没有 `kind`。请从 `apiVersion` 开始粘贴完整的清单。若使用 Helm Chart，请粘贴 `helm template` 的输出。";
    not_a_manifest = "This is not a manifest. Paste the output of `kubectl get hpa,deployment -o yaml`."
        | "这不是清单。请粘贴 `kubectl get hpa,deployment -o yaml` 的输出。";
    nothing_to_simulate = "There is no HorizontalPodAutoscaler, Deployment or Scenario here. Paste the output of `kubectl get hpa,deployment -o yaml`."
        | "这里没有 HorizontalPodAutoscaler、Deployment 或 Scenario。请粘贴 `kubectl get hpa,deployment -o yaml` 的输出。";
    unreadable_file(cause) = "The file cannot be read: {cause}. Check its path." | "无法读取文件：{cause}。请检查路径。";
    not_text = "The file is not UTF-8 text. Save it as UTF-8 (in Excel, \"CSV UTF-8\")." | "该文件不是 UTF-8 文本。请另存为 UTF-8（在 Excel 中选“CSV UTF-8”）。";
    unknown_kind(kind, remedy) = "There is no kind `{kind}`. {remedy}" | "没有 `{kind}` 这种资源类型。{remedy}";
    second_scenario = "This is a second Scenario for the same workload. For another situation, give it a `metadata.name` of its own. For another workload, give it `spec.workload`."
        | "这是同一个工作负载的第二个 Scenario。如果它是另一种情形，请给它单独的 `metadata.name`；如果属于另一个工作负载，请填写 `spec.workload`。";
    no_such_situation(name, names) = "No situation is named `{name}`. Choose from `{names}`." | "没有名为 `{name}` 的情形。可选：`{names}`。";
    no_situation_at_all(name) = "The situation `{name}` was asked for, but this workload has no Scenario. Add its file."
        | "指定了情形 `{name}`，但这个工作负载没有 Scenario。请加入它的文件。";
    situation_lacks_app(other) = "This situation has no `app`, so it uses the defaults. It takes nothing from `{other}`. Copy `app` from there."
        | "这个情形没有 `app`，因此使用默认值，不会沿用 `{other}` 的设置。请从那里复制 `app`。";
    work_sets_duration = "`work` and the CPU limit decide how long start-up takes, so `duration` is ignored. Remove it."
        | "启动耗时由 `work` 和 CPU 限制决定，因此 `duration` 被忽略。请删除它。";
    several_hpas(names) = "There are several HPAs: `{names}`. Choose one with `--hpa NAME`."
        | "有多个 HPA：`{names}`。请用 `--hpa NAME` 选择一个。";
    no_such_hpa(name, names) = "No HPA is named `{name}`. Choose from `{names}`." | "没有名为 `{name}` 的 HPA。可选：`{names}`。";
    no_hpa_at_all(name) = "`{name}` was asked for, but there is no HPA here. Add its manifest."
        | "指定了 `{name}`，但这里没有 HPA。请加入它的清单。";
    target_name_differs(target, name) = "The HPA scales `{target}`, but the Deployment here is `{name}`. So the HPA cannot scale it. Make the names match."
        | "HPA 的目标是 `{target}`，而这里的 Deployment 是 `{name}`。因此 HPA 无法扩缩它。请让两个名称一致。";
    target_not_found(target, remedy) = "No Deployment here is named `{target}`. {remedy}" | "这里没有名为 `{target}` 的 Deployment。{remedy}";

    // Values, and the remedies that other entries end with.
    wrong_type(field, written, expected) = "`{field}` is `{written}`, but must be {expected}."
        | "`{field}` 的值是 `{written}`，但应为{expected}。";
    a_list = "a list, each item starting with `-`" | "列表，每项以 `-` 开头";
    a_map = "a map, with its fields indented under it" | "映射，其字段应缩进写在下方";
    a_string = "text; put it in quotes" | "文本，请加上引号";
    a_boolean = "`true` or `false`" | " `true` 或 `false`";
    an_integer = "a whole number with no quotes or unit, such as `60`" | "不带引号和单位的整数，例如 `60`";
    a_number = "a number, such as `0.5`" | "数字，例如 `0.5`";
    a_percentage = "a percentage, such as `20%`" | "百分比，例如 `20%`";
    a_quantity = "a quantity, such as `500m`, `2` or `512Mi`" | "数量，例如 `500m`、`2` 或 `512Mi`";
    an_amount = "a number or a quantity, such as `800`, `10m` or `380Mi`" | "数字或数量，例如 `800`、`10m` 或 `380Mi`";
    a_duration = "a duration with its unit, such as `90s`, `5m` or `1h30m`" | "带单位的时长，例如 `90s`、`5m` 或 `1h30m`";
    a_timestamp = "a time such as `2026-01-01T12:00:00Z`" | "形如 `2026-01-01T12:00:00Z` 的时间";
    a_count_or_percent = "a whole number or a percentage, such as `1` or `25%`" | "整数或百分比，例如 `1` 或 `25%`";
    required(field, example) = "`{field}` is required. Add it, for example `{field}: {example}`."
        | "缺少必填字段 `{field}`。请添加，例如 `{field}: {example}`。";
    too_small(field, value, least) = "`{field}` is {value}. Make it at least {least}." | "`{field}` 的值是 {value}。请改为不小于 {least}。";
    too_large(field, value, most) = "`{field}` is {value}. Make it at most {most}." | "`{field}` 的值是 {value}。请改为不大于 {most}。";
    not_positive(field, value) = "`{field}` is {value}. Make it more than 0." | "`{field}` 的值是 {value}。请改为大于 0。";
    too_many_items(field, most) = "`{field}` is too long. Keep it to {most} items." | "`{field}` 太长。请保持在 {most} 项以内。";
    unsupported_value(field, written, choices) = "`{field}` is `{written}`. Use one of `{choices}`."
        | "`{field}` 的值是 `{written}`。可选值：`{choices}`。";
    unknown_field(field, version, remedy) = "Kubernetes {version} has no field `{field}` here, and kubectl would refuse the manifest. {remedy}"
        | "Kubernetes {version} 在此处没有 `{field}` 字段，kubectl 会拒绝这份清单。{remedy}";
    field_dropped(field, version, remedy) = "Kubernetes {version} has no field `{field}` here, and drops it silently. {remedy}"
        | "Kubernetes {version} 在此处没有 `{field}` 字段，会静默丢弃它。{remedy}";
    unknown_scenario_field(field, remedy) = "The lab knows no field `{field}` here. {remedy}" | "此处没有 `{field}` 这个字段。{remedy}";
    repeated_key(key, line) = "`{key}` is also on line {line}. Only the last one is used. Delete one."
        | "`{key}` 也出现在第 {line} 行，以最后一个为准。请删去其中一个。";
    did_you_mean(name) = "Did you mean `{name}`?" | "是想写 `{name}` 吗？";
    remove_or_indent = "Remove it, or check its indentation." | "请删除它，或检查它的缩进。";
    known_names(names) = "The choices here are `{names}`." | "此处可选：`{names}`。";

    // What the API server checks.
    missing_api_version(api) = "`apiVersion` is missing, so it is read as `{api}`. Add `apiVersion: {api}`."
        | "缺少 `apiVersion`，按 `{api}` 读取。请添加 `apiVersion: {api}`。";
    api_version_not_served(written, version, served) = "Kubernetes {version} does not serve `{written}`. Use `{served}`."
        | "Kubernetes {version} 不提供 `{written}`。请使用 `{served}`。";
    bad_name(name) = "`{name}` is not a valid name. Use lower-case letters, digits and `-`."
        | "`{name}` 不是有效的名称。请使用小写字母、数字和 `-`。";
    bad_path_segment(name) = "`{name}` cannot be used as a name. Leave out `/` and `%`." | "`{name}` 不能用作名称。请去掉 `/` 和 `%`。";
    duplicate_name(name) = "The name `{name}` is taken already. Choose another." | "名称 `{name}` 已被使用。请换一个。";
    target_needs_group(version) = "Kubernetes {version} requires the target's API group. Write `apiVersion: apps/v1`."
        | "Kubernetes {version} 要求写明目标的 API 组。请写 `apiVersion: apps/v1`。";
    max_below_min(max, min) = "`maxReplicas` ({max}) is below `minReplicas` ({min}). Raise it, or lower the minimum."
        | "`maxReplicas`（{max}）小于 `minReplicas`（{min}）。请调高它，或调低最小值。";
    zero_needs_gate = "`minReplicas: 0` needs the feature gate `HPAScaleToZero`. Use 1, or turn the gate on in the Scenario's `cluster.featureGates`."
        | "`minReplicas: 0` 需要特性门控 `HPAScaleToZero`。请改为 1，或在 Scenario 的 `cluster.featureGates` 中开启它。";
    zero_needs_outside_metric = "With no pods, there are no pod metrics to scale up on. Add an Object or External metric, or make `minReplicas` 1."
        | "没有 Pod 时就没有可用于扩容的 Pod 指标。请添加 Object 或 External 指标，或把 `minReplicas` 改为 1。";
    container_resource_unavailable(version) = "Kubernetes {version} does not accept ContainerResource metrics by default. Use a Resource metric, or version 1.27 or later."
        | "Kubernetes {version} 默认不接受 ContainerResource 指标。请改用 Resource 指标，或使用 1.27 及以上版本。";
    second_metric_source(field, kind) = "A metric of type `{kind}` cannot also have `{field}`. Make it a list item of its own."
        | "`{kind}` 类型的指标不能同时带有 `{field}`。请把它写成单独的列表项。";
    metric_source_missing(kind, field) = "A metric of type `{kind}` needs `{field}`. Add it, or change `type`."
        | "`{kind}` 类型的指标需要 `{field}`。请添加它，或修改 `type`。";
    two_targets(one, other) = "The target has both `{one}` and `{other}`. Keep one." | "目标同时写了 `{one}` 和 `{other}`。请只保留一个。";
    no_target(one, other) = "The target has no value. Add `{one}` or `{other}`." | "目标没有数值。请添加 `{one}` 或 `{other}`。";
    no_policies = "`policies` is empty. Add a policy, or remove the field to get the defaults."
        | "`policies` 为空。请添加一条策略，或删除该字段以使用默认值。";
    behavior_dropped(version) = "Kubernetes {version} has no `behavior`, and drops it silently. It needs 1.18."
        | "Kubernetes {version} 没有 `behavior`，会静默丢弃它。该字段需要 1.18。";
    tolerance_unknown(version) = "Kubernetes {version} has no `tolerance` field. Remove it, or use the controller's flag."
        | "Kubernetes {version} 没有 `tolerance` 字段。请删除它，或改用控制器的启动参数。";
    tolerance_dropped(version) = "Kubernetes {version} drops `tolerance` silently. Turn on `HPAConfigurableTolerance` in the Scenario's `cluster.featureGates`."
        | "Kubernetes {version} 会静默丢弃 `tolerance`。请在 Scenario 的 `cluster.featureGates` 中开启 `HPAConfigurableTolerance`。";
    annotation_not_json = "This annotation is not valid JSON, so Kubernetes ignores it. Check its quotes and brackets."
        | "这条注解不是有效的 JSON，Kubernetes 会忽略它。请检查引号和括号。";
    selector_mismatch = "The template's labels do not match `selector`. Give the template every label that the selector names."
        | "模板的标签与 `selector` 不匹配。请让模板带上选择器中的每个标签。";
    deadline_too_short(deadline, min_ready) = "`progressDeadlineSeconds` ({deadline}) must be more than `minReadySeconds` ({min_ready}). Raise it."
        | "`progressDeadlineSeconds`（{deadline}）必须大于 `minReadySeconds`（{min_ready}）。请调高它。";
    rolling_update_with_recreate = "The Recreate strategy takes no `rollingUpdate`. Remove it." | "Recreate 策略不能带 `rollingUpdate`。请删除它。";
    rollout_cannot_move = "With `maxSurge` and `maxUnavailable` both 0, a rollout cannot make progress. Raise one."
        | "`maxSurge` 和 `maxUnavailable` 都为 0 时，发布无法推进。请调高其中一个。";
    request_over_limit(resource, request, limit) = "The {resource} request ({request}) is over its limit ({limit}). Lower it, or raise the limit."
        | "{resource} 的请求（{request}）大于限制（{limit}）。请调低请求，或调高限制。";
    unknown_resource(name, remedy) = "There is no resource `{name}`. {remedy}" | "没有 `{name}` 这种资源。{remedy}";
    probe_needs_handler = "The probe has nothing to check. Add `httpGet`, `tcpSocket`, `grpc` or `exec`."
        | "探针没有检查方式。请添加 `httpGet`、`tcpSocket`、`grpc` 或 `exec`。";
    native_sidecar_unavailable(version) = "Kubernetes {version} has no native sidecars by default. The lab runs this one, but the HPA ignores its request. Use version 1.29 or later."
        | "Kubernetes {version} 默认不支持原生 Sidecar。这里仍会运行它，但 HPA 不计入它的请求。请使用 1.29 及以上版本。";
    pod_resources_unavailable(version) = "Kubernetes {version} drops pod-level `resources`. Put them on the containers."
        | "Kubernetes {version} 会丢弃 Pod 级别的 `resources`。请写在各容器上。";

    // The scenario's own fields.
    unknown_scenario_version(written, known) = "This release reads Scenarios of `{known}`, not `{written}`. Correct it, or update HPA Lab."
        | "当前版本只能读取 `{known}` 的 Scenario，不能读取 `{written}`。请更正，或升级 HPA Lab。";
    unsupported_version(written, oldest, example) = "`{written}` is not a Kubernetes version from {oldest} up. Write one such as `\"{example}\"`."
        | "`{written}` 不是 {oldest} 及以上的 Kubernetes 版本。请写成 `\"{example}\"` 这样的形式。";
    version_too_new(version, newest) = "The lab knows Kubernetes up to {newest}. It assumes that {version} behaves the same."
        | "HPA Lab 目前支持到 Kubernetes {newest}，并假定 {version} 的行为与它相同。";
    unknown_flag(name, remedy) = "The flag `{name}` has no effect here. {remedy}" | "启动参数 `{name}` 在这里不起作用。{remedy}";
    unknown_gate(name, remedy) = "The feature gate `{name}` has no effect here. {remedy}" | "特性门控 `{name}` 在这里不起作用。{remedy}";
    gate_not_in_version(name, version) = "`{name}` cannot be switched in Kubernetes {version}. Remove it, or choose another version."
        | "Kubernetes {version} 中无法切换 `{name}`。请删除它，或选择其他版本。";
    resolution_too_short(resolution, least) = "metrics-server does not start with a resolution of {resolution}. Use {least} or more. With a lower `--kubelet-request-timeout`, it can go down to 10s."
        | "metrics-server 在采集间隔为 {resolution} 时无法启动。请使用 {least} 或更长。调低 `--kubelet-request-timeout` 后最短可到 10s。";
    bad_gate_list(written) = "`{written}` is not a feature gate's setting. Write `Name=true` or `Name=false`."
        | "`{written}` 不是特性门控的写法。请写成 `Name=true` 或 `Name=false`。";
    too_many_ticks(duration, period, most) = "{duration} at one step every {period} is over {most} steps. Shorten the run, or lengthen the sync period and the metrics resolution."
        | "时长 {duration}、每 {period} 一步，超过了 {most} 步。请缩短时长，或加大同步周期和指标采集间隔。";
    too_many_pods(at, most) = "At {at} the run has over {most} pods at once, or has created too many pods in total. Lower `maxReplicas`, or shorten the run."
        | "在 {at}，同时存在的 Pod 超过 {most} 个，或累计创建的 Pod 过多。请调低 `maxReplicas`，或缩短时长。";
    too_much_work(at) = "The run needs too much computing, so it was stopped at {at}. Shorten it, or use fewer pods, events or metrics."
        | "计算量过大，已在 {at} 停止。请缩短时长，或减少 Pod、事件和指标。";
    two_shapes(one, other) = "A curve has one shape, and this has `{one}` and `{other}`. Keep one."
        | "一条曲线只能有一种形状，这里同时有 `{one}` 和 `{other}`。请只保留一个。";
    out_of_order(at, previous) = "This item is at {at}. It must be later than the one before it ({previous}). Put them in order of time."
        | "此项的时间是 {at}，必须晚于前一项（{previous}）。请按时间顺序排列。";
    series_missing(name) = "The HPA reads `{name}`, but the Scenario has no such series. That metric fails. Add it under `series`."
        | "HPA 要读取 `{name}`，但 Scenario 中没有这条序列，因此该指标会失败。请在 `series` 下添加。";
    series_unused(name) = "No Object or External metric of the HPA is named `{name}`. Correct the name, or remove the series."
        | "HPA 没有名为 `{name}` 的 Object 或 External 指标。请更正名称，或删除这条序列。";
    unknown_container(name, remedy) = "The pod has no container `{name}`. {remedy}" | "Pod 中没有容器 `{name}`。{remedy}";
    unknown_metric(name, remedy) = "The HPA has no metric `{name}`, so this event does nothing. {remedy}" | "HPA 没有指标 `{name}`，因此该事件不起作用。{remedy}";
    cpu_time_in_minutes(written) = "`perRequest` is CPU time, so `{written}` means minutes. For milliseconds write `{written}s`."
        | "`perRequest` 是 CPU 时间，`{written}` 表示分钟。若指毫秒，请写 `{written}s`。";
    overload_needs_probe = "`unreadyAbove` makes a readiness probe fail, and the Deployment has none. Add a `readinessProbe`."
        | "`unreadyAbove` 的作用是让就绪探针失败，但 Deployment 没有就绪探针。请添加 `readinessProbe`。";
    event_after_end(at, end) = "This is at {at}, and the run ends at {end}. Move it earlier, or lengthen `duration`."
        | "此项发生在 {at}，而模拟在 {end} 结束。请把它提前，或加长 `duration`。";
    events_overlap(kind, from, until) = "This pod already has a `{kind}` event from {from} to {until}. Move or shorten one of the two."
        | "该 Pod 在 {from} 到 {until} 已有一个 `{kind}` 事件。请移动或缩短其中一个。";
    no_hpa_to_edit = "There is no HPA to edit. Add one, or remove this event." | "没有可修改的 HPA。请添加一个，或删除该事件。";
    bad_pod_name(name) = "`{name}` is not a pod's name. Write the Deployment, the revision and the pod's number, such as `web-1-2`."
        | "`{name}` 不是 Pod 名称。请按“Deployment-版本-序号”的格式书写，例如 `web-1-2`。";
    bad_revision(name) = "`{name}` is not a revision. Use its number: the first is 1, and each rollout adds one."
        | "`{name}` 不是版本号。请使用数字：初始版本为 1，每次发布加一。";
    pod_absent(pod, at) = "`{pod}` is not running at {at}, so this event does nothing. Choose another pod or time, or remove it."
        | "`{pod}` 在 {at} 并未运行，因此该事件不起作用。请换一个 Pod 或时间，或删除它。";
    pod_never_exists(pod) = "`{pod}` never exists in this run, so its settings do nothing. Choose another pod, or remove them."
        | "本次模拟中从未出现 `{pod}`，因此它的设置不起作用。请换一个 Pod，或删除这些设置。";
    event_idle(kind, at) = "The `{kind}` at {at} has nothing to act on. Move it, or remove it."
        | "{at} 的 `{kind}` 没有可作用的对象。请移动或删除它。";
    edit_failed = "Changing that value from here would also change the text around it. Edit it in the YAML."
        | "无法在不影响周围文本的情况下修改该值。请直接在 YAML 中编辑。";
    not_a_recording = "This line is not a case of a decisions, behavior or rollouts recording. It needs `id` and `steps`."
        | "本行不是 decisions、behavior 或 rollouts 录制中的用例。它需要 `id` 和 `steps`。";
    step_incomplete(kind) = "This step has no {kind}. Add one to its `objects`." | "该步骤缺少 {kind}。请在其 `objects` 中添加。";
    snapshot_needs_scale = "The snapshot does not say how many replicas there are. Add the Deployment or its Scale, as kubectl prints it."
        | "快照中没有副本数。请加入 kubectl 输出的 Deployment 或它的 Scale。";
    nothing_to_explain = "There is no HPA, so there is no decision to explain. Add its manifest." | "没有 HPA，也就没有可解释的决策。请加入它的清单。";
    bad_moment(written, end) = "`{written}` is not a time in this run. Give one from `0s` to `{end}`, such as `90s` or `1:30`."
        | "`{written}` 不是本次模拟中的时刻。请给出 `0s` 到 `{end}` 之间的时间，例如 `90s` 或 `1:30`。";
    bad_snapshot_time(written) = "`{written}` is not a time of day. For a snapshot, give one such as `2026-01-01T12:00:00Z`."
        | "`{written}` 不是具体时间。对于快照，请给出形如 `2026-01-01T12:00:00Z` 的时间。";

    // What was assumed, and what is not simulated.
    no_hpa = "There is no HPA, so the replica count stays fixed." | "没有 HPA，因此副本数保持不变。";
    deployment_supplied = "There is no Deployment, so the lab supplies one that requests 500m CPU and 512Mi of memory."
        | "没有 Deployment，这里补了一个，请求 500m CPU 和 512Mi 内存。";
    scenario_supplied = "There is no Scenario, so the traffic is made up: it triples at 3:00 for 10 minutes."
        | "没有 Scenario，因此流量是虚构的：在 3:00 增至三倍，持续 10 分钟。";
    target_is_not_a_deployment(kind) = "The HPA scales a {kind}, which is simulated as a Deployment." | "HPA 的目标是 {kind}，这里按 Deployment 模拟。";
    kind_ignored(kind) = "Objects of kind `{kind}` are ignored." | "`{kind}` 类型的对象不参与模拟。";
    default_metric(percent) = "The HPA names no metric, so Kubernetes gives it a CPU target of {percent}%."
        | "HPA 没有指定指标，Kubernetes 会为它设置 {percent}% 的 CPU 目标。";
    default_assumed(field, value) = "`{field}` is not given, so it is {value}." | "未给出 `{field}`，按 {value} 计。";
    container_assumed_idle(name) = "The container `{name}` is not described under `app.containers`, so it uses nothing."
        | "`app.containers` 中没有描述容器 `{name}`，按不占用资源计。";
    pod_metric_assumed(name, window) = "`{name}` is assumed to be each pod's requests a second, averaged over {window}."
        | "`{name}` 按每个 Pod 的每秒请求数计，取 {window} 内的平均值。";
    no_load = "The Scenario has no `load`, so there is no traffic." | "Scenario 没有 `load`，因此没有流量。";
    capacity_unbounded = "With no CPU limit and no `maxRequestsPerPod`, a pod can serve any load. Dropped requests are not estimated."
        | "没有 CPU 限制，也没有 `maxRequestsPerPod`，单个 Pod 可承受任意负载，因此不估算丢弃的请求。";
    no_readiness_probe = "There is no readiness probe, so a pod is Ready as soon as it starts. The lab assumes that it can serve at once. Boot time has no effect."
        | "没有就绪探针，Pod 一启动就处于就绪状态，并被视为可以服务。应用启动耗时不起作用。";
    memory_limit_reached(at) = "Memory reaches its limit at {at}. A real container would be killed. Here it stays at the limit unless the scenario has `app.oomKill: true`."
        | "内存在 {at} 达到限制。真实的容器会被终止，这里则停在限制值，除非场景设置了 `app.oomKill: true`。";
    version_not_recorded(version) = "Kubernetes {version} was not recorded. Its rules are inferred from the nearest versions and the release notes."
        | "没有 Kubernetes {version} 的录制数据。它的规则根据相邻版本和发行说明推断。";
    hand_written = "The pods are hand-written. They stay as the table says, whatever the HPA decides."
        | "Pod 是手写的，无论 HPA 如何决策，它们都保持表格中的状态。";
    history_unknown = "A snapshot does not show the controller's history. Earlier recommendations and scale events are unknown. This is the decision of a controller that has just started."
        | "快照不包含控制器的历史，无法得知此前的建议值和扩缩记录。因此这里按控制器刚启动的情况给出决策。";
    replicas_from_pods(pods) = "The workload has no `replicas`, so the count is taken to be its {pods} {pods|pod|pods} in the text." | "该工作负载没有 `replicas`，因此副本数按文本中它的 {pods} 个 Pod 计算。";
    snapshot_time_assumed(time) = "The sync is assumed to happen at {time}, the latest time in the snapshot." | "假定同步发生在 {time}，即快照中最晚的时间。";
    init_containers_not_simulated = "Init containers are not simulated. Add their time to `app.pullTime`." | "未模拟 Init 容器。请把它们的耗时加到 `app.pullTime` 中。";
    lifecycle_not_simulated = "Lifecycle hooks are not simulated. Add a `preStop` wait to `app.shutdownTime`."
        | "未模拟生命周期钩子。请把 `preStop` 的等待时间加到 `app.shutdownTime` 中。";
    scheduling_not_simulated(field) = "`{field}` is not simulated. It has no effect on where or when a pod starts." | "未模拟 `{field}`：它不影响 Pod 在何时何处启动。";
    pod_limits_not_simulated = "Pod-level limits are not simulated. Only container limits are." | "未模拟 Pod 级别的限制，只模拟容器的限制。";
    what_if_zero = "Pods without metrics count as zero. Kubernetes does not do this." | "没有指标的 Pod 按零计。Kubernetes 并不这样做。";
    what_if_skip = "Pods without metrics are skipped. Kubernetes does not do this." | "没有指标的 Pod 被跳过。Kubernetes 并不这样做。";
    what_if_ignore_first(time) = "Each pod's first {time} is ignored. Kubernetes has no such setting, and no `podStartupDelaySeconds`."
        | "忽略每个 Pod 最初的 {time}。Kubernetes 没有这项设置，也没有 `podStartupDelaySeconds`。";
}
