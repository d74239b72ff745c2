# Follows keda 2.20.2 scale_handler.go GetScaledObjectMetrics, metricsservice/server.go GetMetrics.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  triggers:
    - {type: prometheus, name: requests, metadata: {serverAddress: "http://prometheus:9090", query: requests, threshold: "1"}}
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
  duration: 5m
  initialReplicas: 3
  series: {requests: 3}
  events: [{at: 1m, type: MetricOutage, metric: requests, duration: 3m}]
