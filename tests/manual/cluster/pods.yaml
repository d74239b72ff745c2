apiVersion: v1
kind: Pod
metadata: {name: web-6d5f-2xkqp, labels: {app: web}}
spec:
  containers: [{name: app, resources: {requests: {cpu: 500m}}}]
status:
  phase: Running
  startTime: "2026-01-01T09:00:00Z"
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T09:00:30Z"}]
---
apiVersion: v1
kind: Pod
metadata: {name: web-6d5f-7bn4m, labels: {app: web}}
spec:
  containers: [{name: app, resources: {requests: {cpu: 500m}}}]
status:
  phase: Running
  startTime: "2026-01-01T09:00:00Z"
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T09:00:30Z"}]
---
apiVersion: v1
kind: Pod
metadata: {name: web-6d5f-w9czt, labels: {app: web}}
spec:
  containers: [{name: app, resources: {requests: {cpu: 500m}}}]
status:
  phase: Running
  startTime: "2026-01-01T09:00:00Z"
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T09:00:30Z"}]
