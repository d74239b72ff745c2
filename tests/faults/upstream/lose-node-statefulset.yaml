# Follows pkg/controller/statefulset stateful_set_control.go; seen on a real 1.34.3.
apiVersion: "apps/v1"
kind: "StatefulSet"
metadata: {"name": "web"}
spec:
  replicas: 6
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
  podManagementPolicy: "Parallel"
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "60m"
  load: 600
  app: {"maxRequestsPerPod": 100}
  nodes: {"pools": [{"name": "p", "cpu": 8, "memory": "16Gi", "count": 6}]}
  events: [{"at": "10s", "type": "LoseNodes", "count": 3}]
