apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: cart}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: cart}
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart}
spec:
  replicas: 4
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart}}
    spec:
      containers:
        - name: app
          image: cart:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 20m
  initialReplicas: 4
  cluster: {kubernetes: "1.34"}
  load:
    ramp: {from: 1100, to: 2400, at: 30s, duration: 3m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  events:
    - {at: 5m3s, type: Apply, replicas: 4, every: 3m}
  goals: {droppedPercent: 0.5, podHours: 2.8}
  lesson:
    id: sawtooth
    kind: Incident
    title:
      en: Errors like clockwork
      zh: 准时出现的错误
    story:
      # figures: every / 60
      en: The cart service throws a burst of errors every 3 minutes, then recovers by itself. Traffic has been level since the morning's rise, and nobody has released anything.
      zh: 购物车服务每 3 分钟就集中报一阵错，然后自行恢复。早上涨上来之后，流量一直很平稳，也没有人发布过任何东西。
    prediction:
      question:
        en: What is the cause?
        zh: 原因是什么？
      options:
        - en: The scale-down window is too short.
          zh: 缩容稳定窗口太短。
        - en: Something else keeps writing the replica count.
          zh: 有别的东西在不断改写副本数。
        - en: The pods keep crashing.
          zh: Pod 在反复崩溃。
        - en: metrics-server is down.
          zh: metrics-server 挂了。
      answer: 2
      explanation:
        # figures: applied
        en: The count keeps falling to exactly 4, yet the HPA only ever reports scaling up. A GitOps tool is putting back the `replicas` that it finds in Git.
        zh: 副本数每次都恰好掉到 4，而 HPA 报告的全是扩容。是 GitOps 工具在不断恢复 Git 里写的 `replicas`。
    controls: [minReplicas, scaleDown.window, removeReplicas]
    hints:
      - en: Look for an event in which the HPA scales down.
        zh: 找找看有没有 HPA 缩容的事件。
      - en: No setting of the HPA binds another writer.
        zh: HPA 的任何设置都管不住另一个写入方。
    par: {podHours: 2.5}
    solution: [removeReplicas]
    debrief:
      # figures: droppedPercent, solved:droppedPercent, minReplicas=8:minReplicas, minReplicas=8:droppedPercent
      en: |-
        With `replicas` out of Git, dropped requests fall from 5.5% to 0.09%. Raising the minimum to 8 would still drop 5.4%, as the HPA can only repair the count afterwards.
        A regular beat points to a timer. Give the replica count one owner.
      zh: |-
        从 Git 中删除 `replicas` 后，丢弃的请求从 5.5% 降到 0.09%。把最小副本数提高到 8 仍会丢弃 5.4%，因为 HPA 只能事后补救。
        有规律的节拍往往意味着定时器。副本数只应有一个主人。
