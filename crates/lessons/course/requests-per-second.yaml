apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Pods
      pods:
        metric: {name: requests_per_second}
        target: {type: AverageValue, averageValue: "150"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: app
          image: api:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 15m
  initialReplicas: 4
  cluster: {kubernetes: "1.34"}
  load:
    ramp: {from: 500, to: 1500, at: 2m, duration: 5m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 180
    podMetrics:
      requests_per_second: {window: 5m}
    containers:
      app:
        cpu: {idle: 10m, perRequest: 0.2ms}
  goals: {droppedPercent: 0.1, podHours: 2.6}
  lesson:
    id: requests-per-second
    title:
      en: Scaling on requests per second
      zh: 按每秒请求数扩缩
    story:
      # figures: maxRequestsPerPod, target, rateWindow / 60, load.from, load.to
      en: |-
        The API mostly waits for its database, so CPU says little. A load test found that a pod is full at 180 requests a second, and the HPA aims for 150.
        The metric is a Prometheus `rate()` over 5 minutes. Traffic is about to climb from 500 to 1500.
      zh: |-
        这个 API 大部分时间在等数据库，CPU 说明不了问题。压测表明每个 Pod 每秒处理 180 个请求就满了，HPA 的目标是 150。
        指标来自 Prometheus 的 `rate()`，窗口为 5 分钟。流量即将从 500 涨到 1500。
    prediction:
      question:
        en: The target is below what a pod can serve. Is that enough?
        zh: 目标低于 Pod 的处理能力。这样就够了吗？
      options:
        - en: "No: the metric trails the traffic, and the pods come late."
          zh: 不够：指标落后于流量，Pod 来得太晚。
        - en: "Yes: a request count has no lag."
          zh: 够了：请求数没有延迟。
        - en: "No: the HPA overshoots to its maximum."
          zh: 不够：HPA 会冲到最大副本数。
      answer: 1
      explanation:
        # figures: finalReplicas, droppedPercent
        en: A rate is an average over its window, so it shows the past. The HPA finds the right count of 10 in the end, after dropping 9.5% of requests.
        zh: 速率是窗口内的平均值，反映的是过去。HPA 最终找到了正确的副本数 10，但在此之前已丢弃了 9.5% 的请求。
    controls: [target, rateWindow]
    hints:
      - en: Shorten the window, and watch the HPA's line close in on the true one.
        zh: 缩短窗口，看 HPA 看到的曲线如何贴近真实曲线。
      - en: The room above the target must cover the tolerance, and the growth while a pod starts.
        zh: 目标之上的余量，要能覆盖容差，以及 Pod 启动期间的流量增长。
    par: {podHours: 2.3}
    solution: [{rateWindow: 60}, {target: 130}]
    debrief:
      # figures: solved:rateWindow, solved:target, solved:droppedPercent
      en: |-
        A window of 60 seconds and a target of 130 drop 0.07%.
        Requests per second are easy to reason about, but the query is part of your autoscaler. Keep its window short, though a few scrapes long, and repeat the load test when the code changes.
      zh: |-
        窗口设为 60 秒、目标设为 130，只丢弃 0.07%。
        每秒请求数很直观，但查询语句也是扩缩系统的一部分。窗口要短，同时要能容纳几次采集；代码变化后，请重新压测。
