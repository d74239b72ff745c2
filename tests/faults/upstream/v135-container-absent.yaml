# Follows replica_calculator.go calculatePodRequestsFromContainers (PR 133415; absent from the 1.34.3 binary).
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
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
status: {"replicas": 2}
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - {"type": "ContainerResource", "containerResource": {"name": "cpu", "container": "app", "target": {"type": "Utilization", "averageUtilization": 50}}}
---
apiVersion: "v1"
kind: "Pod"
metadata: {"name": "web-a", "labels": {"app": "web"}}
spec: {"containers": [{"name": "app", "resources": {"requests": {"cpu": "500m"}}}]}
status:
  phase: "Running"
  startTime: "2026-12-01T10:00:00Z"
  conditions: [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-12-01T10:00:10Z"}]
---
apiVersion: "metrics.k8s.io/v1"
kind: "PodMetrics"
metadata: {"name": "web-a"}
timestamp: "2026-12-01T12:00:00Z"
window: "15s"
containers: [{"name": "app", "usage": {"cpu": "500m", "memory": "1Mi"}}]
---
apiVersion: "v1"
kind: "Pod"
metadata: {"name": "web-b", "labels": {"app": "web"}}
spec: {"containers": [{"name": "old", "resources": {"requests": {"cpu": "500m"}}}]}
status:
  phase: "Running"
  startTime: "2026-12-01T10:00:00Z"
  conditions: [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-12-01T10:00:10Z"}]
---
apiVersion: "metrics.k8s.io/v1"
kind: "PodMetrics"
metadata: {"name": "web-b"}
timestamp: "2026-12-01T12:00:00Z"
window: "15s"
containers: [{"name": "old", "usage": {"cpu": "500m", "memory": "1Mi"}}]
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec: {"cluster": {"kubernetes": "1.37"}}
