apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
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
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: 1, memory: 512Mi}
          readinessProbe: {httpGet: {port: 80}, periodSeconds: 5}
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 20m
  load:
    spike: {base: 400, peak: 2600, at: 3m, rise: 1m, duration: 8m}
  app:
    pullTime: 5s
    bootTime: 45s
    containers:
      app:
        cpu: {idle: 20m, perRequest: 1ms}
        memory: {idle: 180Mi}
  goals: {droppedPercent: 0.5, podHours: 3}
  lesson:
    title: The morning rush
    story: Traffic rises within a minute, and new pods start slowly. Get through it.
    controls: [target, minReplicas]
    hints: [Which pods serve while the new ones start?]
    solution: [{minReplicas: 3}]
    debrief: Only the pods that are already Ready can take a fast rise.
