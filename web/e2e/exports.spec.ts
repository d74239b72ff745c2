import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { example, inProject, test, type Lab } from "./lab";

const MANIFESTS = "Manifests for kubectl apply";
const PATCH_HPA = "kubectl patch horizontalpodautoscaler.v2.autoscaling";

const fixture = (name: string) => readFileSync(inProject(`tests/inputs/exports/${name}`), "utf8");
const patch = (lab: Lab) => lab.page.getByRole("region", { name: "Apply your changes" });
const notCarried = (lab: Lab) => patch(lab).locator(".not-carried");
const leftOut = (lab: Lab) => lab.page.getByRole("region", { name: "Files" }).locator(".left-out");

async function paste(lab: Lab, text: string) {
  await lab.open();
  await lab.paste(text);
  await lab.tab("Sliders");
}

async function set(lab: Lab, label: string, value: string) {
  const box = lab.page.getByLabel(`${label}, as a number`, { exact: true }).last();
  await lab.showAllSettings();
  await lab.fill(box, value);
}

/** Opens Share, and returns what the patch's button copies. */
async function command(lab: Lab) {
  await lab.button("Share").click();
  await expect(lab.page.getByRole("dialog")).toContainText("Copied to the clipboard.");
  await lab.button("Copy the kubectl command").click();
  await expect(patch(lab).getByRole("status").first()).toHaveText("Copied to the clipboard.");
  return lab.page.evaluate(() => navigator.clipboard.readText());
}

async function manifests(lab: Lab) {
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button(MANIFESTS).click()]);
  return readFileSync(await file.path(), "utf8");
}

test("an HPA alone exports its own change, and no made-up Deployment", async ({ lab }) => {
  await paste(lab, fixture("hpa-alone.yaml"));
  await set(lab, "Boot time", "60");
  await set(lab, "CPU request", "300");
  await set(lab, "Max replicas", "15");
  expect(await command(lab)).toBe(`${PATCH_HPA}/checkout -n prod --type merge -p '{"spec":{"maxReplicas":15}}'`);
  await expect(patch(lab).locator("dd")).toHaveText("maxReplicas10 → 15");
  await expect(notCarried(lab)).toContainText("Deployment prod/checkout: The lab made it up.");
  await expect(notCarried(lab)).toContainText("app.bootTime");
  expect(await manifests(lab)).toBe(fixture("hpa-alone.yaml").replace(": 10", ": 15"));
});

test("Helm values and a fragment give a patch with a variable for the name, and no manifests", async ({ lab, page }) => {
  const unnamed = 'kubectl patch "horizontalpodautoscaler.v2.autoscaling/${HPA_NAME:?}" --type merge -p ';
  await paste(lab, fixture("helm-values.yaml"));
  await set(lab, "Boot time", "60");
  await set(lab, "Min replicas", "3");
  expect(await command(lab)).toBe(`${unnamed}'{"spec":{"minReplicas":3}}'`);
  await expect(patch(lab)).toContainText("Set HPA_NAME to its name first.");
  await expect(lab.button(MANIFESTS)).toBeDisabled();
  await page.keyboard.press("Escape");

  await lab.paste("behavior:\n  scaleDown:\n    stabilizationWindowSeconds: 600\n");
  await lab.tab("Sliders");
  await set(lab, "Scale-down window", "120");
  expect(await command(lab)).toBe(`${unnamed}'{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":120}}}}'`);
  await expect(lab.button(MANIFESTS)).toBeDisabled();
});

test("a description gives a patch of one request, and is not offered whole", async ({ lab }) => {
  await paste(lab, fixture("describe-deployment.txt"));
  await set(lab, "CPU request", "400");
  const container = '{"name":"app","resources":{"requests":{"cpu":"400m"}}}';
  expect(await command(lab)).toBe(`kubectl patch deployment.v1.apps/shop -n prod --type strategic -p '{"spec":{"template":{"spec":{"containers":[${container}]}}}}'`);
  await expect(lab.button(MANIFESTS)).toBeDisabled();
  await expect(leftOut(lab)).toContainText("from kubectl describe");
});

test("a link's recipient gets the sender's patch, and no workload without its env values", async ({ lab }) => {
  await paste(lab, fixture("live-list.yaml"));
  await set(lab, "Max replicas", "20");
  const other = await lab.elsewhere(await lab.share());
  await other.whole();
  expect(await command(other)).toBe(await command(lab));
  expect(await manifests(lab)).toContain("value: info");
  expect(await manifests(other)).not.toContain("containers");
  await expect(leftOut(other)).toContainText("Deployment shop/checkout: It came in a link");
});

test("a live List loses its count and its ReplicaSets", async ({ lab }) => {
  const replicaSet = "- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: checkout-1, uid: a}}\nkind: List";
  await paste(lab, fixture("live-list.yaml").replace("kind: List", replicaSet));
  await set(lab, "Max replicas", "5");
  await lab.button("Share").click();
  const text = await manifests(lab);
  expect(text).toContain("maxReplicas: 5");
  expect(text).not.toMatch(/ replicas:|ReplicaSet|status:/);
  await expect(leftOut(lab)).toContainText("ReplicaSet checkout-1");
});

test("Fixed carries its count, and the CronHPA's dated jobs are not exported", async ({ lab, page }) => {
  await paste(lab, example("cost-of-a-day"));
  await lab.tab("Cost");
  await lab.button("Open the scenario under Fixed replicas").click();
  expect(await command(lab)).toMatch(/^kubectl delete horizontalpodautoscaler\S+ &&\nkubectl patch deployment.*'\{"spec":\{"replicas":\d+\}\}'$/);
  expect(await manifests(lab)).toMatch(/ replicas: \d+/);
  await page.keyboard.press("Escape");

  await lab.undo();
  await lab.button("Open the scenario under CronHPA").click();
  await lab.button("Share").click();
  await expect(patch(lab)).toContainText("There is nothing to patch.");
  await expect(notCarried(lab)).toContainText("on the dates of the simulation");
  expect(await manifests(lab)).not.toContain("@date");
});

test("an object with an error is named and left out, and every old HPA is converted", async ({ lab }) => {
  const old = (name: string) => fixture("hpa-alone.yaml").replace("/v2", "/v2beta2").replaceAll("checkout", name);
  await paste(lab, [old("cart"), old("search"), old("wrong").replace("maxReplicas: 10", "maxReplicas: 1")].join("---\n"));
  await lab.button("Share").click();
  expect((await manifests(lab)).match(/autoscaling\/\w+/g)).toEqual(["autoscaling/v2", "autoscaling/v2"]);
  await expect(leftOut(lab)).toHaveAttribute("open");
  await expect(leftOut(lab)).toContainText("HorizontalPodAutoscaler prod/wrong: Fix this first.");
});

test("a what-if and a sidecar's request are named as not carried", async ({ lab, page }) => {
  await paste(lab, example("traffic-surge"));
  await set(lab, "Ignore a pod's first", "30");
  const inject = page.locator("button", { hasText: "Inject a sidecar" });
  await lab.showAllSettings();
  await inject.click();
  await lab.button("Share").click();
  await expect(notCarried(lab)).toContainText("Scenario whatIf: Kubernetes has no such setting");
  await expect(notCarried(lab)).toContainText("Scenario app.sidecars: A webhook injects these containers.");
});
