//! Pastes that are not plain manifests. A refusal's name is its diagnostic code, so it is never renamed.

// What was understood.
catalog! {
    understood = "Understood" | "已识别";
    then(first, second) = "{first} {second}" | "{first}{second}";
    converted(details) = "The paste was converted to manifests. {details}" | "粘贴的内容已转换为清单。{details}";
    wrapping_set_aside = "Prompts, commands, code fences and other text around the manifests were ignored."
        | "已忽略清单周围的提示符、命令、代码块标记和其他文字。";
    layout_mended = "The indentation and the separators between documents were fixed." | "已整理缩进和文档之间的分隔。";
    read_command = "The HPA is the one that this `kubectl autoscale` command creates." | "HPA 按这条 `kubectl autoscale` 命令生成。";
    read_table = "The HPA was read from the output of `kubectl get hpa`." | "HPA 读自 `kubectl get hpa` 的输出。";
    read_description = "The HPA was read from the output of `kubectl describe hpa`, without its labels, conditions and events."
        | "HPA 读自 `kubectl describe hpa` 的输出，不含其中的标签、状况和事件。";
    read_deployment_description = "The Deployment's replicas, strategy, resources and probes were read from `kubectl describe`."
        | "Deployment 的副本数、发布策略、资源和探针读自 `kubectl describe` 的输出。";
    read_fragment = "This is part of an HPA, so the lab added the rest." | "这是 HPA 的一个片段，已为它补全其余部分。";
    read_values = "These are Helm values. Autoscaling, resources, probes and strategy were read by their usual names. The rest was ignored. For the chart's own result, paste the output of `helm template`."
        | "这是 Helm values。已按常见名称读取自动扩缩、资源、探针和发布策略，其余内容未读取。若要得到 Chart 的实际结果，请粘贴 `helm template` 的输出。";
    read_container_values(name) = "These resources were put in a Deployment named `{name}`. Any probes and strategy in the paste were added too."
        | "这些资源设置已放入名为 `{name}` 的 Deployment。一同粘贴的探针和发布策略也已加入。";
    replicas_from_status(count) = "The run starts with {count} {count|replica|replicas}, as the pasted status says."
        | "按粘贴的状态，模拟从 {count} 个副本开始。";
    level_from_status(metric, level) = "`{metric}` starts at {level}, as the pasted status says." | "按粘贴的状态，`{metric}` 从 {level} 开始。";
    request_from_status(resource, container, request) = "The status implies a {resource} request of about {request} for `{container}`."
        | "根据状态推算，`{container}` 的 {resource} 请求约为 {request}。";

    // What was assumed or left out.
    deployment_from_status = "There is no Deployment, so the lab supplies one. If a request cannot be calculated from the status, it is 500m CPU or 512Mi of memory."
        | "没有 Deployment，这里补了一个。无法从状态推算的请求按 500m CPU 或 512Mi 内存计。";
    scenario_from_status = "A status shows no traffic, so the current load is assumed to be 100 requests a second for each pod. Later traffic is made up: it triples at 3:00 for 10 minutes."
        | "状态中没有流量数据，因此把当前负载记作每个 Pod 每秒 100 个请求。之后的流量是虚构的：在 3:00 增至三倍，持续 10 分钟。";
    name_assumed(name) = "The paste does not name the workload, so it is called `{name}`." | "粘贴的内容没有给出工作负载的名称，这里称它为 `{name}`。";
    field_supplied(field, value) = "The paste has no `{field}`, so it is `{value}`." | "粘贴的内容没有 `{field}`，按 `{value}` 计。";
    flag_unit_assumed(flag, value, read) = "`--{flag}={value}` has no unit, and is read as `{read}`." | "`--{flag}={value}` 没有单位，按 `{read}` 读取。";
    table_hides_behavior = "The table does not show `behavior`, so the HPA is assumed to have none." | "表格不显示 `behavior`，因此假定该 HPA 没有设置它。";
    cpu_assumed(target) = "The table does not say which resource has the target {target}, so the lab assumes CPU." | "表格没有说明 {target} 是哪种资源的目标，按 CPU 计。";
    outside_metric_assumed(level, name) = "The table does not name the metric at `{level}`, so it is an External metric called `{name}`."
        | "表格没有给出 `{level}` 的指标名称，按名为 `{name}` 的 External 指标处理。";
    autoscaling_off = "These values switch autoscaling off. It is simulated as if it were on." | "这些 values 关闭了自动扩缩。这里按开启来模拟。";
    value_ignored(key) = "The autoscaling value `{key}` is specific to this chart, so it was ignored." | "自动扩缩配置项 `{key}` 是该 Chart 特有的，未读取。";
    output_ignored(line) = "The output from line {line} is not about an HPA, so it is ignored." | "从第 {line} 行开始的输出与 HPA 无关，不参与模拟。";
    manifest_preferred(line) = "Line {line} describes an HPA whose manifest is here too, so only the manifest is used."
        | "第 {line} 行描述的 HPA 在这里已有清单，因此只使用清单。";
    stateful_set_approximated = "The StatefulSet's pods are named as a Deployment's are, and not by ordinal. Lost pods come back together. Volumes are not simulated."
        | "StatefulSet 的 Pod 按 Deployment 的方式命名，而不是按序号。丢失的 Pod 会同时重建。未模拟存储卷。";
    max_unavailable_dropped(version) = "Kubernetes {version} drops a StatefulSet's `maxUnavailable`, and updates one pod at a time. The gate `MaxUnavailableStatefulSet` turns it on."
        | "Kubernetes {version} 会丢弃 StatefulSet 的 `maxUnavailable`，一次只更新一个 Pod。开启特性门控 `MaxUnavailableStatefulSet` 后才生效。";
    held_pods_keep_revision = "With `OnDelete`, a real pod that is deleted comes back updated. Here it keeps its revision."
        | "使用 `OnDelete` 时，真实的 Pod 被删除后会以新版本重建；而在这里它保持原版本。";
    canary_approximated = "The Argo Rollout has no canary steps. It is simulated as a rolling update with its `maxSurge` and `maxUnavailable`."
        | "这个 Argo Rollout 没有金丝雀步骤，因此按滚动更新模拟，并沿用它的 `maxSurge` 和 `maxUnavailable`。";
    blue_green_approximated = "The blue-green Rollout is simulated as a rolling update with 100% surge. New pods take traffic once they are Ready, with no preview or promotion."
        | "蓝绿 Rollout 按超额 100% 的滚动更新来模拟。新 Pod 一就绪就接收流量，没有预览和切换步骤。";
    workload_ref_approximated(name) = "The Argo Rollout takes its pods from the Deployment `{name}`. The simulation uses the Rollout's replicas and canary steps. It uses the Deployment's `maxSurge` and `maxUnavailable`."
        | "Argo Rollout 的 Pod 来自 Deployment `{name}`。模拟时，副本数和金丝雀步骤取自 Rollout，`maxSurge` 和 `maxUnavailable` 取自该 Deployment。";

    // Refusals and warnings.
    too_many_objects(most) = "The paste has over {most} objects. Keep only the HPA that you want." | "粘贴的内容包含超过 {most} 个对象。请只保留需要的 HPA。";
    command_without_output = "This is a command, with no manifest after it. Paste the output of `kubectl get hpa,deployment -o yaml`."
        | "这是一条命令，后面没有清单。请粘贴 `kubectl get hpa,deployment -o yaml` 的输出。";
    fragment_beside_hpa = "This is part of an HPA, and there is another HPA or part here. Move it into the `spec` where it belongs."
        | "这是 HPA 的一个片段，而这里还有别的 HPA 或片段。请把它移到所属的 `spec` 中。";
    fragment_needs_direction = "These rules could be for scaling up or down. Put them under `scaleUp:` or `scaleDown:`."
        | "无法判断这些规则用于扩容还是缩容。请把它们写在 `scaleUp:` 或 `scaleDown:` 之下。";
    unknown_autoscale_flag(flag, remedy) = "`kubectl autoscale` has no flag `{flag}`. {remedy}" | "`kubectl autoscale` 没有 `{flag}` 参数。{remedy}";
    autoscale_needs_target = "The command must name one workload. Write it as `deployment web` or `deployment/web`."
        | "命令必须指定一个工作负载。请写成 `deployment web` 或 `deployment/web`。";
    autoscale_needs_max = "`kubectl autoscale` needs `--max`. Add it, for example `--max=10`." | "`kubectl autoscale` 需要 `--max`。请添加，例如 `--max=10`。";
    two_cpu_flags = "The command has both `--cpu` and `--cpu-percent`. Keep one." | "命令同时带有 `--cpu` 和 `--cpu-percent`。请只保留一个。";
    row_incomplete = "This row of the table is cut short or wrapped. Paste it whole, or paste the output of `kubectl get hpa -o yaml`."
        | "表格的这一行不完整或被折行。请完整粘贴，或改为粘贴 `kubectl get hpa -o yaml` 的输出。";
    table_hides_metrics(name) = "The table shows only two metrics of `{name}`, so that HPA cannot be read. Paste the output of `kubectl get hpa {name} -o yaml`."
        | "表格只显示了 `{name}` 的两个指标，因此无法读取该 HPA。请粘贴 `kubectl get hpa {name} -o yaml` 的输出。";
    table_hides_names(level, name) = "The table does not say which metric `{level}` is, so `{name}` cannot be read. Paste the output of `kubectl get hpa {name} -o yaml`."
        | "表格没有说明 `{level}` 是哪个指标，因此无法读取 `{name}`。请粘贴 `kubectl get hpa {name} -o yaml` 的输出。";
    description_incomplete = "This description ends before `Max replicas`. Paste the whole output of `kubectl describe hpa`."
        | "这段描述在 `Max replicas` 之前就结束了。请粘贴 `kubectl describe hpa` 的完整输出。";
    description_line_unknown(line) = "`{line}` is not a metric or a policy as kubectl prints it. Undo any line wrapping, or paste the output of `kubectl get hpa -o yaml`."
        | "`{line}` 不是 kubectl 输出的指标或策略。请去掉折行，或改为粘贴 `kubectl get hpa -o yaml` 的输出。";
    placeholder(field, written) = "`{field}` is the placeholder `{written}`. Write its value, or paste the manifest after `envsubst` or your pipeline has filled it in."
        | "`{field}` 的值是占位符 `{written}`。请写出实际的值，或粘贴经 `envsubst` 或流水线替换后的清单。";
    target_kind_differs(target, kind) = "The HPA scales a `{target}`, but the workload of that name is a `{kind}`. The lab uses it anyway, but a real cluster would not. Make the kinds match."
        | "HPA 的目标类型是 `{target}`，而同名的工作负载是 `{kind}`。这里仍会使用它，真实集群则不会。请让两个类型一致。";

    // One-click fixes.
    fix_replace(old, new) = "Change `{old}` to `{new}`" | "把 `{old}` 改为 `{new}`";
    fix_remove(field) = "Remove `{field}`" | "删除 `{field}`";
    fix_add(field, value) = "Add `{field}: {value}`" | "添加 `{field}: {value}`";
    fix_spaces = "Indent with ordinary spaces" | "改用半角空格缩进";
    fix_colons = "Use ordinary colons" | "改用半角冒号";
    fix_space_after_colon = "Add a space after the colon" | "在冒号后加空格";
    fix_close_quote = "Close the quote" | "补上结尾的引号";
    fix_upgrade = "Upgrade to `autoscaling/v2`" | "升级到 `autoscaling/v2`";

    // Files of a repository.
    kustomize_patch(kind, name) = "This is a patch of the {kind} `{name}`, and the lab does not merge patches. Paste the output of `kubectl kustomize DIRECTORY`."
        | "这是 {kind} `{name}` 的补丁，而 HPA Lab 不会合并补丁。请粘贴 `kubectl kustomize 目录` 的输出。";
    kustomization_changes(field) = "This Kustomization changes the manifests with `{field}`, and the lab does not run it. Paste the output of `kubectl kustomize DIRECTORY`."
        | "这个 Kustomization 会用 `{field}` 修改清单，而 HPA Lab 不会执行它。请粘贴 `kubectl kustomize 目录` 的输出。";
    openshift_template = "This is an OpenShift Template. Paste the output of `oc process --local -f FILE -o yaml`."
        | "这是 OpenShift Template。请粘贴 `oc process --local -f 文件 -o yaml` 的输出。";
    terraform = "This is Terraform. Paste what it made: `kubectl get hpa,deployment -o yaml`."
        | "这是 Terraform 配置。请粘贴它创建的对象：`kubectl get hpa,deployment -o yaml`。";
    keda_one = "This ScaledObject is for KEDA 1. For KEDA 2, write `apiVersion: keda.sh/v1alpha1`, and `name` in place of `deploymentName`."
        | "这个 ScaledObject 适用于 KEDA 1。KEDA 2 请写 `apiVersion: keda.sh/v1alpha1`，并把 `deploymentName` 改为 `name`。";
    target_assumed(name) = "The HPA has no `scaleTargetRef`, as in a patch. It is assumed to scale the Deployment `{name}`."
        | "这个 HPA 没有 `scaleTargetRef`，像是补丁。假定它扩缩的是 Deployment `{name}`。";
    target_not_pasted(name) = "The workload `{name}` is not in the text, so the lab makes one up. Paste it for results about your service."
        | "文本中没有工作负载 `{name}`，因此 HPA Lab 虚构了一个。请粘贴真实的工作负载，结果才能反映你的服务。";
    other_yaml_set_aside(line) = "The YAML at line {line} is not a Kubernetes object, so it is ignored." | "第 {line} 行的 YAML 不是 Kubernetes 对象，已略过。";
    read_scaled_object_fragment = "This was read as part of a ScaledObject." | "已按 ScaledObject 的一部分读取。";
    state_from_row(line) = "The HPA's settings come from the manifest. Its current state comes from line {line}." | "HPA 的设置取自清单，当前状态取自第 {line} 行。";
    limit_range_applied(name, container) = "The LimitRange `{name}` gives `{container}` the requests and limits that it lacks."
        | "LimitRange `{name}` 为 `{container}` 补上了缺少的 requests 和 limits。";
    run_as_deployment(kind) = "The {kind}'s pods are read from its template. Its updates are simulated with a Deployment's default strategy."
        | "{kind} 的 Pod 取自它的模板，更新过程按 Deployment 的默认方式模拟。";
    daily_traffic_made_up = "There is no Scenario, so the traffic is made up. It covers one day, with three times as much at 14:00 as at night."
        | "没有 Scenario，因此流量是虚构的：共一天，14:00 的流量是夜间的三倍。";
    memory_made_up = "The app's memory use is made up. It may be why the replica count stays high. Set the memory sliders to what your pods use."
        | "应用的内存用量是虚构的，副本数降不下来可能正是因为它。请把内存滑块调到 Pod 的实际用量。";
}
