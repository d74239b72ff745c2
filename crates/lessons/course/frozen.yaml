apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: payments}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: payments}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  selector: {matchLabels: {app: payments}}
  template:
    metadata: {labels: {app: payments}}
    spec:
      containers:
        - name: app
          image: payments:1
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
    ramp: {from: 1000, to: 2600, at: 2m, duration: 4m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    sidecars:
      - name: proxy
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
      proxy:
        cpu: {idle: 10m, perRequest: 0.05ms}
  goals: {droppedPercent: 0.5, podHours: 2}
  lesson:
    id: frozen
    kind: Incident
    title:
      en: Payments is not scaling
      zh: 支付服务不扩容
    story:
      # figures: peakReplicas
      en: "You are paged: payments is timing out under ordinary morning traffic, with the same 4 pods that it had overnight. It scaled well yesterday, and its team has changed nothing. The platform team did some work on the namespace last night."
      zh: 你收到告警：支付服务在平常的早间流量下大量超时，Pod 还是夜里的那 4 个。它昨天扩容还很正常，团队也没有做任何改动。昨晚平台团队对这个命名空间做过调整。
    prediction:
      question:
        en: What is the cause?
        zh: 原因是什么？
      options:
        - en: The HPA has reached `maxReplicas`.
          zh: HPA 已达到 `maxReplicas`。
        - en: metrics-server is down.
          zh: metrics-server 挂了。
        - en: A container in the pod has no CPU request.
          zh: Pod 中有个容器没有设置 CPU 请求。
        - en: The target is too high.
          zh: 目标设得太高。
      answer: 3
      explanation:
        en: The target reads `<unknown>`, and the `ScalingActive` condition names a missing request. A proxy was injected without one, and a single such container fails the metric for the whole HPA.
        zh: 目标一栏显示 `<unknown>`，`ScalingActive` 状况指出缺少请求。新注入的代理没有设置请求，而只要有一个这样的容器，整个 HPA 的指标就会失败。
    controls: [cpuRequest.1, target, maxReplicas]
    hints:
      - en: Read the message of the condition that is `False`.
        zh: 读一读状态为 `False` 的那条状况的消息。
      - en: Give the proxy a request. A large one would water down the average.
        zh: 给代理设置请求。设得太大会稀释平均值。
    par: {podHours: 1.55}
    solution: [{cpuRequest.1: 100}]
    debrief:
      # figures: solved:cpuRequest.1, solved:peakReplicas, droppedPercent, solved:droppedPercent
      en: |-
        With 100m for the proxy, the HPA scales to 7, and dropped requests fall from 31% to 0.32%.
        When an HPA stands still, start with `kubectl describe hpa`. Look at the running pod too: an injected container is not in the Deployment.
      zh: |-
        给代理设置 100m 后，HPA 扩到 7 个，丢弃的请求从 31% 降到 0.32%。
        HPA 不动时，先看 `kubectl describe hpa`。也要看看运行中的 Pod：注入的容器不会出现在 Deployment 里。
