//! Nodes that Karpenter launches and removes.

catalog! {
    beside_autoscaler = "Karpenter takes the place of the Cluster Autoscaler, so a pool beside it must be fixed. Give it a `count`." | "Karpenter 取代了 Cluster Autoscaler，所以与它并存的节点池必须是固定的。请给它写上 `count`。";
    no_instance_type(name) = "No instance type meets the requirements of the NodePool `{name}`. List yours under `nodes.karpenter.instanceTypes`." | "没有实例类型满足 NodePool `{name}` 的要求。请在 `nodes.karpenter.instanceTypes` 下列出你的实例类型。";
    unknown_label(label, likely) = "No node has the label `{label}`, and the lab skips this requirement. Did you mean `{likely}`?" | "节点没有 `{label}` 这个标签，这条要求已被跳过。是不是想写 `{likely}`？";
    not_tolerated = "Every NodePool has a taint that the pod does not tolerate, so it stays Pending. Add the toleration to the pod template." | "每个 NodePool 都带有该 Pod 不能容忍的污点，所以它会一直 Pending。请在 Pod 模板中添加相应的容忍。";
    pod_too_large = "The pod fits on no instance type that Karpenter may launch for it. Lower its requests, or allow larger types." | "该 Pod 放不进 Karpenter 可为它启动的任何实例类型。请调低请求值，或允许更大的类型。";
    default_node_pool = "There is no NodePool in the text, so Karpenter runs one with its defaults and no limits." | "文本中没有 NodePool，所以 Karpenter 使用一个取默认值、没有上限的 NodePool。";
    built_in_types = "Instance types are like AWS's c6i, m6i, r6i and t3, at assumed on-demand prices. `nodes.karpenter.instanceTypes` takes your own." | "实例类型参照 AWS 的 c6i、m6i、r6i 和 t3，按需价格为假定值。可以用 `nodes.karpenter.instanceTypes` 写上你自己的。";
    modelled = "Karpenter and the kubelet's evictions follow their source, and are not checked against recordings. Spot, zones, drift and expiry play no part." | "Karpenter 和 kubelet 的驱逐依照各自的源码模拟，没有用录制数据核对。Spot、可用区、漂移和过期都不参与模拟。";
    field_not_simulated(name, field) = "`{field}` of the NodePool `{name}` plays no part." | "NodePool `{name}` 的 `{field}` 不起作用。";
    node_pool_unused = "The NodePool plays no part. To run it, add `karpenter` under `nodes` in the Scenario." | "NodePool 没有参与模拟。要运行它，请在 Scenario 的 `nodes` 下添加 `karpenter`。";

    launched(node) = "Karpenter launched {node}." | "Karpenter 启动了 {node}。";
    removes_empty(node) = "Karpenter removes {node}, which is empty." | "Karpenter 移除空节点 {node}。";
    removes(node) = "Karpenter removes {node}: its pods fit on the other nodes." | "Karpenter 移除 {node}：它的 Pod 可以放到其他节点上。";
    replaces(node, new) = "Karpenter replaces {node} with {new}, which costs less." | "Karpenter 用更便宜的 {new} 替换 {node}。";
    limits(name) = "the limits of the NodePool `{name}`" | "NodePool `{name}` 的上限";
    consolidation = "Karpenter's consolidation" | "Karpenter 的整合";

    launch_time = "Time to launch a node" | "启动节点的时间";
    launch_time_help = "From Karpenter's launch until the node is Ready." | "从 Karpenter 启动节点到节点 Ready 的时间。";
    consolidate_after = "Consolidate after" | "整合前等待";
    consolidate_after_help = "How long after a pod last came or went Karpenter may remove or replace the node." | "最近一次有 Pod 加入或离开之后多久，Karpenter 可以移除或替换该节点。";
    about = "Nodes come from Karpenter, by the NodePools in the text." | "节点由 Karpenter 按文本中的 NodePool 提供。";
    about_types = "The machines that it may launch, in place of the built-in ones." | "它可以启动的机型，取代内置的机型。";
    about_allocatable = "What pods can request of one such node." | "一个这种节点上可供 Pod 请求的量。";
    about_price = "For one node and an hour." | "一个节点一小时的价格。";
    about_limits = "The most CPU and memory that all its nodes may have." | "它的所有节点合计最多可以有多少 CPU 和内存。";
    about_disruption = "When nodes may be removed or replaced." | "节点何时可以被移除或替换。";
    about_policy = "Whether only empty nodes go, or also those whose pods would cost less elsewhere." | "只移除空节点，还是也移除其 Pod 放到别处更便宜的节点。";
    about_weight = "NodePools with more weight are tried first." | "权重高的 NodePool 先被尝试。";
    about_template = "What its nodes are like." | "它的节点是什么样的。";
    about_node_class = "The cloud's own settings for the machines. They play no part here." | "云平台对机器的专有设置，在这里不起作用。";
    about_requirements = "Those on the instance's type, family, category, size, CPU and memory narrow the choice of machines." | "其中关于实例的类型、系列、类别、规格、CPU 和内存的条件会缩小机型的选择范围。";
}
