# Follows argo-rollouts 1.9.1 rollout/sync.go calculateRolloutConditions (ProgressDeadlineAbort).
apiVersion: "argoproj.io/v1alpha1"
kind: "Rollout"
metadata: {"name": "web"}
spec:
  replicas: 10
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
  strategy:
    canary:
      canaryService: "c"
      stableService: "s"
      trafficRouting: {"istio": {"virtualService": {"name": "web"}}}
      steps: [{"setWeight": 50}, {"pause": {}}]
  progressDeadlineSeconds: 60
  progressDeadlineAbort: true
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "60m"
  load: 100
  events: [{"at": "10s", "type": "Rollout", "neverReady": true}]
