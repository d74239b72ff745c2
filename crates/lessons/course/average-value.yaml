apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: search}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: search}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 700m}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      containers:
        - name: app
          image: search:1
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
    ramp: {from: 1400, to: 4000, at: 2m, duration: 4m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 600
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0.5, podHours: 2}
  lesson:
    id: average-value
    title:
      en: Percent or millicores?
      zh: 百分比还是毫核？
    story:
      # figures: target, cpuRequest, maxRequestsPerPod
      en: |-
        The search service scales on an `AverageValue` of 700m, a figure from the days when its pods were bigger. Today a pod requests 500m and is full at 600 requests a second.
        Every morning it drops requests. A colleague wants to halve the CPU request, so that it scales sooner.
      zh: |-
        搜索服务按 `AverageValue` 700m 扩缩，这个数字是 Pod 规格更大时定下的。如今每个 Pod 请求 500m，每秒处理 600 个请求就满了。
        它每天早上都会丢请求。同事想把 CPU 请求减半，好让它早点扩容。
    prediction:
      question:
        en: What does halving the request do to the replica count?
        zh: 把请求减半，副本数会怎样？
      options:
        - en: It doubles.
          zh: 翻倍。
        - en: It halves.
          zh: 减半。
        - en: It stays exactly as it was.
          zh: 和原来完全一样。
      answer: 3
      explanation:
        # figures: peakReplicas, cpuRequest=250:peakReplicas
        en: "`AverageValue` compares plain usage with the target, and never reads the request. The peak is 6 pods before and 6 after."
        zh: "`AverageValue` 直接拿用量和目标比较，根本不看请求。修改前峰值是 6 个 Pod，修改后还是 6 个。"
    controls: [cpuRequest, target]
    hints:
      - en: Move the request and watch the replica chart. Then try the other slider.
        zh: 拖动请求，观察副本数图。然后再试另一个滑块。
      # figures: maxRequestsPerPod * cpuPerRequest
      - en: A full pod uses 600m. The target must be well under that.
        zh: 满载的 Pod 用量为 600m。目标必须明显低于它。
    par: {podHours: 1.7}
    solution: [{target: 500}]
    debrief:
      # figures: solved:target, droppedPercent, solved:droppedPercent
      en: |-
        With a target of 500m, dropped requests fall from 11.3% to 0.41%.
        `Utilization` is a share of the request, so resizing a pod moves the point at which it scales. `AverageValue` stays where you put it, even once the pod has changed. Review the target whenever you resize.
      zh: |-
        目标改为 500m 后，丢弃的请求从 11.3% 降到 0.41%。
        `Utilization` 是占请求的比例，调整 Pod 规格会连带改变扩容点。`AverageValue` 则一成不变，哪怕 Pod 已经变了。每次调整规格，都请重新检查目标。
