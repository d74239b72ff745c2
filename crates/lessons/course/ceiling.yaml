apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: video}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: video}
  minReplicas: 4
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: video}
spec:
  selector: {matchLabels: {app: video}}
  template:
    metadata: {labels: {app: video}}
    spec:
      containers:
        - name: app
          image: video:1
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
    ramp: {from: 1100, to: 4400, at: 1m, duration: 8m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0.1, podHours: 2.8}
  lesson:
    id: ceiling
    kind: Incident
    title:
      en: It scaled, and then it stopped
      zh: 扩着扩着就停了
    story:
      en: The video service has its biggest audience yet. It scaled smoothly for the first few minutes. Now errors are climbing, though every pod is Ready and none has restarted.
      zh: 视频服务迎来了有史以来最多的观众。最初几分钟扩容很顺利。现在错误越来越多，可每个 Pod 都已就绪，也没有发生过重启。
    prediction:
      question:
        en: What is the cause?
        zh: 原因是什么？
      options:
        - en: The HPA has reached `maxReplicas`.
          zh: HPA 已达到 `maxReplicas`。
        - en: A scale-up policy is too slow.
          zh: 扩容策略太慢。
        - en: A CPU limit hides the load.
          zh: CPU 限制掩盖了负载。
        - en: metrics-server is down.
          zh: metrics-server 挂了。
      answer: 1
      explanation:
        # figures: seen@840, target, maxReplicas
        en: "`ScalingLimited` is `True`, with the reason `TooManyReplicas`. The HPA reads 110% against a target of 60%, but may not go beyond 8 pods."
        zh: "`ScalingLimited` 为 `True`，原因是 `TooManyReplicas`。HPA 读到的是 110%，目标是 60%，但它不能超过 8 个 Pod。"
    controls: [target, maxReplicas, probeDelay]
    hints:
      - en: Compare `REPLICAS` with `MAXPODS`.
        zh: 比较一下 `REPLICAS` 和 `MAXPODS`。
      # figures: load.to, maxRequestsPerPod
      - en: Traffic peaks at 4400 requests a second, and a pod serves 400.
        zh: 流量峰值为每秒 4400 个请求，每个 Pod 能处理 400 个。
    par: {podHours: 2.4}
    solution: [{maxReplicas: 12}]
    debrief:
      # figures: solved:maxReplicas, droppedPercent, solved:droppedPercent, maxReplicas=30:peakReplicas
      en: |-
        A maximum of 12 cuts dropped requests from 18% to 0.04%. Given room, the HPA would take 15 pods and keep its usual headroom.
        Set the maximum by what your database and budget can bear, and alert when the HPA stays at it.
      zh: |-
        最大副本数改为 12，丢弃的请求就从 18% 降到 0.04%。如果不加约束，HPA 会用到 15 个 Pod，以保持平时的余量。
        请按数据库和预算的承受能力来设置最大值，并在 HPA 持续停在最大值时告警。
