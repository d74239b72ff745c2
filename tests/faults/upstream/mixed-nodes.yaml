# Follows scheduler plugin podtopologyspread, systemDefaultConstraints. Seen with a real kube-scheduler 1.34.3.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 9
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
  duration: "5m"
  load: 500
  app: {"maxRequestsPerPod": 100}
  nodes:
    pools:
      - {"name": "big", "cpu": 16, "memory": "64Gi", "count": 1}
      - {"name": "small", "cpu": 4, "memory": "16Gi", "count": 2}
  events: [{"at": "10s", "type": "LoseNodes", "pool": "big"}]
