apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 30m
  initialReplicas: 0
  queue: {name: orders, partitions: 6}
  load:
    spike: {base: 0, peak: 200, at: 2m, duration: 8m}
  app: {bootTime: 20s, maxRequestsPerPod: 50}
