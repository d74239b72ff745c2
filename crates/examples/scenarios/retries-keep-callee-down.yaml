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
