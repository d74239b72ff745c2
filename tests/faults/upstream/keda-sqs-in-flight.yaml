# Follows keda 2.20.2 aws_sqs_queue_scaler.go parseAwsSqsQueueMetadata.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  minReplicaCount: 1
  maxReplicaCount: 60
  triggers:
    - {type: aws-sqs-queue, metadata: {queueURL: jobs, awsRegion: eu-west-1, queueLength: "1"}}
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
  duration: 1h
  initialReplicas: 20
  load: 2
  queue: {name: jobs}
  app: {maxRequestsPerPod: 0.1}
