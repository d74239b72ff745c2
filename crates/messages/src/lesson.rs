//! Goals, lessons and their grading. A diagnostic's name is its code, and is never changed.

// What is wrong with goals or a lesson.
catalog! {
    no_goals = "The Scenario has no goals. Add them under its `spec`, for example `goals:` with `podHours: 2` under it."
        | "Scenario 里没有目标。请在它的 `spec` 下添加，例如写 `goals:`，再在其下写 `podHours: 2`。";
    goal_needs_capacity(goal) = "`{goal}` cannot be checked. A pod here can serve any load, so no request is ever dropped. Set `app.maxRequestsPerPod` or a CPU limit."
        | "无法检查 `{goal}`。这里的 Pod 能处理任意大的负载，所以永远不会丢弃请求。请设置 `app.maxRequestsPerPod` 或 CPU 限制。";
    goal_needs_load(goal) = "`{goal}` cannot be checked, because hand-written pods serve no requests. Remove this goal or the `table`."
        | "无法检查 `{goal}`，因为手写的 Pod 不处理请求。请删除这个目标或 `table`。";
    no_controls = "The lesson allows no controls, so nobody can solve it. List some, for example `controls: [target, minReplicas]`."
        | "这一课没有开放任何控件，所以没人能完成。请列出一些，例如 `controls: [target, minReplicas]`。";
    unknown_control(name, remedy) = "No control is named `{name}`. {remedy}" | "没有名为 `{name}` 的控件。{remedy}";
    see_control_names = "docs/training.md lists the names." | "名称列表见 docs/training.md。";
    control_absent(name) = "This scenario has no control `{name}`. Remove it from the lesson, or add the field that it changes."
        | "这个场景里没有控件 `{name}`。请把它从课程中删除，或添加它要修改的字段。";
    several_pars = "`par` and `scoredBy` name several figures. Keep the one that ranks the solutions." | "`par` 和 `scoredBy` 里有多项指标。请只保留用于排名的那一项。";
    incident_needs_question = "An incident needs a `prediction`. Add one, with the possible causes as its options."
        | "故障排查题需要 `prediction`。请添加，并把各种可能的原因写成选项。";
    too_few_options = "A prediction needs at least two options. No option may be empty." | "预测题至少需要两个选项，而且选项不能为空。";
    not_a_text(field) = "`{field}` must be a text, or have `en` or `zh` under it. If the text has a colon, put it in quotes."
        | "`{field}` 应为文本，或在其下写 `en` 或 `zh`。如果文本里有冒号，请加上引号。";
    bad_solution_step = "This step of the solution cannot be read. Write a button's name, such as `addBehavior`, or one control with its value, such as `target: 60`."
        | "无法读取解法中的这一步。请写按钮名（如 `addBehavior`），或一个控件和它的值（如 `target: 60`）。";
    bad_solution_value(name, value) = "The solution cannot set `{name}` to `{value}`. Write a number as its slider shows it, or the name of one of its choices."
        | "解法无法把 `{name}` 设为 `{value}`。请写滑块上显示的数字，或某个选项的名称。";
    no_solution = "This challenge has no solution to show." | "这个挑战没有附带解法。";
    solution_fails = "The lesson's solution misses a goal or the `par`. Change the solution, the goals or the `par`."
        | "课程自带的解法没有达成目标或 `par`。请修改解法、目标或 `par`。";
    start_passes = "The scenario meets every goal already, so there is nothing to solve. Make a goal stricter."
        | "这个场景已经达成全部目标，没有需要解决的问题。请把某个目标定得更严格。";
    challenge_needs_title = "Give the challenge a title." | "请给挑战起个标题。";
    challenge_needs_goal = "Set at least one goal." | "请至少设置一个目标。";
    challenge_needs_control = "Allow at least one control." | "请至少开放一个控件。";
    challenge_needs_one_hpa = "A challenge can have only one HPA. Remove the others from the YAML." | "一个挑战只能有一个 HPA。请从 YAML 中删除其余的。";
    challenge_needs_first_scenario = "In a System, a challenge is about the workload of the first Scenario. Choose that one, or move this Scenario up." | "在 System 中，挑战针对的是第一个 Scenario 的工作负载。请选择那个工作负载，或把这个 Scenario 移到前面。";
    answers_not_removable = "The answers cannot be taken out of this YAML. Fix its errors, and write `lesson` without anchors or merge keys."
        | "无法从这份 YAML 中去掉答案。请修正其中的错误，并且不要在 `lesson` 里使用锚点或合并键。";
    limit_not_a_number(label, typed) = "{label}: `{typed}` is not a number. Write it without a comma, such as `0.5` or `1000`."
        | "{label}：`{typed}` 不是数字。请不要使用逗号，例如写成 `0.5` 或 `1000`。";
    number_has_comma = "Write the number without a comma, such as `0.5` or `1000`." | "数字里请不要使用逗号，例如写成 `0.5` 或 `1000`。";

    // Results.
    time_to_recover = "Time to recover" | "恢复用时";
    final_replicas = "Final replicas" | "最终副本数";
    never_recovers = "never" | "始终未恢复";
    goal_met(label, value, limit) = "✓ {label}: {value}, within the limit of {limit}" | "✓ {label}：{value}，未超过上限 {limit}";
    goal_missed(label, value, limit) = "✗ {label}: {value}, but the limit is {limit}" | "✗ {label}：{value}，而上限是 {limit}";
    in_situation(name, sentence) = "In `{name}`: {sentence}" | "在 `{name}` 中：{sentence}";
    situation_without_goals = "This situation has no `goals`, so it is not judged. Add some." | "这个情形没有 `goals`，因此不作评判。请添加目标。";
    at_worst_phase(goal, value) = "{goal} (at the worst timing; {value} as written)" | "{goal}（最差时序下的结果；按原样运行为 {value}）";
    phases_too_heavy = "At another sync or scrape timing, the run is past the limit on work. Shorten it, or pass `--single-run`."
        | "换一种同步或采集时序后，这次运行超过了工作量上限。请缩短它，或加上 `--single-run`。";
    goals_met(n) = "{n} of {n} {n|goal|goals} met." | "{n} 个目标全部达成。";
    goals_missed(missed, n, names) = "{missed} of {n} {n|goal|goals} missed: `{names}`." | "{n} 个目标中有 {missed} 个未达成：`{names}`。";

    // What an attempt changed that it may not.
    not_allowed(what) = "This lesson does not allow a change to {what}. Undo that change to pass." | "这一课不允许修改{what}。撤销这项修改后才能通过。";
    the_control(label) = "“{label}”" | "“{label}”";
    the_load = "the load" | "负载";
    the_app = "the app" | "应用本身";
    the_goals = "the goals" | "目标";
    the_version = "the Kubernetes version or its feature gates" | "Kubernetes 版本或特性开关";
    the_what_ifs = "the what-ifs" | "假设情形";
    the_cluster = "the cluster's settings" | "集群设置";
    the_events = "the events" | "事件";
    the_run = "the run's length or its first pods" | "模拟时长或初始 Pod";
    the_pods = "single pods" | "单个 Pod";
    the_hpa = "this part of the HPA" | "HPA 的这一部分";
    the_deployment = "this part of the Deployment" | "Deployment 的这一部分";
    the_rest = "the rest of the scenario" | "场景的其余部分";

    // Controls that only lessons have.
    remove_replicas = "Remove `replicas` from Git" | "从 Git 中删除 `replicas`";
    remove_metric(metric) = "Stop scaling on {metric}" | "不再按{metric}扩缩";
    all_policies(direction) = "{direction} policies" | "{direction}策略";
}
