import { expect, type Locator, type Page } from "@playwright/test";
import { example, test } from "./lab";

test.describe("on a small laptop", () => {
  test.use({ viewport: { width: 1366, height: 768 } });

  test("the first screen shows the verdict, the sliders, the charts and the pods without scrolling", async ({ lab, page }) => {
    await lab.open();
    const parts = [".welcome", ".verdict", ".featured", "[data-chart=replicas]", "[data-chart=metric-0]", ".decisive"];
    for (const part of parts) await expect(page.locator(part), part).toBeInViewport({ ratio: 0.99 });
    await expect(lab.button("Edit web-1-2")).toBeInViewport({ ratio: 0.99 });
  });

  test("each of the three starts leads to its first step, and a closed welcome stays closed", async ({ lab, page }) => {
    await lab.open();
    await lab.button("Drag a slider").click();
    await expect(lab.slider("Target CPU")).toBeFocused();
    await page.keyboard.press("ArrowRight");
    await expect(lab.slider("Target CPU")).toHaveValue("61");
    await lab.button("Take a lesson").click();
    await expect(page.getByRole("dialog", { name: "Lessons" })).toBeVisible();
    await page.keyboard.press("Escape");
    await page.evaluate((text) => navigator.clipboard.writeText(text), example("limit-hides-load"));
    await lab.button("Paste your HPA").click();
    await page.keyboard.press("ControlOrMeta+V");
    await expect(page.locator(".welcome")).toHaveCount(0);
    expect(await lab.yaml()).toBe(example("limit-hides-load"));

    await lab.openExample("A lunchtime rush");
    await page.locator(".welcome").getByRole("button", { name: "Dismiss" }).click();
    await lab.reload();
    await expect(page.locator(".welcome")).toHaveCount(0);
  });

  test("sliders and YAML are seen together", async ({ lab, page }) => {
    await lab.open();
    await lab.tab("Both");
    await lab.slider("Max replicas").fill("9");
    await expect(page.locator(".cm-line", { hasText: "maxReplicas: 9" })).toBeInViewport();
    await expect(lab.slider("Max replicas")).toBeInViewport();
  });
});

test("a setting is found by its label, its field or its group", async ({ lab, page }) => {
  await lab.open();
  const search = page.getByRole("searchbox", { name: "Find a setting" });
  await expect(lab.slider("Probe delay")).toHaveCount(0);
  for (const query of ["probe del", "INITIALDELAYSECONDS", "start-up"]) {
    await search.fill(query);
    await expect(lab.slider("Probe delay"), query).toBeVisible();
    await expect(lab.slider("Min replicas"), query).toHaveCount(0);
  }
  await search.fill("<b>none");
  await expect(page.locator("#controls")).toContainText("No setting here matches “<b>none”");
});

test("a slider's range returns with an undo", async ({ lab, page }) => {
  await lab.open();
  const usual = await lab.slider("Target CPU").getAttribute("max");
  await lab.fill(page.getByLabel("Target CPU, as a number"), "5000");
  await expect(lab.slider("Target CPU")).toHaveValue("5000");
  await lab.undo();
  await expect(lab.slider("Target CPU")).toHaveAttribute("max", usual);
});

test("Why shows the steps that changed the count, and folds the rest", async ({ lab, page }) => {
  await lab.open(example("one-pod-a-minute"));
  await lab.button("Next sync").click();
  const shown = page.locator("[data-stage]:visible");
  await expect(shown.last()).toHaveAttribute("data-stage", "policies");
  expect(await shown.count()).toBeLessThan(4);
  await page.getByText(/other steps did not change the count/).click();
  await expect(shown).toHaveCount(11);
});

test("cost is one click from its tab", async ({ lab }) => {
  await lab.open();
  await lab.tab("Cost");
  await lab.button("Add example prices").click();
  await expect(lab.figure("cost")).toContainText("$");
});

test("the gallery narrows to a symptom, and draws each example", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Examples").click();
  await lab.button("Never scales down").click();
  await expect(page.locator(".card")).toHaveCount(5);
  await expect(page.locator(".card .replicas")).toHaveCount(5);
  await lab.button("Idle memory holds the count").click();
  await expect(page.locator("[data-code=memory-never-scales-down]")).toBeVisible();
});

test("the manual opens where it is needed, in the page's language", async ({ lab, page }) => {
  await lab.open(example("limit-hides-load"));
  await page.locator("[data-code=target-unreachable]").getByRole("button", { name: "About this rule" }).click();
  await expect(page.getByRole("heading", { name: "target-unreachable" })).toBeInViewport();
  await page.keyboard.press("Escape");
  await lab.button("中文").click();
  await lab.button("手册：看懂结果").click();
  await expect(page.locator("article h3")).toHaveText("看懂结果");
  await page.locator(".manual nav").getByRole("link", { name: "解决问题" }).click();
  await expect(page.locator("article h3")).toHaveText("解决问题");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  /** From a point at this share of the element's width. */
  async function swipe(page: Page, element: Locator, grip: number, right: number, down: number) {
    const [box, touch] = [await element.boundingBox(), await page.context().newCDPSession(page)];
    const at = (share: number) => [{ x: box.x + box.width * grip + right * share, y: box.y + box.height / 2 + down * share }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= 8; step++) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 8) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("a slider is dragged with its chart in view, and a scroll from its track changes nothing", async ({ lab, page }) => {
    await lab.open();
    await lab.button("Sliders").tap();
    await swipe(page, lab.slider("Min replicas"), 0.1, 60, 4);
    await expect(lab.slider("Min replicas")).not.toHaveValue("2");
    await expect(page.locator("[data-chart=replicas] canvas")).toBeInViewport({ ratio: 0.99 });

    await swipe(page, lab.slider("Max replicas"), 0.8, 5, -120);
    await expect.poll(() => page.locator(".inputs").evaluate((panel) => panel.scrollTop)).toBeGreaterThan(0);
    await expect(page.getByLabel("Max replicas, as a number")).toHaveValue("15");
  });

  test("a fix brings its result into view", async ({ lab, page }) => {
    await lab.open(example("limit-hides-load"));
    await page.locator("[data-code=target-unreachable] .fix button").first().tap();
    await lab.button("Apply and compare").tap();
    await expect(page.locator("[data-change=droppedPercent]")).toBeInViewport();
  });
});
