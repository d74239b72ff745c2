import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { inProject, test, type Lab } from "./lab";

// What `audit --json` wrote for the made-up company of crates/cli/tests/prometheus.
const AUDIT = gunzipSync(readFileSync(inProject("tests/inputs/page/audit.json.gz"))).toString();
const ROWS = JSON.parse(AUDIT).workloads;

const view = (lab: Lab) => lab.page.getByRole("dialog", { name: "Cluster" });
const names = (lab: Lab) => view(lab).getByRole("rowheader").allTextContents();
const show = (lab: Lab) => lab.page.getByRole("button", { name: "Cluster", exact: true }).click();

test("an audit opens as a sortable table, and a row leads to its week and its proposal", async ({ lab }) => {
  await lab.open();
  const [own, origins] = [await lab.figure("peakReplicas").innerText(), new Set<string>()];
  lab.page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await lab.drop(Buffer.from(AUDIT));
  await expect(view(lab).locator("tbody svg")).toHaveCount(ROWS.length);
  expect(await names(lab)).toEqual(ROWS.map((row) => `${row.namespace}/${row.name}`));

  await view(lab).getByRole("button", { name: "Cost" }).click();
  const byCost = [...ROWS].sort((first, second) => second.cost - first.cost);
  await expect(view(lab).getByRole("rowheader").first()).toHaveText(`shop/${byCost[0].name}`);
  await view(lab).getByRole("button", { name: "Cost" }).click();
  await expect(view(lab).getByRole("rowheader").last()).toHaveText(`shop/${byCost[0].name}`);

  await view(lab).getByRole("button", { name: "shop/api-gateway" }).click();
  await expect(lab.figure("peakReplicas")).toHaveText("16");
  await show(lab);
  await view(lab).getByRole("button", { name: /idle-minimum/ }).click();
  await expect(view(lab)).toContainText("minReplicas: 16 → 2");
  await view(lab).getByRole("button", { name: "Compare the proposal" }).click();
  await expect(lab.page.getByRole("button", { name: /Unpin/ })).toBeVisible();
  await expect(lab.page.getByLabel("Min replicas, as a number", { exact: true })).toHaveValue("2");

  await lab.page.goBack();
  await lab.page.goBack();
  await expect(lab.figure("peakReplicas")).toHaveText(own);
  expect([...origins].filter((origin) => origin !== new URL(lab.page.url()).origin)).toEqual([]);
});

test("a pasted cluster is listed with its findings, and a click chooses the workload", async ({ lab }) => {
  await lab.open(ROWS.map((row) => row.manifests).join("\n---\n"));
  await show(lab);
  await expect(view(lab).getByRole("rowheader")).toHaveCount(ROWS.length);
  await expect(view(lab).getByRole("row", { name: /shop\/worker/ })).toContainText("no-autoscaler");
  await view(lab).getByRole("button", { name: "shop/worker" }).click();
  await expect(lab.figure("peakReplicas")).toHaveText("14");
});

test("an audit that is cut short is refused, and its words stay text", async ({ lab }) => {
  await lab.open();
  const own = await lab.figure("peakReplicas").innerText();
  await lab.drop(Buffer.from(AUDIT.slice(0, 5000)));
  await expect(lab.page.getByRole("status").filter({ hasText: "cut short" })).toBeVisible();
  await expect(lab.figure("peakReplicas")).toHaveText(own);

  await lab.drop(Buffer.from("\ufeff" + AUDIT.replace('"name":"ranker"', '"name":"<img src=x>"')));
  await expect(view(lab)).toContainText("shop/<img src=x>");
  await expect(view(lab).locator("img")).toHaveCount(0);
});
