// On a slow network, the program's first part is in use before the rest has come.
import { expect, type Page } from "@playwright/test";
import { readdirSync } from "node:fs";
import { example, inProject, native, test } from "./lab";

const STILL_LOADING = "Reasons, advice and tools are still loading";

/** Holds the rest back until `release` is called. Only a page that cannot wait asks for it with an XHR, which is served. */
async function holdRest(page: Page) {
  const held = { waits: 0, release: undefined };
  const released = new Promise((resolve) => (held.release = resolve));
  await page.route("**/rest-*.wasm", async (route) => {
    if (route.request().resourceType() === "xhr") held.waits++;
    else await released;
    await route.continue();
  });
  return held;
}

async function openFirstPart(page: Page, url: string) {
  await page.goto(url);
  await expect(page.getByRole("status").filter({ hasText: STILL_LOADING })).toBeVisible();
}

test("the sliders work at once, and reasons and advice follow", async ({ lab, page }) => {
  const rest = await holdRest(page);
  await openFirstPart(page, lab.url);
  const before = await lab.pixels("replicas");
  await lab.slider("Target CPU").click();
  await lab.fill(page.getByLabel("Min replicas, as a number"), "1");
  expect(await lab.pixels("replicas")).not.toBe(before);
  await lab.button("Examples").click();
  expect(rest.waits).toBe(0);

  rest.release();
  await expect(page.getByRole("dialog")).toContainText("A lunchtime rush");
  await page.keyboard.press("Escape");
  await expect(page.getByText(STILL_LOADING)).toHaveCount(0);
  await expect(page.locator(".cause")).toContainText("Mostly");
  await expect(page.locator(".problems")).toContainText("minReplicas");
  await expect(page.getByLabel("Min replicas, as a number")).toHaveValue("1");
});

test("no example needs the rest for its link, its charts or its sliders", async ({ lab, page }) => {
  test.slow();
  const rest = await holdRest(page);
  await openFirstPart(page, lab.url);
  for (const file of readdirSync(inProject("crates/examples/scenarios"))) {
    const text = example(file.replace(".yaml", ""));
    await page.goto(native(text, "link", "-", "--base", lab.url).url);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (const slider of await page.locator("#controls [type=range]").all()) await slider.press("ArrowRight");
    expect(rest.waits, file).toBe(0);
  }
});

test("what needs the rest before it has come waits for it, and gives the same", async ({ lab, page }) => {
  const rest = await holdRest(page);
  await openFirstPart(page, lab.url);
  const values = "autoscaling:\n  enabled: true\n  minReplicas: 7\n  maxReplicas: 9\n  targetCPUUtilizationPercentage: 55\n";
  await page.evaluate((text) => navigator.clipboard.writeText(text), values);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.getByLabel("Min replicas, as a number")).toHaveValue("7");
  expect(rest.waits).toBe(1);
  rest.release();
  await expect(page.locator(".reasons-body")).toBeVisible();
});

test("a failed download of the rest is tried again", async ({ page, site }) => {
  await page.route("**/rest-*.wasm", (route) => route.abort());
  await openFirstPart(page, site);
  await page.unrouteAll();
  await expect(page.locator(".reasons-body")).toBeVisible();
});
