# Follows kubectl pkg/cmd/top/top_pod.go RunTopPod, verifyEmptyMetrics, checkPodAge. Seen with kubectl 1.34.3.
apiVersion: "apps/v1"
kind: "Deployment"
metadata: {"name": "web"}
spec:
  replicas: 0
  selector: {"matchLabels": {"app": "web"}}
  template:
    metadata: {"labels": {"app": "web"}}
    spec:
      containers:
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 50}}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec: {"duration": "2m", "initialReplicas": 0}
