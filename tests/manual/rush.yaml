apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 20m
  load:
    spike: {base: 400, peak: 2600, at: 3m, rise: 1m, duration: 8m}
  app:
    pullTime: 5s
    bootTime: 45s
    containers:
      app:
        cpu: {idle: 20m, perRequest: 1ms}
        memory: {idle: 180Mi}
  goals: {droppedPercent: 0.5}
