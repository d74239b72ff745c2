# Follows cluster-autoscaler 1.34 simulator/drainability/rules/localstorage Drainable; --skip-nodes-with-local-storage
# defaults to true.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 24
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
      volumes: [{"name": "tmp", "emptyDir": {}}]
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "90m"
  load: 10
  nodes: {"pools": [{"name": "p", "cpu": 2, "memory": "16Gi", "min": 1, "max": 10}]}
  events: [{"at": "1m", "type": "Scale", "replicas": 6}]
