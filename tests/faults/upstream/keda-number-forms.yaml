# Follows keda 2.20.2 scalersconfig/typed_config.go setConfigValueHelper.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  triggers:
    - {type: kafka, name: b, metadata: {bootstrapServers: "kafka:9092", consumerGroup: web, topic: t, lagThreshold: "10.0", activationLagThreshold: "0.5"}}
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
  series: {b: 30}
