apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: login}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: login}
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
metadata: {name: login}
spec:
  selector: {matchLabels: {app: login}}
  template:
    metadata: {labels: {app: login}}
    spec:
      containers:
        - name: app
          image: login:1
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
    ramp: {from: 1100, to: 2200, at: 2m, duration: 10s}
  app:
    pullTime: 5s
    bootTime: 45s
    maxRequestsPerPod: 400
    unreadyAbove: 120%
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0.5, podHours: 1.8}
  lesson:
    id: cascade
    kind: Incident
    title:
      en: The vanishing pods
      zh: 消失的 Pod
    story:
      en: "The working day starts, and logins double within seconds. The service does not just slow down: for moments it answers nobody at all. No pod was deleted or restarted, and by the time you look, all is well."
      zh: 上班时间一到，登录量在几秒内翻了一倍。服务不只是变慢：有些时刻它完全没有响应。没有 Pod 被删除或重启，等你去看时，一切又都正常了。
    prediction:
      question:
        en: What is the cause?
        zh: 原因是什么？
      options:
        - en: Something else keeps writing the replica count.
          zh: 有别的东西在不断改写副本数。
        - en: The HPA has reached `maxReplicas`.
          zh: HPA 已达到 `maxReplicas`。
        - en: A scale-up policy is too slow.
          zh: 扩容策略太慢。
        - en: Overloaded pods fail their readiness probes.
          zh: 过载的 Pod 通不过就绪探测。
      answer: 4
      explanation:
        # figures: initialReplicas, fewestReady
        en: The desired count never falls, but ready pods drop from 4 to 0. A pod that is too busy to answer its probe is taken out of service, just when it is needed most.
        zh: 期望副本数从未下降，就绪的 Pod 却从 4 个掉到 0 个。忙得无法响应探针的 Pod 会被摘除，而这恰恰是最需要它的时候。
    controls: [minReplicas, maxReplicas, target]
    hints:
      - en: Compare the desired and the ready line on the replica chart.
        zh: 在副本数图上比较期望和就绪两条线。
      # figures: load.to, maxRequestsPerPod
      - en: New pods cannot arrive in time. Have enough for 2200 requests a second beforehand, at 400 each.
        zh: 新 Pod 来不及赶到。请提前备好足以应对每秒 2200 个请求的 Pod，每个能处理 400 个。
    par: {podHours: 1.5}
    solution: [{minReplicas: 6}]
    debrief:
      # figures: solved:minReplicas, solved:podHours, podHours
      en: |-
        With a minimum of 6, no pod is overloaded and nothing is dropped. It costs 1.5 pod-hours instead of 1.42.
        The lasting cure is in the app: turn excess requests away quickly, and answer the probe even when busy.
      zh: |-
        最小副本数设为 6 后，没有 Pod 过载，也没有请求被丢弃。成本是 1.5 个 Pod 小时，而不是 1.42 个。
        治本的办法在应用里：尽快拒绝多余的请求，并且再忙也要响应探针。
