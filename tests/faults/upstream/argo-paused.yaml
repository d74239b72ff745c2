# Follows argo-rollouts 1.9.1 rollout/canary.go reconcileCanaryReplicaSets (haltProgress).
apiVersion: "argoproj.io/v1alpha1"
kind: "Rollout"
metadata: {"name": "web"}
spec:
  replicas: 2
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
  paused: true
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec: {"duration": "5m", "load": 100, "events": [{"at": "10s", "type": "Scale", "replicas": 8}]}
