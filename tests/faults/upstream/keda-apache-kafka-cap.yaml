# Follows keda 2.20.2 apache_kafka_scaler.go getTotalLag.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  triggers:
    - {type: apache-kafka, name: orders, metadata: {bootstrapServers: "kafka:9092", consumerGroup: web, topic: orders, lagThreshold: "10"}}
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
  initialReplicas: 1
  load: 400
  queue: {name: orders, partitions: 6}
  triggers: {orders: {partitions: 6}}
  app: {maxRequestsPerPod: 50}
