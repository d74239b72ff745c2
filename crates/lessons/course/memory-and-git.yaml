apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: catalog}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: catalog}
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
    - type: Resource
      resource:
        name: memory
        target: {type: Utilization, averageUtilization: 75}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog}
spec:
  replicas: 2
  selector: {matchLabels: {app: catalog}}
  template:
    metadata: {labels: {app: catalog}}
    spec:
      containers:
        - name: app
          image: catalog:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 30m
  initialReplicas: 2
  cluster: {kubernetes: "1.34"}
  load:
    points:
      - {at: 0s, value: 600}
      - {at: 2m, value: 600}
      - {at: 9m, value: 2800}
      - {at: 15m, value: 2800}
      - {at: 17m, value: 600}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 500
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
        memory: {idle: 700Mi}
  events:
    - {at: 11m3s, type: Apply, replicas: 2}
  goals: {droppedPercent: 0.1, finalReplicas: 2}
  lesson:
    id: memory-and-git
    title:
      en: Memory, and replicas in Git
      zh: 内存，以及 Git 里的 replicas
    story:
      # figures: memoryIdle, seen1@0, target.1, applied
      en: |-
        The catalog scales on CPU and on memory. Each pod keeps a cache of 700Mi, busy or not, which is 70% against a target of 75%.
        Its Deployment in Git still says `replicas: 2`, and someone will merge a small change at the height of the rush.
      zh: |-
        商品目录服务同时按 CPU 和内存扩缩。无论忙闲，每个 Pod 都持有 700Mi 缓存，利用率为 70%，目标是 75%。
        Git 里的 Deployment 仍写着 `replicas: 2`，而有人会在高峰期合并一个小改动。
    prediction:
      question:
        en: What happens to the replica count?
        zh: 副本数会怎样变化？
      options:
        - en: It follows the traffic up, and down again.
          zh: 随流量上升，再随流量回落。
        - en: It collapses at the merge, recovers, and then never comes down.
          zh: 合并时骤降，随后恢复，之后再也不回落。
        - en: It stays at the number in Git.
          zh: 一直保持 Git 里的数字。
      answer: 2
      explanation:
        # figures: replicas@660, replicas@664, finalReplicas
        en: Applying the manifest writes its count, and 8 pods become 2. After the rush, memory per pod is what it always was, so that metric asks to keep all 8.
        zh: 应用清单时会写入其中的副本数，8 个 Pod 变成 2 个。高峰过后，每个 Pod 的内存一如既往，于是内存指标要求 8 个全部保留。
    controls: [target.1, removeMetric.1, removeReplicas]
    hints:
      - en: There are two faults. For the dip, ask who else writes the count.
        zh: 这里有两个问题。对于骤降，想想还有谁在写副本数。
      - en: A higher memory target only slows the problem down. Does memory say anything about this app's load?
        zh: 调高内存目标只能缓解问题。对这个应用来说，内存能反映负载吗？
    par: {podHours: 2.55}
    solution: [removeMetric.1, removeReplicas]
    debrief:
      # figures: droppedPercent, solved:droppedPercent, solved:finalReplicas
      en: |-
        With both gone, dropped requests fall from 3.2% to 0.01%, and the count returns to 2. Scale only on what falls when pods are added.
        On a real cluster, the apply that removes `replicas` can itself reset the count once. Take the field out of the last-applied annotation first, with `kubectl apply edit-last-applied`.
      zh: |-
        两者都去掉后，丢弃的请求从 3.2% 降到 0.01%，副本数回到 2。只有增加 Pod 后会下降的指标，才适合用来扩缩。
        在真实集群中，删除 `replicas` 的那次 apply 本身也可能把副本数重置一次。请先用 `kubectl apply edit-last-applied` 把这个字段从 last-applied 注解中去掉。
