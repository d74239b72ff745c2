# Follows pkg/kubelet/prober/prober_manager.go UpdatePodStatus (manualTriggerCh).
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
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 30}, "startupProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5, "failureThreshold": 30}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "100s"
  load: 100
  app: {"maxRequestsPerPod": 100, "pullTime": "0s", "bootTime": "35s"}
  events: [{"at": "0s", "type": "LosePods", "count": 1}]
