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
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: batch
  events:
    - {at: 2m, type: Scale, replicas: 6}
    - {at: 20m, type: Scale, replicas: 0}
