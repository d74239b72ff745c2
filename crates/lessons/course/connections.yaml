apiVersion: hpalab/v1
kind: System
spec:
  duration: 20m
  calls:
    - {from: frontend, to: database}
  dependencies:
    database: {maxConnections: 100, connectionsPerPod: 10}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: frontend}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: frontend}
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
            limits: {cpu: 1}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: frontend
  initialReplicas: 5
  load:
    spike: {base: 700, peak: 2200, at: 3m, rise: 3m, duration: 7m, fall: 1m}
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 2ms}
        memory: {idle: 300Mi}
  goals: {droppedPercent: 0.1, podHours: 3.5}
  lesson:
    id: connections
    title:
      en: More pods, more database connections
      zh: Pod 越多，数据库连接越多
    story:
      # figures: connectionsPerPod, maxConnections, maxReplicas
      en: |-
        Each pod of the front end holds 10 connections to the database, which allows 100. A sale begins, and the load triples. The HPA may go up to 30 pods.
        Serve every request, with as few pods as you can.
      zh: |-
        前端的每个 Pod 占用 10 个数据库连接，数据库最多允许 100 个。促销开始，负载涨到三倍。HPA 最多可以扩到 30 个 Pod。
        请用尽量少的 Pod 处理完所有请求。
    prediction:
      question:
        en: The HPA adds pods in time. What happens to the requests?
        zh: HPA 及时加上了 Pod。请求会怎样？
      options:
        - en: All of them succeed.
          zh: 全部成功。
        - en: Some fail until the new pods are Ready.
          zh: 在新 Pod 就绪之前，有一些会失败。
        - en: They begin to fail once the new pods run.
          zh: 新 Pod 运行起来之后，反而开始失败。
      answer: 3
      explanation:
        # figures: peakReplicas, peakReplicas * connectionsPerPod, maxConnections, droppedPercent
        en: The HPA reaches 15 pods, which ask for 150 connections. The database refuses those above 100. So 25% of requests fail, though no pod is overloaded.
        zh: HPA 扩到了 15 个 Pod，它们请求 150 个连接。超过 100 的连接被数据库拒绝。于是 25% 的请求失败，尽管没有一个 Pod 过载。
    controls: [maxReplicas, target]
    hints:
      - en: Move the cursor along the charts, and watch the database on the map.
        zh: 沿图表移动光标，观察拓扑图上的数据库。
      - en: Divide the connections that the database allows by those of one pod. The HPA must stay within that.
        zh: 用数据库允许的连接数除以每个 Pod 的连接数。HPA 不能超过这个数。
    par: {podHours: 1.93}
    solution: [{maxReplicas: 6}]
    debrief:
      # figures: maxConnections / connectionsPerPod, solved:peakReplicas
      en: |-
        The HPA knows nothing of the database. Up to 10 pods fit within its connections, and 6 carry this load.
        Set `maxReplicas` from the tightest dependency, and leave room for the surge pods of a rollout. For more pods, use a smaller pool or a connection pooler.
      zh: |-
        HPA 对数据库一无所知。连接数最多容得下 10 个 Pod，而 6 个就能承担这份负载。
        请按最紧张的依赖来设置 `maxReplicas`，并为滚动更新时多出的 Pod 留出余量。需要更多 Pod 时，请缩小连接池，或使用连接池代理。
