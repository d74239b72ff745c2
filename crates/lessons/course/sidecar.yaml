apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      containers:
        - name: app
          image: gateway:1
          resources:
            requests: {cpu: 500m, memory: 1000Mi}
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
    ramp: {from: 900, to: 2400, at: 2m, duration: 4m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    sidecars:
      - name: proxy
        resources:
          requests: {cpu: 500m}
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
      proxy:
        cpu: {idle: 10m, perRequest: 0.05ms}
  pods:
    gateway-1-1: {share: 1.5}
  goals: {droppedPercent: 0.5, podHours: 2.3}
  lesson:
    id: sidecar
    title:
      en: What an average hides
      zh: 平均值掩盖了什么
    story:
      # figures: cpuRequest.1, podShare.1-1, target, load.to
      en: |-
        A service mesh gave each gateway pod a proxy that requests 500m, as much as the app, and uses very little. One pod also holds a big customer's connections, and gets 1.5 times the usual load.
        The target is 70%, and traffic is rising to 2400 requests a second.
      zh: |-
        服务网格给每个网关 Pod 注入了一个代理，它请求 500m，和应用一样多，实际却用得很少。还有一个 Pod 承载着大客户的连接，负载是其他 Pod 的 1.5 倍。
        目标是 70%，流量正涨向每秒 2400 个请求。
    prediction:
      question:
        en: Every app container will be overloaded. What will the HPA see?
        zh: 每个应用容器都将过载。HPA 会看到什么？
      options:
        - en: The busiest container, far over the target.
          zh: 最忙的容器，远超目标。
        - en: The busiest pod, a little over the target.
          zh: 最忙的 Pod，略超目标。
        - en: One average, under the target.
          zh: 一个平均值，低于目标。
      answer: 3
      explanation:
        # figures: seen@600, peakReplicas, droppedPercent
        en: It divides the usage of all containers in all pods by all of their requests. That comes to 64%, so the count stays at 4 and 27% of requests are dropped.
        zh: 它用所有 Pod 中所有容器的用量之和，除以请求之和，结果是 64%。于是副本数停在 4，27% 的请求被丢弃。
    controls: [cpuRequest.1, target]
    hints:
      - en: First make the proxy's request match what it uses.
        zh: 先让代理的请求符合它的实际用量。
      - en: One pod still drops requests when the average looks fine. Leave room for it in the target.
        zh: 平均值看起来正常时，仍有一个 Pod 在丢请求。请在目标里为它留出余量。
    par: {podHours: 2.05}
    solution: [{cpuRequest.1: 50}, {target: 50}]
    debrief:
      # figures: solved:cpuRequest.1, cpuRequest.1=50:droppedPercent, solved:target, solved:droppedPercent
      en: |-
        A request of 50m for the proxy wakes the HPA up, yet the busy pod stays overloaded, and 4.1% of requests are dropped. A target of 50% brings that to 0.35%.
        A `ContainerResource` metric watches the app alone, whatever is injected beside it. No metric cures uneven load: that is the load balancer's job.
      zh: |-
        把代理的请求改为 50m，HPA 就动起来了，但那个繁忙的 Pod 依然过载，仍有 4.1% 的请求被丢弃。再把目标改为 50%，就降到 0.35%。
        `ContainerResource` 指标只看应用容器，不受注入的容器影响。而负载不均是任何指标都治不了的：那是负载均衡器的事。
