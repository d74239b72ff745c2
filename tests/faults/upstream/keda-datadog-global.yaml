# Follows keda 2.20.2 datadog_scaler.go validateAPIMetadata.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - {type: datadog, metadata: {query: "avg:latency{service:web}", queryValue: "100", type: global}}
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
  initialReplicas: 4
  series: {datadog: 200}
