apiVersion: v1
kind: List
items:
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: shop, namespace: shop}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
      minReplicas: 2
      maxReplicas: 9
      metrics:
        - type: Resource
          resource: {name: cpu, target: {type: Utilization, averageUtilization: 65}}
  - apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: shop, namespace: shop}
    spec: {replicas: 3}
    status: {replicas: 3, selector: app=shop}
  - apiVersion: v1
    kind: Pod
    metadata: {name: shop-6d5f-2xkqp, namespace: shop, labels: {app: shop}}
    spec: &spec
      containers: [{name: shop, resources: {requests: {cpu: 200m}}}]
    status: &long-ready
      phase: Running
      startTime: "2026-01-01T09:00:00Z"
      conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T09:00:30Z"}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: shop-6d5f-8hw7z, namespace: shop, labels: {app: shop}}
    spec: *spec
    status: *long-ready
  - apiVersion: v1
    kind: Pod
    metadata: {name: shop-6d5f-tq4mn, namespace: shop, labels: {app: shop}}
    spec: *spec
    status:
      phase: Running
      startTime: "2026-01-01T11:59:50Z"
      conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-01-01T11:59:50Z"}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: redis-0, namespace: shop, labels: {app: redis}}
    spec:
      containers: [{name: redis}]
    status: *long-ready
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetricsList
items:
  - metadata: {name: shop-6d5f-2xkqp, namespace: shop}
    timestamp: "2026-01-01T11:59:58Z"
    window: 15.2s
    containers: [{name: shop, usage: {cpu: 251034112n, memory: 180Mi}}]
  - metadata: {name: shop-6d5f-8hw7z, namespace: shop}
    timestamp: "2026-01-01T11:59:57Z"
    window: 14.9s
    containers: [{name: shop, usage: {cpu: 238410007n, memory: 176Mi}}]
