apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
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
metadata: {name: shop}
spec:
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      containers:
        - name: app
          image: shop:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 10m
  initialReplicas: 4
  cluster: {kubernetes: "1.34"}
  load:
    points:
      - {at: 0s, value: 1520}
      - {at: 5m, value: 1520}
      - {at: 5m5s, value: 1750}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0, podHours: 1}
  lesson:
    id: formula
    title:
      en: The formula and its blind spot
      zh: 公式与它的盲区
    story:
      # figures: initialReplicas, seen@0, target, lastSteady / 60
      en: |-
        The shop runs 4 pods at 76% CPU, and its HPA aims for 70%. A newsletter goes out in 5 minutes and will bring a little more traffic.
        Get through it without dropping a request, and without paying for pods that you do not need.
      zh: |-
        商城有 4 个 Pod，CPU 利用率为 76%，HPA 的目标是 70%。5 分钟后会发出一封促销邮件，流量会略有上升。
        请在不丢请求的前提下撑过去，也别为用不上的 Pod 付钱。
    prediction:
      question:
        en: What does the HPA do before the newsletter?
        zh: 邮件发出之前，HPA 会怎么做？
      options:
        - en: It adds a pod at once, since usage is over the target.
          zh: 立刻加一个 Pod，因为用量超过了目标。
        - en: Nothing.
          zh: 什么也不做。
        - en: It adds a pod after a few minutes over the target.
          zh: 超过目标几分钟后再加一个 Pod。
      answer: 2
      explanation:
        # figures: seen@0, target, seen@0 / target, tolerance
        en: 76 ÷ 70 is 1.09. That is inside the tolerance of 10%, so the HPA holds still, however long it lasts.
        zh: 76 ÷ 70 约为 1.09，落在 10% 的容差之内，所以无论持续多久，HPA 都不会动。
    controls: [target, maxReplicas]
    hints:
      - en: The maximum is not what holds it back. Look at the band around the target.
        zh: 限制它的不是最大副本数。看看目标线周围的容差带。
      - en: Lower the target one step at a time, until usage is just outside the band.
        zh: 一点一点调低目标，直到用量刚好落在容差带之外。
    par: {podHours: 0.84}
    solution: [{target: 69}]
    debrief:
      # figures: solved:target, initialReplicas, seen@0, solved:target, initialReplicas * seen@0 / solved:target, solved:replicas@0
      en: |-
        The HPA multiplies the pods by usage over target, and rounds up. At a target of 69% that is 4 × 76 ÷ 69 = 4.4, which makes 5 pods.
        So a target is really a band. Make sure that your pods are still comfortable at its top.
      zh: |-
        HPA 用 Pod 数乘以用量与目标之比，再向上取整。目标为 69% 时，4 × 76 ÷ 69 = 4.4，于是得到 5 个 Pod。
        所以目标其实是一个区间。请确认 Pod 在区间上沿时仍有余力。
