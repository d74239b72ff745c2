apiVersion: hpalab/v1
kind: System
spec:
  duration: 25m
  nodes:
    pools:
      - {name: main, cpu: 4, memory: 16Gi, count: 3}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: api}
value: 0
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: batch}
value: 100
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  minReplicas: 4
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      priorityClassName: api
      containers:
        - name: app
          image: api:1
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: 500m}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch}
spec:
  replicas: 0
  selector: {matchLabels: {app: batch}}
  template:
    metadata: {labels: {app: batch}}
    spec:
      priorityClassName: batch
      containers:
        - name: app
          image: batch:1
          resources:
            requests: {cpu: 2, memory: 4Gi}
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: api
  initialReplicas: 4
  load:
    ramp: {from: 550, to: 2200, at: 5m, duration: 6m}
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 2ms}
        memory: {idle: 300Mi}
  goals: {droppedPercent: 0.1, podHours: 5}
  lesson:
    id: priorities
    title:
      en: A batch job on the nodes that the API needs
      zh: 批处理任务占用了 API 需要的节点
    story:
      en: |-
        An API and a batch job share three nodes, and no more can be added. The job starts first, and asks for all of their CPU. Its PriorityClass is higher than that of the API. Then the load on the API begins to rise.
        Keep the API serving.
      zh: |-
        一个 API 和一个批处理任务共用三个节点，节点不能再增加。任务先启动，并请求了全部的 CPU。它的 PriorityClass 比 API 的高。随后 API 的负载开始上升。
        请让 API 保持正常服务。
    prediction:
      question:
        en: The job starts. What happens to the running pods of the API?
        zh: 任务启动了。API 正在运行的 Pod 会怎样？
      options:
        - en: They keep their nodes, and the job waits.
          zh: 它们保留节点，任务排队等待。
        - en: They are preempted, and their replacements stay Pending.
          zh: 它们被抢占，替代它们的 Pod 一直 Pending。
        - en: They share the CPU with the job, and slow down.
          zh: 它们与任务分享 CPU，变慢一些。
      answer: 2
      explanation:
        # figures: droppedPercent
        en: The scheduler removes pods of lower priority to make room. The API has no Ready pod until the job ends, and 77% of its requests fail. With no metrics, the HPA cannot even scale.
        zh: 调度器会移除低优先级的 Pod 来腾出空间。任务结束之前 API 没有一个 Ready 的 Pod，77% 的请求失败。没有指标，HPA 连扩容都做不到。
    controls: [priority]
    hints:
      - en: Look at the nodes just after the job starts.
        zh: 看看任务刚启动之后的节点。
      - en: Give the API a higher priority than the job.
        zh: 让 API 的优先级高于任务。
    par: {podHours: 4.46}
    solution: [{priority: 1000}]
    debrief:
      en: |-
        Now the API preempts the job as it grows, and the job takes what is left. An HPA only asks for pods. The scheduler decides who gets a node.
        Give what users wait for a higher PriorityClass than batch work. A quota on the namespace of the job also helps.
      zh: |-
        现在 API 扩容时会抢占任务，任务只使用剩下的空间。HPA 只负责要求 Pod，谁能得到节点由调度器决定。
        请让用户正在等待的服务拥有比批处理更高的 PriorityClass。给任务所在的命名空间设置配额也有帮助。
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: batch
  events:
    - {at: 2m, type: Scale, replicas: 6}
    - {at: 20m, type: Scale, replicas: 0}
