# Follows cluster-autoscaler 1.34 core/scaledown/actuation/softtaint.go UpdateSoftDeletionTaints.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 16
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "60m"
  load: 10
  nodes: {"pools": [{"name": "p", "cpu": 4, "memory": "16Gi", "min": 1, "max": 4}]}
  events:
    - {"at": "1m", "type": "Scale", "replicas": 4}
    - {"at": "5m", "type": "Scale", "replicas": 8}
