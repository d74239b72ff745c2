apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: orders}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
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
metadata: {name: orders}
spec:
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers:
        - name: app
          image: orders:1
          resources:
            requests: {memory: 1000Mi}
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
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0.5, podHours: 2}
  lesson:
    id: requests
    title:
      en: Percent of what?
      zh: 是谁的百分比？
    story:
      # figures: target, load.from, load.to, maxRequestsPerPod
      en: |-
        The orders service has a new HPA with a target of 70% CPU. Its container sets no CPU request and no limit.
        Traffic is about to climb from 1000 to 2600 requests a second, and a pod can serve 400.
      zh: |-
        订单服务新加了一个 HPA，CPU 目标为 70%。它的容器既没有设置 CPU 请求，也没有设置限制。
        流量即将从每秒 1000 个请求涨到 2600 个，而每个 Pod 能处理 400 个。
    prediction:
      question:
        en: What does the HPA do as traffic climbs?
        zh: 流量上涨时，HPA 会怎么做？
      options:
        - en: "Nothing: it cannot work out a percentage."
          zh: 什么也不做：它算不出百分比。
        - en: It measures usage against the node's CPU.
          zh: 以节点的 CPU 为基准计算。
        - en: It goes straight to the maximum.
          zh: 直接扩到最大副本数。
      answer: 1
      explanation:
        # figures: peakReplicas, droppedPercent
        en: Utilization is usage divided by the request. With no request the metric fails, the count stays at 4, and 31% of requests are dropped.
        zh: 利用率等于用量除以请求。没有请求，指标就会失败，副本数停在 4，31% 的请求被丢弃。
    controls: [cpuRequest]
    hints:
      - en: Give it a very small request first, and see what that costs.
        zh: 先给一个很小的请求，看看代价是什么。
      # figures: maxRequestsPerPod * cpuPerRequest, target
      - en: A full pod uses 400m. Pick a request whose 70% is somewhat below that.
        zh: 满载的 Pod 用量为 400m。选一个请求值，让它的 70% 比这个数略低一些。
    par: {podHours: 1.55}
    solution: [{cpuRequest: 480}]
    debrief:
      # figures: cpuRequest=50:cpuRequest, cpuRequest=50:seen@0, cpuRequest=50:peakReplicas, solved:cpuRequest, solved:peakReplicas
      en: |-
        A token request is no cure. At 50m the pods read 500% from the start, and the HPA runs to its maximum of 30. At 480m, 7 pods do the job.
        The request is half of your scaling rule. Set it near what a busy pod really uses.
      zh: |-
        随便填个很小的请求并不能解决问题。设为 50m 时，Pod 一开始就显示 500%，HPA 会一路扩到最大值 30。设为 480m 时，7 个 Pod 就够了。
        请求是扩缩规则的一半。请让它接近繁忙 Pod 的真实用量。
