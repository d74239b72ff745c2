apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: tickets}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tickets}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tickets}
spec:
  selector: {matchLabels: {app: tickets}}
  template:
    metadata: {labels: {app: tickets}}
    spec:
      containers:
        - name: app
          image: tickets:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 12m
  initialReplicas: 4
  cluster:
    kubernetes: "1.34"
    metrics: {resolution: 60s}
  load:
    ramp: {from: 1000, to: 2600, at: 2m, duration: 10s}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {timeToRecover: 1m, podHours: 1.7}
  lesson:
    id: metric-lag
    title:
      en: Where the time goes
      zh: 时间都去哪了
    story:
      # figures: load.duration, load.from, load.to, pullTime + bootTime, syncPeriod, metricsResolution
      en: |-
        Tickets go on sale, and in 10 seconds traffic jumps from 1000 to 2600 requests a second. A new pod is ready in 25 seconds, and the HPA syncs every 15.
        On this cluster, metrics-server scrapes every 60 seconds.
      zh: |-
        门票开售，流量在 10 秒内从每秒 1000 个请求跳到 2600 个。新 Pod 25 秒就能就绪，HPA 每 15 秒同步一次。
        在这个集群里，metrics-server 每 60 秒采集一次。
    prediction:
      question:
        en: Which wait is the longest, between the jump and enough ready pods?
        zh: 从流量跳涨到有足够的 Pod 就绪，哪一段等待最长？
      options:
        - en: For the metrics to show the jump.
          zh: 等指标反映出流量上涨。
        - en: For the HPA's next sync.
          zh: 等 HPA 的下一次同步。
        - en: For the new pods to start.
          zh: 等新 Pod 启动。
      answer: 1
      explanation:
        # figures: delay, delay.metricLag
        en: Of 100 seconds, 67 pass before the metrics show the jump. CPU is an average since the last scrape, so the first sample after a jump shows only a part of it.
        zh: 总共 100 秒，其中 67 秒花在等指标上。CPU 是自上次采集以来的平均值，所以跳涨后的第一个样本只能反映其中一部分。
    controls: [metricsResolution, target]
    hints:
      - en: On the utilization chart, compare the true line with what the HPA saw.
        zh: 在利用率图上，比较真实曲线和 HPA 看到的曲线。
      - en: A lower target buys more pods, but hardly earlier ones. Try fresher metrics.
        zh: 调低目标能换来更多 Pod，却很难让它们来得更早。试试更新鲜的指标。
    par: {podHours: 1.45}
    solution: [{metricsResolution: 15}]
    debrief:
      # figures: solved:metricsResolution, delay, solved:delay
      en: |-
        Scraping every 15 seconds cuts the wait from 100 seconds to 55. It is a setting of metrics-server, which a managed cluster may not let you change.
        The HPA always reacts after the fact. For a jump that you know is coming, add the pods beforehand.
      zh: |-
        改为每 15 秒采集一次，等待从 100 秒缩短到 55 秒。这是 metrics-server 的设置，托管集群未必允许修改。
        HPA 总是事后才反应。对于能预见的流量高峰，请提前加好 Pod。
