# Follows keda 2.20.2 kafka_scaler.go Validate, rabbitmq_scaler.go validateTrigger.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 2
  triggers:
    - {type: kafka, name: a, metadata: {bootstrapServers: "kafka:9092", consumerGroup: web, topic: t, allowIdleConsumers: "true", limitToPartitionsWithLag: "true"}}
    - {type: rabbitmq, name: b, metadata: {protocol: amqp, host: "amqp://rabbit:5672", queueName: q, mode: MessageRate, value: "10"}}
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
  series: {a: 30, b: 30}
