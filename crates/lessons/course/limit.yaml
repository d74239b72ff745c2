apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: thumbs}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: thumbs}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 200}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbs}
spec:
  selector: {matchLabels: {app: thumbs}}
  template:
    metadata: {labels: {app: thumbs}}
    spec:
      containers:
        - name: app
          image: thumbs:1
          resources:
            requests: {cpu: 200m, memory: 1000Mi}
            limits: {cpu: 300m}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  duration: 15m
  initialReplicas: 4
  cluster: {kubernetes: "1.34"}
  load:
    ramp: {from: 800, to: 2200, at: 2m, duration: 4m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 600
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 0.5, podHours: 2}
  lesson:
    id: limit
    title:
      en: A target out of reach
      zh: 够不着的目标
    story:
      # figures: cpuRequest, target, cpuLimit, load.from, load.to
      en: |-
        The thumbnail service requests 200m of CPU and likes to burst, so its target is 200%. Last week a new policy gave every container a limit, here 300m.
        Today traffic rises from 800 to 2200 requests a second.
      zh: |-
        缩略图服务请求 200m CPU，经常突发使用，所以目标设成了 200%。上周的新规定给每个容器都加了限制，这里是 300m。
        今天流量会从每秒 800 个请求涨到 2200 个。
    prediction:
      question:
        en: How does the HPA answer the rise?
        zh: HPA 会如何应对这次上涨？
      options:
        - en: Sooner than before, since the pods are throttled.
          zh: 比以前更早扩容，因为 Pod 被限流了。
        - en: As it always did.
          zh: 和以前一样。
        - en: It never adds a pod.
          zh: 一个 Pod 也不加。
      answer: 3
      explanation:
        # figures: seen@600, droppedPercent
        en: A pod cannot use more than its limit, so utilization stops at 150%. The HPA sees pods under their target while 38% of requests are dropped.
        zh: Pod 的用量不能超过限制，所以利用率止步于 150%。HPA 看到的是低于目标的 Pod，而此时 38% 的请求正被丢弃。
    controls: [target, cpuLimit]
    hints:
      - en: Divide the limit by the request. That is the highest reading there can be.
        zh: 用限制除以请求，就是读数可能达到的最高值。
      - en: That reading must clear the target and its tolerance. Lower the one, or raise the other.
        zh: 这个最高读数必须超过目标加上容差。要么调低目标，要么调高限制。
    par: {podHours: 1.2}
    solution: [{cpuLimit: 600}]
    debrief:
      # figures: target=120:target, target=120:peakReplicas, solved:cpuLimit, solved:peakReplicas, target=140:target, target=140:droppedPercent
      en: |-
        Either control works. A target of 120% scales to 9 pods. A limit of 600m needs only 5, but counts on spare CPU that the node has not promised.
        A target of 140% still drops 38%: it is under the ceiling, but its tolerance is not.
      zh: |-
        两个控件都能解决问题。目标设为 120%，会扩到 9 个 Pod。限制设为 600m，只需要 5 个，但这依赖节点上并无保证的空闲 CPU。
        目标设为 140% 仍会丢弃 38%：目标虽在上限之下，加上容差就不是了。
