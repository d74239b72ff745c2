//! The Tune pane, and the curves on the sliders.

catalog! {
    tune = "Tune" | "调优";
    cheapest = "Cheapest" | "最省方案";
    heat_map = "Heat map" | "热力图";
    surge = "Surge" | "突增";
    event = "Event" | "活动";
    luck = "Luck" | "运气成分";
    needs_a_run = "This needs a scenario that runs without errors." | "需要一个能正常运行、没有错误的场景。";
    worker_failed = "The work stopped in the background. Try a shorter run, or reload the page." | "后台计算中断了。请缩短模拟时长，或重新加载页面。";
    progress = "Progress" | "进度";
    cancel = "Cancel" | "取消";

    limit(label) = "Goal: {label}" | "目标：{label}";
    limit_in(label, unit) = "Goal: {label} ({unit})" | "目标：{label}（{unit}）";
    no_limit = "none" | "不限";
    assumed(limit) = "{limit}, assumed" | "假定为 {limit}";
    more_goals = "More goals" | "更多目标";
    more_goals_and_trial = "More goals, and the worst case" | "更多目标与最坏情况";
    runs = "Runs of each" | "每个方案的运行次数";
    margin = "Load margin (%)" | "负载余量（%）";
    noise = "Noise, if none (%)" | "无噪声时假定（%）";

    what_may_vary = "What may change" | "允许调整的设置";
    find_cheapest = "Find the cheapest settings" | "寻找最便宜的设置";
    out_of_date = "The scenario or the question has changed since the last search." | "上次搜索之后，场景或问题已经改变。";
    stopped(n) = "Stopped after {n} {n|candidate|candidates}. This is the best so far." | "已在尝试 {n} 个候选方案后停止。以下是目前最好的结果。";
    scatter_help = "Cost against the worst dropped share. The arrow keys go through the best trade-offs. A table of them follows."
        | "成本与最坏丢弃比例的关系图。方向键可逐个查看最佳权衡，图后附有对应的表格。";
    best_trade_off = "Best trade-off" | "最佳权衡";
    meets_goals = "Meets the goals" | "达成目标";
    misses_goals = "Misses" | "未达成";
    cut_short = "Ruled out early; may drop more" | "提前淘汰，实际可能丢弃更多";
    the_goal = "Goal" | "目标";
    answers = "The cheapest that meet the goals" | "达成目标的最便宜方案";
    trade_offs_table = "The best trade-offs, as a table" | "最佳权衡（表格）";
    preview = "Preview" | "预览";
    preview_number(n) = "Preview {n}" | "预览第 {n} 个";
    preview_of(changes) = "Preview: {changes}" | "预览：{changes}";
    candidate = "Candidate" | "候选方案";
    its_worst = "Its worst case" | "其最坏情况";
    goal_at_worst(goal, value) = "{goal}: {value} at worst" | "{goal}：最坏为 {value}";

    rows = "Rows" | "行";
    columns = "Columns" | "列";
    cell(values, cost, dropped, outcome) = "{values}: cost {cost}, worst dropped {dropped}, {outcome}" | "{values}：成本 {cost}，最坏丢弃 {dropped}，{outcome}";
    heat_legend = "Each cell shows the cost, and under it the share dropped in the worst case. The worst case includes the load margin. A stronger color means more is dropped. ✓ meets the goals, and ★ is the cheapest that does. The dashed cell has the present settings. Pick a cell to preview it."
        | "每格上行为成本，下行为最坏情况（含负载余量）下的丢弃比例；颜色越重，丢弃越多。✓ 表示达成目标，★ 是其中最便宜的，虚线框是当前设置。选择一格即可预览。";

    how_big_a_surge = "How big a surge can this take?" | "它能承受多大的突增？";
    surge_from = "From (requests a second)" | "起点（每秒请求数）";
    first_load = "the first load" | "初始负载";
    show_surge = "Show this surge on the charts" | "在图表上显示这次突增";
    surge_shown = "The surge has replaced the load and the events. Undo brings them back." | "这次突增已替换原来的负载和事件。撤销即可恢复。";

    is_it_luck = "Is this outcome luck?" | "这个结果是运气吗？";
    luck_help = "You cannot choose when the HPA syncs, when metrics are scraped, or the random noise. The band on the charts shows the range of several runs that differ only in these."
        | "HPA 何时同步、指标何时采集、噪声如何分布，都是你无法控制的。图表上的色带覆盖了一组仅在这些方面不同的运行。";
    keep_the_band = "Keep the band on the charts" | "在图表上保留色带";
    band_low = "Spread from" | "波动下限";
    band_high = "to" | "上限";
    band_table = "The band, as a table" | "色带（表格）";
    from_time = "From" | "起始时刻";

    if_moved = "If moved:" | "若调整：";
    curves_help = "The curve over a slider shows the result at each position, if only that slider moves. Each curve has its own scale, from its lowest to its highest value."
        | "滑块上方的曲线表示只把该滑块移到那里时的运行结果。每条曲线的纵轴各自独立，范围是它的最低值到最高值。";
}
