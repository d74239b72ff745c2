//! The sentences of an audit.

hpalab_messages::catalog! {
    bad_length = "The period must be from 1h to 31d long." | "时间段的长度必须在 1h 到 31d 之间。";
    report_damaged(line) = "This audit's JSON is damaged or cut short, at line {line}. Run `hpalab audit --json` again." | "这份审计结果的 JSON 在第 {line} 行损坏或被截断。请重新运行 `hpalab audit --json`。";
    workloads_broken(n, broken) = "Broken: {broken} of {n} {n|workload|workloads}." | "共 {n} 个工作负载，其中 {broken} 个有故障。";
    no_history = "This is what the manifests and their statuses show. Proposals need a history from Prometheus." | "以上只依据清单及其状态。要得到修改建议，需要 Prometheus 中的历史数据。";
    no_proposals = "Nothing is proposed." | "没有修改建议。";
    proposals_save(n, before, after, change) = "{n} {n|proposal takes|proposals take} the cost of the period from {before} to {after} ({change})." | "{n} 项建议使这段时间的成本从 {before} 变为 {after}（{change}）。";

    in_field(path, message) = "`{path}`: {message}" | "`{path}`：{message}";
    status_fails(reason) = "The autoscaler's status says that it cannot work: `{reason}`." | "自动扩缩器的状态表明它无法工作：`{reason}`。";
    status_at_max(max) = "The HPA's status says that it wants more than its maximum of {max}." | "HPA 的状态表明，它想要的副本数超过了上限 {max}。";
    no_autoscaler(n) = "It runs {n} replicas at all times, with no autoscaler." | "它始终运行 {n} 个副本，没有自动扩缩器。";
    metric_failing(share) = "The HPA could not read its metrics for {share} of the period. It does not scale meanwhile." | "这段时间里有 {share} 的时间 HPA 读不到指标，期间不会扩缩。";
    at_max(max, share) = "The count was at the maximum of {max} for {share} of the period." | "这段时间里有 {share} 的时间副本数停在上限 {max}。";
    flapping(n, window) = "The HPA took back a scale-up within 3 minutes, {n} times. Its scale-down window is {window}." | "HPA 有 {n} 次在 3 分钟内撤销了扩容。它的缩容窗口是 {window}。";
    throttled(container, limit, periods, share) = "`{container}` was throttled at its CPU limit of {limit} for {share} of the time, in {periods} of its periods or more."
        | "`{container}` 有 {share} 的时间被 CPU 限制 {limit} 限流，受限的周期不少于 {periods}。";
    killed(container, n) = "`{container}` was killed at its memory limit about {n} {n|time|times}." | "`{container}` 因达到内存限制被杀死约 {n} 次。";
    leaks(container, n, growth) = "`{container}` was killed at its memory limit about {n} {n|time|times}. It grows by {growth} an hour, so a higher limit only delays the next kill."
        | "`{container}` 因达到内存限制被杀死约 {n} 次。它每小时增长 {growth}，调高限制只能推迟下一次。";
    idle_minimum(min, share, needed) = "The count was at the minimum of {min} for {share} of the period. For 95% of the time, the metrics asked for {needed} or fewer."
        | "这段时间里有 {share} 的时间副本数停在下限 {min}。95% 的时间里，指标要求的副本数不超过 {needed}。";
    memory_too_large(container, request, peak, times) = "`{container}` requests {request} of memory, which is {times} times its peak of {peak}." | "`{container}` 请求了 {request} 内存，是峰值 {peak} 的 {times} 倍。";

    no_series = "Prometheus has no series for it in this period. Check its namespace, `--label` and `--until`." | "这段时间里 Prometheus 没有它的任何序列。请检查命名空间、`--label` 和 `--until`。";
    no_pods = "It had no pods in this period." | "这段时间里它没有 Pod。";
    no_cpu(container) = "Prometheus has no `container_cpu_usage_seconds_total` for `{container}`. It must scrape cAdvisor." | "Prometheus 没有 `{container}` 的 `container_cpu_usage_seconds_total`。需要采集 cAdvisor。";
    no_replicas = "Prometheus has no replica count for it. It must scrape kube-state-metrics." | "Prometheus 没有它的副本数。需要采集 kube-state-metrics。";
    cannot_replay(reason) = "Its history cannot be replayed. {reason}" | "无法回放它的历史。{reason}";
    needs_valid_manifests = "It was not replayed. That needs the workload's own manifest, with no error." | "没有回放。回放需要该工作负载自己的清单，且不能有错误。";
    start_up_assumed(time) = "Prometheus has no `kube_pod_status_ready_time` for a new pod, so start-up is assumed to take {time}." | "Prometheus 没有新 Pod 的 `kube_pod_status_ready_time`，因此假定启动需要 {time}。";
    demand_hidden(share) = "The app was at its CPU limit for {share} of the period, so its real demand is unknown. It is assumed to be up to twice what was used."
        | "应用有 {share} 的时间顶在 CPU 限制上，真实需求无从得知。这里假定最高为实际用量的两倍。";

    partial_reply(warning) = "No proposal, since Prometheus may have left data out. It says: {warning}" | "没有建议，因为 Prometheus 返回的数据可能不全。它的提示是：{warning}";
    thin_data(share) = "No proposal, since there is data for only {share} of the period. For a new workload, use a shorter `--since`." | "没有建议，因为只有 {share} 的时间有数据。如果是新的工作负载，请缩短 `--since`。";
    short_period = "No proposal, since that needs a whole day of data. A week is better." | "没有建议，因为至少需要一整天的数据，最好是一周。";
    metric_missing(name) = "No proposal, since Prometheus has no history of the metric `{name}`." | "没有建议，因为 Prometheus 没有指标 `{name}` 的历史。";
    resized = "No proposal, since the pods had another CPU request for much of the period. Audit it again after a week on this one." | "没有建议，因为这段时间里 Pod 大多使用另一个 CPU 请求值。请在当前值运行一周后再审计。";
    poor_replay(gap) = "No proposal, since the replay is {gap} pods from what happened, on average. The settings may have changed in the period, or something else scales it."
        | "没有建议，因为回放与实际平均相差 {gap} 个 Pod。可能是期间改过设置，或者还有别的东西在扩缩它。";
    not_by_cpu = "No proposal for the autoscaler: the audit tunes only one that has a single CPU utilization target. Open it in the page to tune it."
        | "没有针对自动扩缩器的建议：审计只调整仅有一个 CPU 利用率目标的自动扩缩器。请在页面中打开它进行调优。";
    good_as_it_is = "No proposal: no safe change saves enough." | "没有建议：没有哪项安全的修改能省下足够的成本。";
    nothing_is_safe = "No proposal, since no target keeps the CPU within the requests. The load rises faster than pods start." | "没有建议，因为任何目标值都无法让 CPU 保持在请求值以内。负载上升得比 Pod 启动更快。";
    would_draw(reason) = "No proposal, since the cheapest change fails a test. {reason}" | "没有建议，因为最省钱的修改没有通过检验。{reason}";
    too_heavy = "No proposal, since it is too large to simulate many times." | "没有建议，因为规模太大，无法多次模拟。";
    still_over_request(share) = "{share} of the CPU demand is still above the requests." | "仍有 {share} 的 CPU 需求超出请求值。";
    latency_unseen(target) = "At a target of {target}%, the pods work harder than today. The history holds no latency, so watch yours." | "目标值为 {target}% 时，Pod 会比现在更忙。历史数据中没有延迟，请自行留意。";
    audit_again = "Its cost is an estimate, since the CPU limit hid the demand. Audit it again a week after the change." | "由于 CPU 限制掩盖了真实需求，成本只是估计值。请在修改一周后再审计。";
    new_hpa = "This adds an HPA. Check that the app can run on any number of pods. Then remove `replicas` from the manifest that you apply."
        | "这会添加一个 HPA。请确认应用可以在任意数量的 Pod 上运行，然后从你应用的清单中去掉 `replicas`。";

    title = "Autoscaling audit" | "自动扩缩容审计";
    period(from, until) = "From {from} to {until}. Cost is for what the pods request, at the default prices." | "时间段：{from} 至 {until}。成本按 Pod 的请求值和默认价格计算。";
    workload = "Workload" | "工作负载";
    findings = "Findings" | "发现";
    replicas = "Replicas" | "副本数";
    replay_gap = "Replay gap" | "回放偏差";
    cost = "Cost" | "成本";
    saving = "Saving" | "节省";
    over_request = "CPU above request" | "超出请求值的 CPU";
    legend = "The replay gap is in pods. An arrow leads to the figure with the proposal." | "回放偏差以 Pod 个数计。箭头后面是采用建议后的数值。";
    chart_legend = "Charts show the observed replicas, and the proposal's as a thin line." | "图中是实际副本数，细线是采用建议后的副本数。";
    open_today = "Open in HPA Lab" | "在 HPA Lab 中打开";
    open_proposal = "Compare the proposal" | "对比建议";
    topic = "Audit a cluster" | "审计整个集群";
    cluster = "Cluster" | "集群";
    paste_cluster = "Paste a cluster, or an audit" | "粘贴集群的清单或审计结果";
    open_audit = "Open a file" | "打开文件";
    close_audit = "Close this audit" | "关闭这份审计";
    reading_workloads = "Reading the workloads…" | "正在读取工作负载…";
    no_findings = "None" | "无";
    how_to_fill(list, audit) = "For your cluster, paste the output of `{list}`. For cost and proposals, open the result of `{audit}`."
        | "要查看你的集群，请粘贴 `{list}` 的输出。要得到成本和建议，请打开 `{audit}` 的结果。";
    not_patched(name) = "The change to `{name}` is not in the patch, since its file cannot be edited in place. Use the kubectl commands." | "对 `{name}` 的修改不在补丁中，因为它所在的文件无法就地编辑。请使用 kubectl 命令。";
}
