# Follows stateful_set_control.go updateStatefulSet, gate MaxUnavailableStatefulSet. Seen on a real 1.34.3.
apiVersion: "apps/v1"
kind: "StatefulSet"
metadata: {"name": "web"}
spec:
  replicas: 4
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
  podManagementPolicy: "Parallel"
  updateStrategy: {"rollingUpdate": {"maxUnavailable": 2}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "2m"
  load: 300
  app: {"maxRequestsPerPod": 100, "pullTime": "0s", "bootTime": "5s", "shutdownTime": "8s"}
  events: [{"at": "10s", "type": "Rollout"}]
