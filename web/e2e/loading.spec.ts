// What a person does before the program has arrived.
import { expect, type Page } from "@playwright/test";
import { Lab, example, test } from "./lab";

const TEXT = `# 我的 <b>\n${example("traffic-surge")}`;
const box = (page: Page) => page.getByRole("textbox", { name: /HPA Lab is loading/ });

/** Opens the page, and holds its program back until the function that is returned is called. */
async function openSlowly({ page, url }: Lab) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm*", (route) => released.then(() => route.continue()));
  await page.goto(url, { waitUntil: "commit" });
  await expect(box(page)).toBeFocused();
  return release;
}

test("a paste while loading is opened, wherever the last click was", async ({ lab, page }) => {
  const release = await openSlowly(lab);
  await page.evaluate((text) => navigator.clipboard.writeText(text), TEXT);
  await page.mouse.click(5, 5);
  await page.keyboard.press("ControlOrMeta+V");
  release();
  await expect(lab.figure("peakReplicas")).toHaveText("13");
  expect(await lab.yaml()).toBe(TEXT);
  await lab.reload();
  expect(await lab.yaml()).toBe(TEXT);
});

test("typing that began while loading goes on in the editor, and the draft is set aside", async ({ lab, page }) => {
  await page.addInitScript((text) => origin === "null" || localStorage.setItem("hpalab.text", text), TEXT);
  const release = await openSlowly(lab);
  const during = "0123456789".repeat(8);
  await page.keyboard.type("# before ");
  release();
  await page.keyboard.type(during, { delay: 30 });
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.type(" after");
  expect(await lab.yaml()).toBe(`# before ${during} after`);
  expect(await lab.entries("Your work")).toHaveLength(2);
});

test("a file that is dropped while loading is opened", async ({ lab }) => {
  const release = await openSlowly(lab);
  await lab.drop(Buffer.from(TEXT));
  release();
  await expect(lab.figure("peakReplicas")).toHaveText("13");
  expect(await lab.yaml()).toBe(TEXT);
});

test("a failed download is reported, and what was typed is opened after a reload", async ({ page, site }) => {
  await page.route("**/*.wasm*", (route) => route.fulfill({ status: 404 }));
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.getByRole("textbox").fill(TEXT);
  await page.unrouteAll();
  const lab = new Lab(page, site);
  await lab.reload();
  await expect(lab.figure("peakReplicas")).toHaveText("13");
  await expect(box(page)).toHaveCount(0);
});
