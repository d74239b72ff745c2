apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: admin}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: admin}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 75}
    - type: Resource
      resource:
        name: memory
        target: {type: Utilization, averageUtilization: 75}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: admin}
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector: {matchLabels: {app: admin}}
  template:
    metadata: {labels: {app: admin}}
    spec:
      containers:
        - name: app
          image: admin:1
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
  initialReplicas: 1
  cluster: {kubernetes: "1.34"}
  load:
    points:
      - {at: 0s, value: 20}
  app:
    pullTime: 5s
    bootTime: 45s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
        memory: {idle: 380Mi}
  events:
    - {at: 63s, type: Rollout}
  goals: {droppedPercent: 0, finalReplicas: 1}
  lesson:
    id: rollout
    title:
      en: The pod that a rollout leaves behind
      zh: 发布留下的那个 Pod
    story:
      # figures: initialReplicas, seen1@0, target.1
      en: |-
        The admin site is nearly idle. It has 1 pod, at 38% memory against a target of 75%. You roll out a new version, and traffic does not change.
        End with as many pods as you began with, and stay up throughout.
      zh: |-
        管理后台几乎没有流量。它只有 1 个 Pod，内存利用率 38%，目标是 75%。你要发布一个新版本，流量不会变化。
        请让结束时的 Pod 数与开始时相同，并且全程不中断服务。
    prediction:
      question:
        en: What does the rollout do to the replica count?
        zh: 这次发布会让副本数怎样变化？
      options:
        - en: "Nothing: usage is far below the target."
          zh: 不变：用量远低于目标。
        - en: It rises, as the new pod counts as zero and drags the average down.
          zh: 上升，因为新 Pod 按零计算，拉低了平均值。
        - en: It rises for good, as the surge pod is counted like any other.
          zh: 上升且不再回落，因为超额 Pod 也被一并计入。
      answer: 3
      explanation:
        # figures: replicas@90, replicas@90, seen1@90, target.1, replicas@90 * seen1@90 / target.1, finalReplicas
        en: |-
          For a moment 2 pods report memory, and 2 × 38 ÷ 75 = 1.01, which rounds up to 2. The same sum then keeps the extra pod.
          Zeros are often blamed, but they are innocent. The HPA fills them in only to damp a scale-up, and a lower average by itself never adds a pod.
        zh: |-
          有那么一会儿，2 个 Pod 都在上报内存，2 × 38 ÷ 75 = 1.01，向上取整就是 2。此后同一个算式又让多出的 Pod 留了下来。
          人们常怪罪“补零”，其实它是无辜的。HPA 补零只是为了抑制扩容，而平均值变低本身绝不会增加 Pod。
    controls: [target.1, maxSurge, maxUnavailable]
    hints:
      - en: Without a surge pod there is nothing extra to count. But who serves in the meantime?
        zh: 没有超额 Pod，就没有多余的可计。但这期间由谁来提供服务？
      - en: Make the memory of both pods together fit within one pod's target.
        zh: 让两个 Pod 的内存利用率之和不超过单个 Pod 的目标。
    par: {podHours: 0.27}
    solution: [{target.1: 80}]
    debrief:
      # figures: solved:target.1, replicas@90 * seen1@90 / solved:target.1, solved:peakReplicas
      en: |-
        At a memory target of 80% the sum is 0.95, and the count stays at 1. Doing without the surge also keeps the count, but leaves nobody to serve while the new pod starts.
        This bites single-pod services whose idle memory is over half of the target.
      zh: |-
        内存目标为 80% 时，算式的结果是 0.95，副本数保持为 1。不用超额 Pod 也能保住副本数，但新 Pod 启动期间就没人提供服务了。
        空闲内存超过目标一半的单 Pod 服务，最容易遇到这个问题。
