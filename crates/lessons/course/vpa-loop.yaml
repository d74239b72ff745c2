apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 60
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: web}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  updatePolicy: {updateMode: Recreate}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: web:1
          resources:
            requests: {cpu: 1, memory: 512Mi}
            limits: {cpu: 4}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 96h
  initialReplicas: 4
  load:
    ramp: {from: 1100, to: 1150, at: 0s, duration: 96h}
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 2ms}
        memory: {idle: 300Mi}
  goals: {peakReplicas: 5, podHours: 400}
  lesson:
    id: vpa-loop
    title:
      en: A VPA and an HPA on the same resource
      zh: VPA 和 HPA 作用于同一种资源
    story:
      # figures: target
      en: |-
        The HPA holds CPU at 60% of the request. Someone has added a VPA, which sets that request from the usage. The load hardly changes for four days.
        Keep the count steady.
      zh: |-
        HPA 把 CPU 保持在请求值的 60%。有人加了一个 VPA，它根据用量来设置这个请求值。四天里负载几乎不变。
        请让副本数保持平稳。
    prediction:
      question:
        en: What do the two do over these days?
        zh: 这几天里，两者会怎么做？
      options:
        - en: They settle at once on the right size.
          zh: 很快就稳定在合适的大小。
        - en: The pods get ever smaller, and ever more.
          zh: Pod 越来越小，也越来越多。
        - en: The pods get ever larger, and ever fewer.
          zh: Pod 越来越大，也越来越少。
      answer: 2
      explanation:
        # figures: replicas@0, peakReplicas
        en: The VPA lowers the request to just above the usage. That raises utilization, so the HPA adds pods. Each pod then uses less, and the VPA lowers the request again. The count goes from 4 to 12.
        zh: VPA 把请求值降到略高于用量。利用率因此升高，HPA 于是增加 Pod。每个 Pod 的用量随之下降，VPA 又再次调低请求值。副本数从 4 变成了 12。
    controls: [vpaMode]
    hints:
      - en: Compare the steps in the chart of the CPU request with those of the replicas.
        zh: 比较 CPU 请求值图表里的台阶和副本数的台阶。
      - en: A VPA can recommend a request without applying it.
        zh: VPA 可以只推荐请求值，而不去应用它。
    par: {podHours: 384}
    solution: [{vpaMode: "Off"}]
    debrief:
      # figures: solved:peakReplicas
      en: |-
        With `updateMode: Off`, the count stays at 4, and you can still read the recommendation. `Initial` only delays the loop until the next rollout. Resizing in place does not end it.
        To keep both at work, give each its own resource: `controlledResources: [memory]` for the VPA, and CPU for the HPA.
      zh: |-
        使用 `updateMode: Off` 时，副本数保持在 4，而你仍然可以查看推荐值。`Initial` 只是把循环推迟到下一次滚动更新。原地调整也不能终止它。
        想让两者都工作，就让它们各管一种资源：VPA 使用 `controlledResources: [memory]`，HPA 使用 CPU。
