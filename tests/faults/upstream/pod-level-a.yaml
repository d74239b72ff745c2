# Follows pkg/controller/podautoscaler/replica_calculator.go calculateRequests, calculatePodLevelRequests; pod
# defaulting. Seen on a real 1.34.3.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 2
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
      resources: {"limits": {"cpu": "1", "memory": "1Gi"}}
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 50}}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec: {"duration": "2m", "load": 1800}
