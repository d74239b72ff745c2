apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: app, image: web:1, resources: {requests: {cpu: 1, memory: 256Mi}}}
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  app: {shutdownTime: 20s}
  nodes:
    pools: [{cpu: 2, memory: 8Gi, max: 2}]
  events: [{at: 5m, type: DrainNodes}]
