# Follows horizontal.go updateHPA, gate HPAGeneration (beta and on in 1.37).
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
---
apiVersion: "autoscaling/v2"
kind: "HorizontalPodAutoscaler"
metadata: {"name": "web"}
spec:
  scaleTargetRef: {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 50}}}
---
apiVersion: "hpalab/v1"
kind: "Scenario"
spec:
  duration: "2m"
  load: 500
  cluster: {"kubernetes": "1.37"}
  events: [{"at": "16s", "type": "EditHpa", "minReplicas": 6}]
