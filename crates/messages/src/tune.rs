//! The tuner, sweeps, the largest surge and the spread. A refusal's name is its code, and is never changed.

// Why a question cannot be answered.
catalog! {
    no_autoscaler = "There is no autoscaler here to tune. Add an HPA." | "这里没有可调优的自动扩缩器。请添加一个 HPA。";
    snapshot_has_no_run = "A snapshot of a cluster has no run to try settings on. Keep the HPA and the Deployment, and add a Scenario."
        | "集群快照没有可用来尝试设置的模拟过程。请只保留 HPA 和 Deployment，并添加一个 Scenario。";
    nothing_to_vary = "This scenario has none of the chosen settings. Choose others to vary." | "这个场景中没有所选的任何设置。请选择其他要调整的设置。";
    unknown_setting(name, remedy) = "No setting is named `{name}`. {remedy}" | "没有名为 `{name}` 的设置。{remedy}";
    see_names(families) = "Use `{families}`, or a control's name from docs/training.md." | "请使用 `{families}`，或 docs/training.md 中的控件名称。";
    no_such_slider(name) = "This scenario has no slider `{name}`. Vary another setting, or add the field that this slider changes."
        | "这个场景中没有滑块 `{name}`。请调整其他设置，或添加它所修改的内容。";
    knob_takes_no_values(name, example) = "`{name}` stands for several settings, so it takes no values. Name one, such as `{example}`."
        | "`{name}` 代表多项设置，不能指定取值。请写出其中一项，例如 `{example}`。";
    bad_values(text, most) = "`{text}` is not a list of values. Write at most {most} numbers with no unit, as in `50,60,70` or `40..80:10`. Times are in seconds and CPU is in millicores."
        | "`{text}` 不是取值列表。请写不带单位的数字，最多 {most} 个，例如 `50,60,70` 或 `40..80:10`；时间以秒计，CPU 以毫核计。";
    value_refused(name, value, cause) = "`{name}` cannot be {value}. {cause}" | "`{name}` 不能取 {value}。{cause}";
    sweep_too_large(most) = "A sweep may have at most {most} cells. Vary fewer settings or values, or use `tune`."
        | "一次扫描最多 {most} 格。请减少设置或取值，或改用 `tune`。";
    too_heavy = "This takes too many pods or steps to simulate. Lower the load or the maximum." | "所需的 Pod 或步数太多，无法模拟。请降低负载或最大副本数。";
    no_candidate_runs = "None of these values can be used together. Check that a minimum is below its maximum, and a request below its limit."
        | "这些取值都无法同时使用。请确认最小值不超过最大值，请求量不超过限制。";

    // What may vary, and how a candidate is judged.
    knob_target = "Target" | "目标值";
    knob_min = "Min replicas" | "最小副本数";
    knob_max = "Max replicas" | "最大副本数";
    knob_windows = "Windows" | "稳定窗口";
    knob_policies = "Policies" | "扩缩策略";
    knob_requests = "CPU request" | "CPU 请求量";
    knob_probe = "Probe delay" | "探针延迟";
    trial_as_written = "Only the scenario as written is run, so a result may be luck." | "只按原样运行了场景，因此结果可能出于偶然。";
    trial(runs, noise) = "The worst case is taken from {runs} runs with different sync and scrape phases{noise}. No load margin is added."
        | "最坏情况取自 {runs} 次运行，它们的同步和采集相位各不相同{noise}，不加负载余量。";
    trial_with_margin(runs, noise, margin) = "The worst case is taken from {runs} runs with different sync and scrape phases{noise}. They have up to {margin}% more load."
        | "最坏情况取自 {runs} 次运行，它们的同步和采集相位各不相同{noise}，负载最多高出 {margin}%。";
    trial_seeds = " and noise seeds" | "，噪声种子不同";
    trial_noise(percent) = ", and an assumed noise of ±{percent}%" | "，并假定有 ±{percent}% 的噪声";
    trial_no_noise = " (the load has no noise)" | "（负载没有噪声）";
    goal_assumed(limit) = "No goal limits dropped requests, so at most {limit} is assumed." | "没有目标限制丢弃的请求，因此假定最多丢弃 {limit}。";
    backlog_assumed(limit) = "No goal limits the queue, so a backlog of at most {limit} is assumed. That is one minute of the highest load."
        | "没有目标限制队列，因此假定积压不超过 {limit}，即最高负载下一分钟的量。";
    cost_is_of_nodes = "Cost is the bill for the nodes. Fewer pods save nothing until a node is removed." | "成本按节点的账单计算。只有节点被移除，减少 Pod 才会省钱。";
    cost_is(cpu, memory) = "Cost is based on what the pods request over the run, at {cpu} a core-hour and {memory} a GiB-hour."
        | "成本按 Pod 在整次运行中的请求量计算，每核时 {cpu}，每 GiB 时 {memory}。";
    cost_is_assumed(cpu, memory) = "Cost is based on what the pods request over the run. The assumed prices are {cpu} a core-hour and {memory} a GiB-hour. Set `prices` to use your own."
        | "成本按 Pod 在整次运行中的请求量计算，假定每核时 {cpu}，每 GiB 时 {memory}。可通过 `prices` 设置自己的价格。";
    requests_not_contended = "A pod is assumed to get the CPU that it uses above its request. On a busy node it may not."
        | "这里假定 Pod 总能得到超出其请求量的 CPU。在繁忙的节点上未必如此。";

    // Results.
    change(label, from, to) = "{label} {from} → {to}" | "{label} {from} → {to}";
    listed(first, second) = "{first}, {second}" | "{first}，{second}";
    no_change = "the present settings" | "当前设置";
    cost = "Cost" | "成本";
    worst_dropped = "Worst dropped" | "最坏丢弃";
    goals = "Goals" | "目标";
    changes = "Changes" | "改动";
    now = "Now" | "当前";
    met = "✓ met" | "✓ 达成";
    missed = "✗ missed" | "✗ 未达成";
    at_most(label, limit) = "{label} at most {limit}" | "{label}不超过 {limit}";
    at_least(label, limit) = "{label} at least {limit}" | "{label}不低于 {limit}";
    goals_are(goals) = "Goals: {goals}." | "目标：{goals}。";
    tried_all(n) = "All {n} {n|candidate was|candidates were} tried." | "已尝试全部 {n} 个候选方案。";
    tried_some(n) = "{n} {n|candidate was|candidates were} tried, out of a larger grid, so a slightly cheaper one may exist."
        | "已在更大的网格中尝试了 {n} 个候选方案，因此可能还有略便宜的方案。";
    found_cheaper(percent) = "The cheapest settings that meet the goals cost {percent}% less than the present ones."
        | "达成目标的最便宜设置，成本比当前低 {percent}%。";
    found_dearer(percent) = "The present settings miss the goals. The cheapest that meet them cost {percent}% more."
        | "当前设置未达成目标。达成目标的最便宜设置，成本要高 {percent}%。";
    found_same = "The cheapest settings that meet the goals cost about the same as the present ones." | "达成目标的最便宜设置，成本与当前大致相同。";
    found_some = "These are the cheapest settings that meet the goals." | "以下是达成目标的最便宜设置。";
    found_present = "The present settings are the cheapest that meet the goals." | "当前设置已是达成目标的最便宜设置。";
    nothing_meets_goals = "No candidate meets the goals in every run." | "没有任何候选方案能在每次运行中都达成目标。";
    reaches_its_max(max) = "It reaches its maximum of {max}, so it has no room for more load than was tested."
        | "它会达到最大副本数 {max}，因此没有余地应对比试验时更高的负载。";
    advice_says(advice) = "It triggers this advice: {advice}" | "它会触发这条建议：{advice}";
    tried_under_stress = "Each answer is also tried on a rollout, a lost pod and a surge at the peak. It says so if it does worse there than today."
        | "每个答案还会在高峰时的发布、丢失 Pod 和流量突增下试运行。如果比现在更差，会明确说明。";
    tried_in_situations(names) = "Each answer meets the goals of `{names}`. Its cost is their sum." | "每个答案都达成 `{names}` 的目标，成本是各情形之和。";
    goal_in(goal, situation) = "{goal} in `{situation}`" | "{goal}（`{situation}`）";
    within_limits = "Some settings trigger advice, or leave no room under the maximum. They are listed only if no others meet the goals."
        | "有些设置会触发建议，或会用满最大副本数。只有其他设置都无法达成目标时，才会列出它们。";
    confirmed(phases) = "Each answer also meets the goals at {phases} pairs of sync and scrape phases." | "每个答案在 {phases} 种同步与采集相位的组合下也都能达成目标。";
    first_as_diff = "The first answer, as a diff (`--json` gives the full text of each):" | "第一个方案对文本的改动（`--json` 会给出每个方案的全文）：";
    cell_legend = "Each cell is the cost, then the worst dropped share. ✓ meets the goals in every run, and – cannot be used."
        | "每格依次为成本和最坏丢弃比例。✓ 表示每次运行都达成目标，– 表示无法使用。";

    // What stands in the way.
    closest_is(changes) = "The closest: {changes}." | "最接近的方案：{changes}。";
    in_its_worst_run(result) = "In its worst run: {result}." | "在它最差的一次运行中：{result}。";
    goals_conflict(label) = "Other candidates meet the goal “{label}”, but miss another. Loosen one of them."
        | "其他候选方案能达成“{label}”这个目标，却达不成别的目标。请放宽其中之一。";
    margin_in_the_way(percent) = "It meets the goals without the {percent}% load margin." | "去掉 {percent}% 的负载余量后，它能达成目标。";
    luck_in_the_way = "It meets the goals as the scenario is written, but not at other phases or seeds." | "按场景原样运行时它能达成目标，换了相位或种子就不行。";
    max_in_the_way(max, raised) = "The maximum of {max} is too low. With {raised} it meets the goals." | "最大副本数 {max} 太低，改为 {raised} 就能达成目标。";
    min_in_the_way(min, raised) = "The minimum of {min} is too low. With {raised} it meets the goals. Let the minimum vary."
        | "最小副本数 {min} 太低，改为 {raised} 就能达成目标。请允许调整最小副本数。";
    start_up_in_the_way(time) = "Start-up is too slow: a new pod takes {time} to be ready. If pods were ready at once, it would meet the goals."
        | "启动太慢：新 Pod 需要 {time} 才能就绪；如果能立即就绪，就能达成目标。";
    start_in_the_way(initial, raised) = "The run starts with too few pods: with {raised} in place of {initial} it meets the goals."
        | "模拟开始时的 Pod 太少：把 {initial} 个改为 {raised} 个就能达成目标。";

    // The largest surge, and the spread.
    surge_found(from, to, factor, pods) = "It can handle a jump from {from} to {to} requests a second ({factor}×), starting with {pods} {pods|pod|pods}."
        | "从 {pods} 个 Pod 起步，它能承受从每秒 {from} 到 {to} 个请求的突增（{factor} 倍）。";
    surge_from_nothing(to, pods) = "It can handle a jump from no load to {to} requests a second, starting with {pods} {pods|pod|pods}."
        | "从 {pods} 个 Pod 起步，它能承受从零到每秒 {to} 个请求的突增。";
    surge_none(from, pods) = "It cannot handle any surge. A steady {from} requests a second on {pods} {pods|pod|pods} already misses a goal."
        | "它承受不了任何突增：{pods} 个 Pod 在每秒 {from} 个请求的稳定负载下就已达不成目标。";
    surge_fails_at(load, result) = "At {load} a second, in the worst run: {result}." | "每秒 {load} 个请求时，最差的一次运行：{result}。";
    surge_unbounded = "No larger surge was tried. All that were tried met the goals." | "没有尝试更大的突增，已尝试的都达成了目标。";
    surge_method(at, duration) = "The surge comes at {at} of a {duration} run with no events. Only goals about serving requests count."
        | "突增发生在一次 {duration} 运行的 {at} 处，期间没有事件；只考虑与请求处理有关的目标。";
    surge_series_fixed(name) = "The series `{name}` does not follow the load, so it does not rise with the surge." | "序列 `{name}` 不跟随负载，因此不会随突增而上升。";
    spread(runs, peak, hours) = "Over {runs} runs that differ only in phases and seeds: peak replicas {peak}, pod-hours {hours}."
        | "在仅相位和种子不同的 {runs} 次运行中：副本峰值 {peak}，Pod 小时 {hours}。";
    spread_dropped(range) = "Dropped: {range}." | "丢弃请求：{range}。";
    spread_goals(passes, runs) = "The goals are met in {passes} of {runs}." | "{runs} 次中有 {passes} 次达成目标。";
    spread_goals_by_luck(passes, runs) = "The goals are met in {passes} of {runs}, so meeting them is luck." | "{runs} 次中有 {passes} 次达成目标，可见能否达成要看运气。";
}
