// A System of any size, for the benchmark and the tests.

/** Each service calls up to three others, so they form a tree. Its leaves share a database. */
export function services(count: number, duration: string): string {
  const names = Array.from({ length: count }, (_, place) => `s${String(place).padStart(2, "0")}`);
  const calls = names.slice(1).map((name, place) => `    - {from: ${names[Math.floor(place / 3)]}, to: ${name}, perRequest: ${0.6 + 0.2 * (place % 3)}, retries: 1}`);
  calls.push(...names.slice(-3).map((name) => `    - {from: ${name}, to: database}`));
  const objects = names.map(
    (name, place) => `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: ${name}}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ${name}}
  minReplicas: 3
  maxReplicas: 50
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {cpu: 1}}}]
---
apiVersion: hpalab/v1
kind: Scenario
spec:
  workload: ${name}
  initialReplicas: 15
  app: {bootTime: 25s, containers: {app: {cpu: {idle: 10m, perRequest: 2ms}}}}
${place === 0 ? "  load: {wave: {base: 2200, amplitude: 1200, period: 30m}}\n" : ""}`,
  );
  const system = `apiVersion: hpalab/v1
kind: System
spec:
  duration: ${duration}
  calls:
${calls.join("\n")}
  dependencies:
    database: {maxConnections: 1000, connectionsPerPod: 5}
`;
  return [system, ...objects].join("---\n");
}
