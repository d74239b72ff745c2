apiVersion: hpalab/v1
kind: System
spec:
  duration: 20m
  calls:
    - {from: checkout, to: catalog, perRequest: 2}
    - {from: checkout, to: payments, perRequest: 0.2}
    - {from: catalog, to: database}
  dependencies:
    database: {maxConnections: 300, connectionsPerPod: 10}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  minReplicas: 3
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      containers:
        - name: app
          image: checkout:1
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
  workload: checkout
  initialReplicas: 4
  load:
    ramp: {from: 500, to: 1040, at: 2m, duration: 6m}
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 2ms}
        memory: {idle: 300Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: catalog}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: catalog}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog}
spec:
  selector: {matchLabels: {app: catalog}}
  template:
    metadata: {labels: {app: catalog}}
    spec:
      containers:
        - name: app
          image: catalog:1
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
  workload: catalog
  initialReplicas: 4
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 1ms}
        memory: {idle: 300Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: payments}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: payments}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  selector: {matchLabels: {app: payments}}
  template:
    metadata: {labels: {app: payments}}
    spec:
      containers:
        - name: app
          image: payments:1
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
  workload: payments
  initialReplicas: 2
  app:
    bootTime: 20s
    containers:
      app:
        cpu: {idle: 10m, perRequest: 5ms}
        memory: {idle: 300Mi}
