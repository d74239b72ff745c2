# Follows keda 2.20.2 modifiers/formula.go calculateScalingModifiersFormula.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  advanced:
    scalingModifiers: {formula: "a / b", target: "10"}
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
  duration: 20m
  initialReplicas: 8
  series:
    a: {step: {from: 160, to: 0, at: 2m}}
    b: {step: {from: 2, to: 0, at: 2m}}
