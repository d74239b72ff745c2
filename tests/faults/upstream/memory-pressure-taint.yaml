# Follows plugin/pkg/admission/podtolerationrestriction is off by default. Seen on a real 1.34.3.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 1
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "100Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "10m"
  load: 50
  app: {"maxRequestsPerPod": 100, "containers": {"app": {"memory": {"idle": "2Gi"}}}}
  nodes:
    pools:
      - {"name": "p", "cpu": 4, "memory": "4Gi", "count": 1, "neighbours": [{"name": "n", "requests": {"memory": "3Gi"}, "memory": {"spike": {"base": "1Gi", "peak": "2500Mi", "at": "55s", "rise": "1s", "duration": "10s", "fall": "1s"}}}]}
