# Follows horizontal.go getScaledToZeroConditionStatus, shouldComputeMetricsForZeroReplicas.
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
status: {"replicas": 0}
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
status:
  currentReplicas: 0
  desiredReplicas: 0
  conditions:
    - {"type": "ScalingActive", "status": "False", "reason": "ScalingDisabled", "lastTransitionTime": "2026-12-01T12:00:00Z"}
    - {"type": "ScaledToZero", "status": "False", "reason": "NotScaledToZero", "lastTransitionTime": "2026-12-01T12:00:00Z"}
---
apiVersion: "external.metrics.k8s.io/v1beta1"
kind: "ExternalMetricValueList"
items: [{"metricName": "q", "timestamp": "2026-12-01T12:00:00Z", "value": "40"}]
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec: {"cluster": {"kubernetes": "1.37"}}
---
{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}, spec: {replicas: 0}, status: {replicas: 0, selector: app=web}}
