apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: news}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: news}
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
  behavior:
    scaleUp:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: news}
spec:
  selector: {matchLabels: {app: news}}
  template:
    metadata: {labels: {app: news}}
    spec:
      containers:
        - name: app
          image: news:1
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
    ramp: {from: 800, to: 4000, at: 2m, duration: 1m}
  app:
    pullTime: 5s
    bootTime: 20s
    maxRequestsPerPod: 400
    containers:
      app:
        cpu: {idle: 0m, perRequest: 1ms}
  goals: {droppedPercent: 3.5, podHours: 3.6}
  lesson:
    id: one-pod-a-minute
    title:
      en: One pod a minute
      zh: 每分钟一个 Pod
    story:
      # figures: scaleUp.policyValue, scaleUp.policyPeriod, load.from, load.to
      en: |-
        Years ago the news site had a frail database, so someone limited scale-up to 1 pod every 60 seconds. The database has long been replaced. The policy is still there.
        A story breaks, and traffic goes from 800 to 4000 requests a second.
      zh: |-
        几年前，新闻站的数据库很脆弱，于是有人把扩容限制为每 60 秒 1 个 Pod。数据库早就换了，这条策略却还在。
        突发新闻来了，流量从每秒 800 个请求涨到 4000 个。
    prediction:
      question:
        en: The HPA can see that it needs many more pods. What does it do?
        zh: HPA 看得出还需要很多 Pod。它会怎么做？
      options:
        - en: It overrides the policy while pods are overloaded.
          zh: Pod 过载时，它会无视这条策略。
        - en: It keeps to the policy, while requests are dropped for minutes.
          zh: 严格遵守策略，任由请求被丢弃好几分钟。
        - en: It uses the default policy, since that is faster.
          zh: 改用更快的默认策略。
      answer: 2
      explanation:
        # figures: timeToRecover
        en: Your policies replace the defaults, and they know no emergencies. Requests are dropped for 340 seconds.
        zh: 你写的策略会取代默认策略，而且没有“紧急情况”一说。请求被连续丢弃了 340 秒。
    controls: [scaleUp.policyValue, scaleUp.policyPeriod, maxReplicas]
    hints:
      - en: A staircase of equal steps on the replica chart is the mark of a policy.
        zh: 副本数图上等高的台阶，就是速率策略的痕迹。
      - en: Make the step larger and the period shorter, until the staircase stops changing.
        zh: 加大步长、缩短周期，直到台阶不再变化。
    par: {droppedPercent: 2}
    solution: [{scaleUp.policyValue: 4}, {scaleUp.policyPeriod: 15}]
    debrief:
      # figures: solved:scaleUp.policyValue, solved:scaleUp.policyPeriod, droppedPercent, solved:droppedPercent
      en: |-
        With 4 pods every 15 seconds, dropped requests fall from 12.9% to 1.9%. What is left is metric lag and start-up, which no policy can shorten.
        When you limit scale-up, write the reason beside it, so that the next person knows when it can go.
      zh: |-
        改为每 15 秒 4 个 Pod 后，丢弃的请求从 12.9% 降到 1.9%。剩下的来自指标延迟和启动耗时，任何策略都缩短不了。
        限制扩容速度时，请把原因写在旁边，后来的人才知道何时可以去掉。
