//! The sentences of a review.

hpalab_messages::catalog! {
    too_heavy = "A run is too large to finish. Make the Scenario shorter, or lower its load." | "有一次运行规模过大，无法完成。请缩短 Scenario，或降低负载。";
    no_scenario = "There is no Scenario in these files. Add one, or leave `--scenario` out." | "这些文件中没有 Scenario。请添加一个，或去掉 `--scenario`。";
    gets_worse(movement) = "It gets worse: {movement}." | "变差了：{movement}。";
    title = "Autoscaling review" | "自动扩缩容评审";
    nothing_differs = "No workload's scaling differs." | "没有工作负载的扩缩容发生变化。";
    count(n, regressed) = "The scaling of {n} {n|workload|workloads} differs. With a regression: {regressed}." | "{n} 个工作负载的扩缩容有变化，其中 {regressed} 个出现退化。";
    added(name) = "{name} (added)" | "{name}（新增）";
    removed(name) = "{name} (removed)" | "{name}（已删除）";
    no_regression = "No regression." | "没有退化。";
    regressions(n) = "{n} {n|regression|regressions}:" | "{n} 项退化：";
    made_up = "The traffic is made up, so only the manifests are judged. Add a Scenario to see cost and risk."
        | "流量是虚构的，因此只评判了清单本身。添加 Scenario 后可以看到成本和风险。";
    cost_moves(before, after, change) = "The cost goes from {before} to {after} ({change})." | "成本从 {before} 变为 {after}（{change}）。";
    object = "Object" | "对象";
    field = "Field" | "字段";
    before = "Before" | "修改前";
    after = "After" | "修改后";
    situation = "Situation" | "情形";
    cost = "Cost" | "成本";
    dropped = "Dropped" | "丢弃";
    over_request = "CPU above request" | "超出请求值的 CPU";
    peak_replicas = "Peak replicas" | "副本数峰值";
    goals = "Goals met" | "达成的目标";
    pace_before(pace) = "Before: {pace}" | "修改前：{pace}";
    pace_after(pace) = "After: {pace}" | "修改后：{pace}";
    open = "Open the comparison in HPA Lab" | "在 HPA Lab 中查看对比";
    link_too_long = "The link to the comparison is too long for this page. `--json` has it." | "对比链接太长，无法放进本页。可以从 `--json` 的输出中取得。";
    method = "Both versions were simulated on the same traffic. Risk and goals are at the worst timing of syncs and scrapes. The cost is for the nodes where the Scenario has them, and otherwise for what the pods request."
        | "两个版本在相同的流量下模拟。风险和目标取同步与采集时机最不利时的值。Scenario 描述了节点时，成本按节点计算，否则按 Pod 的请求值计算。";
}
