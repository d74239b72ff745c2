apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: billing}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: billing}
  minReplicas: 3
  maxReplicas: 15
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  selector: {matchLabels: {app: billing}}
  template:
    metadata: {labels: {app: billing}}
    spec:
      containers:
        - name: app
          image: billing:1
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
  initialReplicas: 3
  cluster: {kubernetes: "1.34"}
  load:
    ramp: {from: 900, to: 1700, at: 11m, duration: 3m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 500
    containers:
      app:
        cpu:
          idle: 0m
          perRequest: 1ms
          startup: {usage: 1500m, duration: 90s}
  events:
    - {at: 63s, type: Rollout}
  goals: {droppedPercent: 0.5, peakReplicas: 6}
  lesson:
    id: startup-spike
    title:
      en: The start-up spike
      zh: 启动期的 CPU 尖峰
    story:
      # figures: bootTime, spikeUsage, spikeDuration
      en: |-
        Billing runs on the JVM. A new pod answers its probe after 20 seconds, but burns an extra 1500m of CPU for its first 90. There is a rollout soon, and a real rise in traffic later.
        A colleague has read that `podStartupDelaySeconds` makes the HPA ignore young pods.
      zh: |-
        计费服务跑在 JVM 上。新 Pod 20 秒后就能响应探针，但在最初 90 秒里会额外消耗 1500m CPU。马上有一次发布，稍后还有一次真实的流量上涨。
        同事在文章里看到，`podStartupDelaySeconds` 能让 HPA 忽略刚启动的 Pod。
    prediction:
      question:
        en: What keeps the spike from scaling the service?
        zh: 什么能阻止尖峰触发扩容？
      options:
        - en: That field, once it is added to the HPA.
          zh: 那个字段，把它加到 HPA 里就行。
        - en: "Nothing so far: the count will run to its maximum."
          zh: 目前什么都阻止不了：副本数会冲到最大值。
        - en: The HPA always ignores a pod's CPU in its first minutes.
          zh: HPA 总会忽略 Pod 最初几分钟的 CPU。
      answer: 2
      explanation:
        # figures: initialReplicas, peakReplicas
        en: "That field has never existed: a cluster refuses it or drops it. And a pod's CPU counts as soon as it has been Ready for one metric window. Each added pod spikes too, so 3 pods become 15."
        zh: 这个字段从未存在过：集群要么拒绝它，要么丢弃它。而 Pod 只要就绪满一个指标窗口，它的 CPU 就会被计入。新加的 Pod 同样有尖峰，于是 3 个 Pod 变成了 15 个。
    controls: [probeDelay, addBehavior, scaleUp.window]
    hints:
      - en: The HPA sets aside the CPU of a starting pod that is not yet Ready.
        zh: 对于正在启动、尚未就绪的 Pod，HPA 不计它的 CPU。
      - en: Keep a pod unready until its spike is over, or add `behavior` and a scale-up window. Too much of either, and the real rise finds you late.
        zh: 让 Pod 在尖峰结束前保持未就绪，或者添加 `behavior` 并设置扩容稳定窗口。两者都不能过头，否则真实的上涨来临时会慢一拍。
    par: {podHours: 1.35}
    solution: [{probeDelay: 90}]
    debrief:
      # figures: solved:probeDelay, solved:peakReplicas, solved:droppedPercent
      en: |-
        With a probe delay of 90 seconds the rollout adds nothing, and the real rise takes the count to 5. A scale-up window helps too, but it cannot tell a spike from real load, and makes both wait.
        Both fixes delay real capacity: here 0.38% of requests are dropped. Wait as long as the spike lasts, and no longer.
      zh: |-
        探针延迟设为 90 秒后，发布不再引起扩容，真实的上涨则让副本数增加到 5。扩容稳定窗口也有帮助，但它分不清尖峰和真实负载，只能一律等待。
        两种办法都会推迟真正需要的容量：这里有 0.38% 的请求被丢弃。尖峰有多长就等多久，不要更久。
