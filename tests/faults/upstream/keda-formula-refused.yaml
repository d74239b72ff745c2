# Follows expr 1.17.8 parser.go parseExpression; keda 2.20.2 validateScalingModifiersFormula, which also runs the
# formula once and so refuses one that gives a boolean.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  advanced:
    scalingModifiers: {formula: "a ?? 0 + b", target: "10"}
  triggers:
    - {type: prometheus, name: a, metadata: {serverAddress: "http://prometheus:9090", query: a, threshold: "1"}}
    - {type: prometheus, name: b, metadata: {serverAddress: "http://prometheus:9090", query: b, threshold: "1"}}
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
  initialReplicas: 1
  series: {a: 20, b: 30}
