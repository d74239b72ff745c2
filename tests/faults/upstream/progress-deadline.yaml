# Follows pkg/controller/deployment/util DeploymentProgressing. Seen on a real 1.34.3.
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
  progressDeadlineSeconds: 30
  minReadySeconds: 20
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 2
  maxReplicas: 2
  metrics:
    - {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 50}}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "3m"
  load: 10
  app: {"pullTime": "0s", "bootTime": "20s"}
  events: [{"at": "10s", "type": "Rollout"}]
