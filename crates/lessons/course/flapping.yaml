apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: feed}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: feed}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 0
      policies:
        - {type: Percent, value: 100, periodSeconds: 15}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: feed}
spec:
  selector: {matchLabels: {app: feed}}
  template:
    metadata: {labels: {app: feed}}
    spec:
      containers:
        - name: app
          image: feed:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 25m
  initialReplicas: 3
  cluster: {kubernetes: "1.34"}
  load:
    points:
      - {at: 0s, value: 800}
      - {at: 1m, value: 800}
      - {at: 1m30s, value: 1900}
      - {at: 3m, value: 1900}
      - {at: 3m30s, value: 800}
      - {at: 5m, value: 800}
      - {at: 5m30s, value: 1900}
      - {at: 7m, value: 1900}
      - {at: 7m30s, value: 800}
      - {at: 9m, value: 800}
      - {at: 9m30s, value: 1900}
      - {at: 11m, value: 1900}
      - {at: 11m30s, value: 800}
      - {at: 13m, value: 800}
      - {at: 13m30s, value: 1900}
      - {at: 15m, value: 1900}
      - {at: 15m30s, value: 800}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 1.5, finalReplicas: 3, scaleEvents: 6}
  lesson:
    id: flapping
    title:
      en: Up, down, up, down
      zh: 上上下下
    story:
      # figures: load@120, load@0, scaleDown.window
      en: |-
        The feed is busy in waves, as notifications go out: 1900 requests a second, then 800, and back again. To save money, someone set the scale-down window to 0.
        Calm it down, but give the pods back once the waves are over.
      zh: |-
        信息流随着推送一阵一阵地繁忙：每秒 1900 个请求，回落到 800 个，然后再来一轮。为了省钱，有人把缩容稳定窗口设成了 0。
        请让它平稳下来，但在高峰全部过去后要把 Pod 还回去。
    prediction:
      question:
        en: What does it cost to have no window?
        zh: 没有稳定窗口，代价是什么？
      options:
        - en: Requests are dropped at the start of every wave.
          zh: 每一波开始时都会丢请求。
        - en: Requests are dropped in the first wave only.
          zh: 只有第一波会丢请求。
        - en: Only a noisy event log.
          zh: 只是事件日志吵一点。
      answer: 1
      explanation:
        # figures: scaleEvents, droppedPercent
        en: The pods are removed just before they are needed again. There are 16 scale events, and 5.6% of requests are dropped.
        zh: Pod 总是在即将再次用到之前被删掉。一共扩缩了 16 次，5.6% 的请求被丢弃。
    controls: [scaleDown.window, scaleDown.policyValue, scaleDown.policyPeriod]
    hints:
      - en: The window holds the highest recommendation of its period. How long is a lull?
        zh: 稳定窗口会保持这段时间内最高的建议值。两波之间的低谷有多长？
      - en: A slow policy only softens each fall. Make the window a little longer than a lull.
        zh: 缓慢的缩容策略只能让每次下降平缓一些。请让窗口比低谷稍长一点。
    par: {podHours: 2.1}
    solution: [{scaleDown.window: 150}]
    debrief:
      # figures: solved:scaleDown.window, solved:scaleEvents, solved:podHours, podHours, scaleDown.window=900:scaleDown.window, scaleDown.window=900:finalReplicas
      en: |-
        A window of 150 seconds bridges the lulls: 4 scale events, and only the first wave hurts. It costs 2.07 pod-hours instead of 1.67.
        A window decides when pods start to go, and a policy how fast they go. At 900 seconds, all 6 are still there at the end.
      zh: |-
        150 秒的窗口足以跨过低谷：只扩缩 4 次，只有第一波受影响。成本是 2.07 个 Pod 小时，而不是 1.67 个。
        窗口决定何时开始缩容，策略决定缩得多快。窗口设为 900 秒时，到结束时 6 个 Pod 还全都在。
