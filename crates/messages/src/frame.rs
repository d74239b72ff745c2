//! The page's frame: the header, the welcome, the sliders' panel and the manual.

catalog! {
    menu = "Menu" | "菜单";
    manual = "Manual" | "手册";
    read_about(topic) = "Manual: {topic}" | "手册：{topic}";
    topic_start = "First steps" | "入门";
    topic_paste = "Paste your HPA" | "粘贴你的 HPA";
    topic_reading = "Read the result" | "看懂结果";
    topic_fixing = "Fix a problem" | "解决问题";
    topic_traffic = "Use real traffic" | "使用真实流量";
    topic_settings = "Find better settings" | "找到更好的设置";
    topic_sharing = "Compare, share and apply" | "对比、分享与应用";
    topic_workshop = "Run a workshop" | "举办培训";
    manual_missing = "The manual could not be loaded. Check your connection, and open it again." | "手册加载失败。请检查网络后重新打开。";
    about_rule = "About this rule" | "关于这条规则";
    pin_help = "Keep this run, so that each later change is drawn beside it" | "保留本次运行，之后的每次修改都会与它对比显示";

    welcome = "See what the Kubernetes autoscaler will do, and why." | "看看 Kubernetes 自动扩缩器会怎么做，以及为什么。";
    start_sliding = "Drag a slider" | "拖动滑块";
    start_pasting = "Paste your HPA" | "粘贴你的 HPA";
    get_command = "Get the kubectl command" | "获取 kubectl 命令";
    start_learning = "Take a lesson" | "开始学习";
    now_paste = "Paste now, to replace the selected text. Manifests and the output of `kubectl describe hpa` both work. Nothing leaves this page."
        | "现在粘贴，即可替换选中的文本。清单和 `kubectl describe hpa` 的输出都可以。内容不会离开本页面。";

    both = "Both" | "并排";
    find_setting = "Find a setting" | "查找设置";
    still_loading = "The sliders work. Reasons, advice and tools are still loading…" | "滑块已可使用。原因、建议和工具仍在加载…";
    all_settings = "All settings" | "全部设置";
    no_setting(query) = "No setting here matches “{query}”. Try a word such as probe, node or cost, or edit the YAML."
        | "这里没有与“{query}”匹配的设置。可以试试“探针”“节点”“成本”等词，或直接编辑 YAML。";

    other_steps(n) = "{n} other {n|step|steps} did not change the count" | "其余 {n} 个步骤没有改变副本数";
    no_prices = "This scenario has no prices yet. Add them to see what it costs, and to compare an HPA, KEDA and a fixed count."
        | "这个场景还没有价格。添加价格后即可查看成本，并对比 HPA、KEDA 和固定副本数。";
    add_prices = "Add example prices" | "添加示例价格";

    gallery_hint = "Choose what you see in your cluster. Each picture shows replicas (the line), traffic (grey) and dropped requests (red)."
        | "请选择你在集群中看到的现象。每张图显示副本数（折线）、流量（灰色）和丢弃的请求（红色）。";
    all_symptoms = "All" | "全部";
}
