# Follows horizontal.go shouldComputeMetricsForZeroReplicas, reconcileAutoscaler.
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
        - {"name": "app", "image": "x", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}, "readinessProbe": {"httpGet": {"path": "/", "port": 80}, "periodSeconds": 5}}
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 0
  maxReplicas: 10
  metrics:
    - {"type": "External", "external": {"metric": {"name": "q"}, "target": {"type": "AverageValue", "averageValue": "10"}}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "15m"
  series: {"q": 0}
  cluster: {"kubernetes": "1.37"}
  events:
    - {"at": "8m", "type": "MetricOutage", "metric": "q", "duration": "6m"}
    - {"at": "9m", "type": "EditHpa", "minReplicas": 2}
