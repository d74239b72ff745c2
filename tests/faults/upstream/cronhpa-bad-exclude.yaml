# Follows kubernetes-cronhpa-controller 31c63be cronjob.go IsTodayOff; the controller's Reconcile.
apiVersion: autoscaling.alibabacloud.com/v1beta1
kind: CronHorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  jobs:
    - {name: up, schedule: "0 5 0 * * *", targetSize: 10}
  excludeDates: ["2026-01-05"]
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
        - {name: app, image: x, resources: {requests: {cpu: 500m, memory: 512Mi}}, readinessProbe: {httpGet: {path: /, port: 80}, periodSeconds: 5}}
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 10m
  initialReplicas: 2
