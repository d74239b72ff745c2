# Follows argo-rollouts 1.9.1 rollout/trafficrouting.go reconcileTrafficRouting (IsDynamicallyRollingBackToStable);
# rollout/canary.go scaleDownOldReplicaSetsForCanary (isReplicaSetReferenced).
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
      dynamicStableScale: true
      steps: [{"setWeight": 80}, {"pause": {}}]
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "5m"
  load: 900
  app: {"maxRequestsPerPod": 100, "bootTime": "55s"}
  events: [{"at": "10s", "type": "Rollout"}, {"at": "3m", "type": "Rollback"}]
