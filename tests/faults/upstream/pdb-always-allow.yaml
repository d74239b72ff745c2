# Follows pkg/registry/core/pod/storage/eviction.go Create. Seen on a real 1.34.3.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 3
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
---
apiVersion: "policy/v1"
kind: "PodDisruptionBudget"
metadata: {"name": "web"}
spec:
  selector: {"matchLabels": {"app": "web"}}
  minAvailable: 3
  unhealthyPodEvictionPolicy: "AlwaysAllow"
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "10m"
  load: 300
  app: {"maxRequestsPerPod": 100}
  nodes: {"pools": [{"name": "p", "cpu": 4, "memory": "16Gi", "count": 3}]}
  events:
    - {"at": "10s", "type": "Unready", "pod": "web-1-1", "duration": "20m"}
    - {"at": "30s", "type": "DrainNodes"}
