apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: web-6d5f-2xkqp}
timestamp: "2026-01-01T11:59:58Z"
window: 15s
containers: [{name: app, usage: {cpu: 700m, memory: 180Mi}}]
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: web-6d5f-7bn4m}
timestamp: "2026-01-01T11:59:58Z"
window: 15s
containers: [{name: app, usage: {cpu: 500m, memory: 180Mi}}]
