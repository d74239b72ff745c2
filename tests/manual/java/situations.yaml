apiVersion: hpalab/v1
kind: Scenario
metadata: {name: week}
spec:
  duration: 7d
  load:
    daily: {low: 200, high: 1000, peakAt: 20h}
  app:
    pullTime: 10s
    bootTime: 10s
    responseTime: 40ms
    warmUp: {duration: 2m, cpuFactor: 2}
    containers:
      app:
        cpu: {idle: 50m, perRequest: 5ms, startup: {work: 90s, usage: 2}}
        memory: {idle: 1200Mi}
  goals: {droppedPercent: 0.1, p99Latency: 500ms}
---
apiVersion: hpalab/v1
kind: Scenario
metadata: {name: rollout}
spec:
  duration: 30m
  initialReplicas: 10
  load: 1000
  events: [{at: 10m, type: Rollout}]
  app:
    pullTime: 10s
    bootTime: 10s
    responseTime: 40ms
    warmUp: {duration: 2m, cpuFactor: 2}
    containers:
      app:
        cpu: {idle: 50m, perRequest: 5ms, startup: {work: 90s, usage: 2}}
        memory: {idle: 1200Mi}
  goals: {droppedPercent: 0.1, p99Latency: 500ms}
