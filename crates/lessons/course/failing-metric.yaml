apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: mailer}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: mailer}
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
    - type: External
      external:
        metric: {name: queue_length}
        target: {type: AverageValue, averageValue: "100"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  selector: {matchLabels: {app: mailer}}
  template:
    metadata: {labels: {app: mailer}}
    spec:
      containers:
        - name: app
          image: mailer:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 25m
  initialReplicas: 4
  cluster: {kubernetes: "1.34"}
  load:
    points:
      - {at: 0s, value: 1200}
      - {at: 3m, value: 1200}
      - {at: 8m, value: 3200}
      - {at: 10m, value: 3200}
      - {at: 12m, value: 600}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 500
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0, finalReplicas: 3}
  lesson:
    id: failing-metric
    title:
      en: Two metrics, one broken
      zh: 两个指标，坏了一个
    story:
      # figures: load@540, load@900
      en: |-
        The mailer scales on CPU and on `queue_length`. The queue was retired last month, and its metric has returned nothing since. Nobody has noticed.
        Today a campaign takes traffic up to 3200 requests a second, and then down to 600.
      zh: |-
        邮件服务同时按 CPU 和 `queue_length` 扩缩。队列上个月已经下线，这个指标从此再也读不到，却没有人发现。
        今天的营销活动会让流量涨到每秒 3200 个请求，然后回落到 600 个。
    prediction:
      question:
        en: What does the HPA do with one metric failing?
        zh: 有一个指标失败时，HPA 会怎么做？
      options:
        - en: It stops altogether.
          zh: 完全停止工作。
        - en: It scales up, but never down.
          zh: 只扩容，不缩容。
        - en: It carries on with CPU alone.
          zh: 只按 CPU 照常工作。
      answer: 2
      explanation:
        # figures: peakReplicas
        en: The metric that asks for most wins. A broken one might have asked for more, so going up is safe and going down is not. The count reaches 10 and stays there.
        zh: 多个指标中，要求副本数最多的说了算。坏掉的指标也许本来要得更多，所以扩容是安全的，缩容则不是。副本数涨到 10 之后就不动了。
    controls: [target, scaleDown.window, removeMetric.1]
    hints:
      - en: Pick a late moment, and read why the HPA did nothing.
        zh: 选一个靠后的时刻，看看 HPA 为什么没有动作。
      - en: No slider helps while the dead metric is there. Once it is gone, the window sets the cost.
        zh: 只要失效的指标还在，哪个滑块都没用。去掉它之后，成本就取决于稳定窗口。
    par: {podHours: 1.8}
    solution: [removeMetric.1, {scaleDown.window: 60}]
    debrief:
      # figures: solved:finalReplicas, solved:podHours, podHours
      en: |-
        Without the dead metric the count returns to 2. With a shorter window too, the run costs 1.8 pod-hours instead of 3.5.
        This fault drops no requests, so only the bill shows it. Alert on an HPA's `FailedGet…Metric` events.
      zh: |-
        去掉失效的指标后，副本数回到 2。再缩短稳定窗口，整个过程只花 1.8 个 Pod 小时，而不是 3.5 个。
        这种故障不会丢请求，只会体现在账单上。请对 HPA 的 `FailedGet…Metric` 事件设置告警。
