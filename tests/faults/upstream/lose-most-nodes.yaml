# Follows pkg/controller/nodelifecycle ComputeZoneState, ReducedQPSFunc.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 5
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
      tolerations:
        - {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 10}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "10m"
  load: 500
  app: {"maxRequestsPerPod": 100}
  nodes: {"pools": [{"name": "p", "cpu": 8, "memory": "16Gi", "count": 5}]}
  events: [{"at": "10s", "type": "LoseNodes", "count": 3}]
