# Follows metrics-server 5ed5d3a storage/pod.go Store, GetMetrics; kubelet cri_stats_provider.go
# removeTerminatedContainers; the HPA's metrics/client.go getPodMetrics.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 10
  metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 80}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: app, image: x, resources: {requests: {memory: 512Mi}, limits: {memory: 512Mi}}, readinessProbe: {httpGet: {path: /, port: 80}, periodSeconds: 5}}
        - {name: istio-proxy, image: x, resources: {requests: {memory: 128Mi}}}
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 30m
  initialReplicas: 6
  app:
    oomKill: true
    containers:
      app: {memory: {idle: 600Mi}}
      istio-proxy: {memory: {idle: 60Mi}}
