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
