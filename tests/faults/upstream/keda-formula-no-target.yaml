# Follows keda 2.20.2 scalers_builder.go, kubernetes_workload_scaler.go, metrics_api_scaler.go.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  advanced:
    scalingModifiers: {formula: "a + b", target: "10"}
  triggers:
    - {type: metrics-api, name: a, metadata: {url: "http://api/stats", valueLocation: tasks}}
    - {type: kubernetes-workload, name: b, metadata: {podSelector: app=x, value: "0"}}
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
  series: {a: 20, b: 30}
