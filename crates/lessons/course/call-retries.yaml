apiVersion: hpalab/v1
kind: System
spec:
  duration: 20m
  calls:
    - {from: frontend, to: search, retries: 3, timeout: 500ms}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: frontend}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: frontend}
  minReplicas: 6
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: frontend}
spec:
  selector: {matchLabels: {app: frontend}}
  template:
    metadata: {labels: {app: frontend}}
    spec:
      containers:
        - name: app
          image: frontend:1
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: 500m}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: search}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: search}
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
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: 500m}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: frontend
  initialReplicas: 6
  load:
    spike: {base: 600, peak: 1100, at: 3m, duration: 30s}
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 1ms}
        memory: {idle: 300Mi}
  goals: {droppedPercent: 10, podHours: 2.2}
  lesson:
    id: call-retries
    title:
      en: Retries between services keep a callee down
      zh: 服务间的重试让被调用方无法恢复
    story:
      # figures: callTimeout, callRetries
      en: |-
        The front end calls `search` for each request. A call times out after 500 ms, and is retried up to 3 times. A short spike overloads `search`, which has its own HPA.
        Lose as few requests as you can.
      zh: |-
        前端每处理一个请求就调用一次 `search`。调用在 500 ms 后超时，最多重试 3 次。一次短暂的尖峰让 `search` 过载，它有自己的 HPA。
        请尽量少丢请求。
    prediction:
      question:
        en: The spike ends, and the HPA of `search` adds pods. Does it recover?
        zh: 尖峰过去了，`search` 的 HPA 也加了 Pod。它会恢复吗？
      options:
        - en: Yes, when the spike ends.
          zh: 会，尖峰一过就恢复。
        - en: Yes, when the new pods are Ready.
          zh: 会，新 Pod 就绪后恢复。
        - en: No. It stays overloaded at its maximum.
          zh: 不会。它在副本数上限处持续过载。
      answer: 3
      explanation:
        # figures: callRetries + 1, droppedPercent
        en: A call that times out still costs `search` its work, and then comes again. The usual load now arrives 4 times, which is more than its maximum can serve. In total, 85% of requests fail.
        zh: 超时的调用照样消耗 `search` 的算力，之后还会再来。平时的负载现在会到达 4 次，超过了它在上限时的处理能力。总共有 85% 的请求失败。
    controls: [callRetries]
    hints:
      - en: On the map, compare the rate at `search` with that at the front end, after the spike.
        zh: 在拓扑图上，比较尖峰之后 `search` 和前端的请求速率。
      - en: Each retry is more load. Try fewer.
        zh: 每次重试都是额外的负载。试试减少重试次数。
    par: {droppedPercent: 5.3}
    solution: [{callRetries: 0}]
    debrief:
      # figures: solved:droppedPercent, callRetries=1:droppedPercent
      en: |-
        Without retries, the overload ends with the spike, and 5.2% of requests fail. With one retry it is 8.7%.
        Retries help against a single lost call, and do harm in an overload. Retry at one layer only, and give it a retry budget or a circuit breaker.
      zh: |-
        不重试时，过载随尖峰一起结束，5.2% 的请求失败。重试一次时是 8.7%。
        重试能弥补偶尔丢失的调用，在过载时却有害。请只在一层重试，并为它设置重试预算或熔断器。
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: search
  initialReplicas: 4
  app:
    bootTime: 45s
    responseTime: 20ms
    containers:
      app:
        cpu: {idle: 10m, perRequest: 2ms}
        memory: {idle: 300Mi}
