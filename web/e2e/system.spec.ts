// Workloads that run together, and the VPA.
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { Lab, example, native, test } from "./lab";
import { services } from "./services";

const TEXT = example("callee-at-max");
const box = (page: Page, name: string) => page.locator(".service", { has: page.getByText(name, { exact: true }) });
const call = (page: Page, from: string, to: string) => page.getByTitle(`Edit the call from ${from} to ${to}`);

test("the map follows the cursor, and the cause is found in the callee", async ({ lab, page }) => {
  await lab.openSettled(TEXT);
  await expect(page.locator(".verdict")).toContainText("Mostly the maximum of 4 replicas in catalog");
  const cursor = page.locator(".scrubber input");
  await cursor.press("Home");
  await expect(page.locator(".map h2")).toHaveText("Services at 0:00");
  await expect(box(page, "catalog")).toContainText("1000/s");
  await expect(page.locator(".map .failing")).toHaveCount(0);
  await cursor.press("End");
  await expect(box(page, "catalog")).toContainText(/2080\/s.*fail.*at max/);
  await expect(page.locator(".map path.failing")).toHaveCount(1);
  expect((await new AxeBuilder({ page }).include(".results").analyze()).violations).toEqual([]);
});

test("a click opens a service's charts, sliders and reasons", async ({ lab, page }) => {
  await lab.openSettled(TEXT);
  const before = await lab.pixels("replicas");
  await box(page, "catalog").click();
  await expect(lab.workload()).toContainText("catalog");
  await expect(box(page, "catalog")).toHaveAttribute("aria-pressed", "true");
  expect(await lab.pixels("replicas")).not.toBe(before);
  await expect(page.locator(".reasons-body")).toContainText("maxReplicas");
  await lab.set("Max replicas", "12");
  await expect(lab.figure("droppedPercent")).toHaveText("0%");
  expect(await lab.yaml()).toBe(TEXT.replace("maxReplicas: 4\n", "maxReplicas: 12\n"));
});

test("calls are added, changed and removed on the map, and the YAML follows", async ({ lab, page }) => {
  await lab.openSettled(TEXT);
  const panel = page.locator(".map-panel");
  await lab.button("Add a call").click();
  await panel.getByLabel("From").selectOption({ label: "catalog" });
  // A call back to its caller would be a cycle.
  await expect(panel.getByLabel("To").locator("option")).toHaveText(["payments", "A new dependency"]);
  await lab.button("Add").click();
  await lab.fill(panel.getByRole("spinbutton", { name: /^Calls per request/ }), "0.1");
  await expect(call(page, "catalog", "payments")).toHaveText("×0.1");
  const text = await lab.yaml();
  expect(text).toMatch(/from: catalog,\s+to: payments,\s+perRequest: 0.1/);
  expect(native(text, "simulate", "-").calls).toHaveLength(4);
  await lab.button("Remove the call").click();
  await expect(call(page, "catalog", "payments")).toHaveCount(0);
  expect(await lab.yaml()).toBe(TEXT);
});

test("workloads of a paste are run together with one click", async ({ lab, page }) => {
  const apart = services(3, "15m").replace(/^[^]*?---\n/, "");
  await lab.open(apart);
  await expect(page.locator(".map")).toHaveCount(0);
  await lab.button("Run together").click();
  await expect(page.locator(".service")).toHaveCount(3);
  expect(Object.keys(native(await lab.yaml(), "simulate", "-").workloads)).toEqual(["s00", "s01", "s02"]);
});

test("a cycle is an error at its line", async ({ lab, page }) => {
  await lab.open(TEXT.replace("to: database}", "to: checkout}"));
  await expect(page.locator(".problems")).toContainText(/8[^]*cycle: catalog → checkout → catalog/);
});

for (const name of ["callee-at-max", "database-flood", "batch-takes-nodes", "retries-keep-callee-down", "vpa-and-hpa", "karpenter"]) {
  test(`${name} runs from a link as on the command line`, async ({ lab, page }) => {
    const text = example(name);
    const { summary, workload, workloads } = native(text, "simulate", "-");
    await new Lab(page, native(text, "link", "-", "--base", lab.url).url).open();
    await expect(lab.figure("peakPods")).toHaveText(String((workloads?.[workload].summary ?? summary).peakPods));
    await expect(page.locator(".service:not(.dependency)")).toHaveCount(Object.keys(workloads ?? {}).length);
    const ours = await page.evaluate(async (text) => (({ summary, workloads }) => ({ summary, workloads }))(await window.hpalab.simulate(text)), text);
    expect(ours).toEqual({ summary, workloads });
  });
}

test("a VPA's requests are drawn over time, and its mode is a control", async ({ lab, page }) => {
  await lab.openSettled(example("vpa-and-hpa"));
  await expect(page.locator(".verdict")).toContainText("The VPA took the CPU request from 1000m to 350m");
  await expect(page.locator("[data-chart]", { hasText: "CPU of a pod" })).toContainText("VPA target");
  const peak = Number(await lab.figure("peakReplicas").textContent());
  await page.getByLabel("VPA mode").selectOption({ label: "Off" });
  await expect.poll(async () => Number(await lab.figure("peakReplicas").textContent())).toBeLessThan(peak / 2);
  expect(await lab.yaml()).toMatch(/updateMode: ["']Off["']/);
});

test("the tuner covers all services, and its baseline holds for each", async ({ lab, page }) => {
  await lab.openSettled(TEXT);
  await lab.tab("Tune");
  for (const knob of ["Target", "Min replicas", "Windows"]) await page.locator("#tune").getByLabel(knob, { exact: true }).uncheck();
  await lab.button("Tune all services").click();
  await expect(page.getByRole("region", { name: "Whole System" })).toContainText("catalog: Max replicas 4 → 10", { timeout: 60_000 });
  await lab.button("Apply and compare").click();
  await expect(lab.figure("droppedPercent")).toHaveText("0%");
  await box(page, "catalog").click();
  await expect(page.locator("[data-change=peakReplicas]")).toHaveText(/^\+\d/);
});

test("no way to scale passes while a callee fails its users", async ({ lab, page }) => {
  await lab.openSettled(TEXT.replace("  duration: 20m\n", "  duration: 20m\n  prices: {cpu: 0.04}\n"));
  await lab.tab("Cost");
  await expect(page.locator(".strategies li")).toHaveCount(4);
  await expect(page.locator(".strategies .best")).toHaveCount(0);
});
