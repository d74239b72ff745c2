// Work is kept wherever it began, and only the person ever removes any.
import { expect, type Page } from "@playwright/test";
import { example, input, native, test, type Lab } from "./lab";

const named = (name: string) => `# 我的\n${example("traffic-surge").replaceAll(/\bweb\b/g, name)}`;
const FIRST_RELEASE = JSON.parse(input("first-release-storage.json"));

/** Leaves no room for even a short value. */
const fillStorage = (page: Page) =>
  page.evaluate(() => {
    for (let [size, count] = [1 << 20, 0]; size >= 1; ) {
      try {
        localStorage.setItem(`other-${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });

async function saveCopy(lab: Lab, name: string) {
  await lab.button("Saved").click();
  await lab.fill(lab.page.getByRole("textbox", { name: "Name" }), name);
  await lab.page.keyboard.press("Escape");
}

test("edits to a link survive a reload and a restart, and the link itself still opens as it was sent", async ({ lab }) => {
  const { url } = native(named("sent"), "link", "-", "--base", lab.url);
  await lab.page.goto(url);
  await lab.set("Max replicas", "6");
  await lab.reload();
  await expect(lab.figure("peakReplicas")).toHaveText("6");

  const restarted = await lab.restart();
  await expect(restarted.figure("peakReplicas")).toHaveText("6");
  const again = await restarted.restart(url);
  await expect(again.figure("peakReplicas")).toHaveText("13");
  await again.button("Open my edits").click();
  await again.set("Max replicas", "7");
  expect(await again.entries("Your work")).toEqual(["sent"]);
});

test("edits to a saved copy survive a restart, leave the copy alone, and stay out of the address", async ({ lab, page }) => {
  await lab.open(named("shop"));
  await saveCopy(lab, "Friday");
  await lab.button("Saved").click();
  await lab.button("Friday").click();
  await lab.set("Max replicas", "6");
  await lab.set("Max replicas", "7");
  expect(page.url()).toBe(lab.url);

  const restarted = await lab.restart();
  await expect(restarted.figure("peakReplicas")).toHaveText("7");
  expect(await restarted.entries("Your work")).toEqual(["Friday 2", "shop"]);
  await restarted.button("Saved").click();
  await restarted.button("Friday").click();
  expect(await restarted.yaml()).toBe(named("shop"));
});

test("the text as first pasted outlasts a restart, and a link holds it unless it is left out", async ({ lab }) => {
  await lab.open();
  await lab.paste(named("shop"));
  await lab.tab("Sliders");
  await lab.set("Max replicas", "6");
  const restarted = await lab.restart();
  const recipient = await restarted.elsewhere(await restarted.share());
  await recipient.button("Share").click();
  await expect(recipient.page.locator(".first-pasted")).toHaveText("maxReplicas: 30");
  await recipient.page.getByLabel("as first pasted").uncheck();
  const third = await recipient.elsewhere(await recipient.page.getByRole("textbox", { name: "Link" }).inputValue());
  await third.button("Share").click();
  await expect(third.page.getByRole("dialog")).toContainText("maxReplicas: 6");
  await expect(third.page.getByRole("dialog")).not.toContainText("maxReplicas: 30");
});

test("a paste while the page is loading keeps its line endings", async ({ lab, page }) => {
  const text = named("shop").replaceAll("\n", "\r\n");
  let resolve: () => void;
  const promise = new Promise<void>((release) => (resolve = release));
  await page.route("**/*.wasm*", (route) => promise.then(() => route.continue()));
  await page.goto(lab.url, { waitUntil: "commit" });
  await expect(page.locator("#loading-text")).toBeFocused();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
  resolve();
  await expect(lab.figure("peakReplicas")).toHaveText("13");
  expect(await lab.yaml()).toBe(text);
});

test("the same paste is one entry, and typing over a text or emptying it leaves its entry whole", async ({ lab, page }) => {
  await lab.open();
  for (const name of ["one", "two", "one"]) await lab.paste(named(name));
  await lab.button("Paste your own").click();
  await page.keyboard.press("Delete");
  await lab.paste(named("three"));
  await lab.button("Paste your own").click();
  await page.keyboard.type("# new");
  expect(await lab.entries("Your work")).toEqual(["Untitled", "three", "one", "two"]);
  await lab.button("Saved").click();
  for (const name of ["one", "three"]) expect(await lab.download(`Download ${name}`)).toBe(named(name));
});

test("entries are renamed, a double click deletes one, and every deletion can be undone", async ({ lab, page }) => {
  await lab.open();
  for (const name of ["a", "b", "c"]) await lab.paste(named(name));
  await lab.button("Saved").click();
  await lab.button("Rename c").click();
  await page.keyboard.press("Escape");
  await lab.button("Rename c").click();
  await page.keyboard.type("<b>周五</b>\n");
  await expect(lab.button("<b>周五</b>")).toBeFocused();
  await lab.button("Delete b").dblclick();
  await expect(page.locator(".saved .entry")).toHaveText(["<b>周五</b>", "a"]);
  await lab.button("Delete a").click();
  await page.keyboard.press("Escape");
  await expect(lab.button("Saved")).toBeFocused();
  await lab.tab("Sliders");
  await lab.set("Max replicas", "6");
  await lab.reload();
  await lab.button("Saved").click();
  for (const name of ["a", "b"]) await lab.button(`Bring back ${name}`).click();
  expect(await (await lab.restart()).entries("Your work")).toEqual(["<b>周五</b>", "b", "a"]);
});

test("a copy that is replaced can be brought back", async ({ lab }) => {
  await lab.open(named("shop"));
  await saveCopy(lab, "Friday");
  await lab.set("Max replicas", "6");
  await saveCopy(lab, "Friday");
  expect(await lab.entries("Saved copies")).toEqual(["Friday"]);
  await lab.button("Saved").click();
  await lab.button("Bring back Friday").click();
  await lab.button("Friday").last().click();
  await expect(lab.figure("peakReplicas")).toHaveText("13");
});

test("a full storage is said, drops nothing, and takes the work once there is room", async ({ lab, page }) => {
  const large = `${named("large")}# ${Array.from({ length: 3000 }, (_, index) => (index * 7919) % 10007).join(" ")}\n`;
  await lab.open(large);
  await lab.paste(named("kept"));
  await expect.poll(() => lab.entries("Your work")).toEqual(["kept", "large"]);
  await fillStorage(page);
  await lab.paste(named("late"));
  await lab.openExample("A whole day");
  await lab.reload();
  await expect(page.getByRole("alert")).toContainText("Not saved");
  expect(await lab.download("Download late")).toBe(named("late"));
  expect(await lab.entries("Your work")).toEqual(["kept", "large"]);

  await lab.button("Saved").click();
  await lab.button("Delete large").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await (await lab.restart()).entries("Your work")).toEqual(["late", "kept"]);
});

test("with storage blocked, the page works, says so, and offers the text", async ({ lab, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => { throw new DOMException("", "SecurityError"); } });
  });
  await lab.open();
  await lab.set("Max replicas", "6");
  await expect(page.getByRole("alert")).toContainText("Not saved");
  await lab.button("Lessons").click();
  await page.getByRole("button", { name: "Readiness probes: the initial delay" }).click();
  await page.goBack();
  await expect(lab.figure("peakReplicas")).toHaveText("6");
  expect(await lab.download("Download web")).toContain("maxReplicas: 6\n");
  await lab.button("Saved").click();
  await lab.button("Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("full or blocked");
});

for (const isFull of [false, true]) {
  test(`all that the first release stored opens with the same results${isFull ? ", in a full storage" : ""}`, async ({ lab, page }) => {
    const { storage, peakReplicas, fridayText } = FIRST_RELEASE;
    const expectPeak = async (peak: number, baseline?: number) => {
      await expect(lab.figure("peakReplicas")).toHaveText(String(peak));
      await expect(page.locator("[data-change=peakReplicas]")).toHaveText(baseline ? [`−${baseline - peak}`] : []);
    };
    const open = async (name: string) => {
      await lab.button("Saved").click();
      await lab.button(name).click();
    };
    await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
    await page.goto(`${lab.url}blank`);
    await page.evaluate((storage) => Object.assign(localStorage, storage) && undefined, storage);
    if (isFull) await fillStorage(page);
    await lab.open();
    await lab.reload();
    await expect(page.getByRole("alert")).toContainText(/Out of date.*many/);
    await expect(lab.workload()).toHaveText("shop/search");
    await expectPeak(peakReplicas.lastGood, peakReplicas.baseline);
    expect(await lab.yaml()).toBe(storage["hpalab.text"]);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    expect(await lab.entries("Your work")).toEqual(["cart", "orders", "mailer"]);

    for (const [place, name] of ["orders", "mailer"].entries()) {
      await open(name);
      await expectPeak(peakReplicas.earlier[place]);
      expect(await lab.yaml()).toBe(storage[`hpalab.earlier.${place}`]);
    }
    await open("Friday v1.2 周五");
    await expectPeak(peakReplicas.friday, peakReplicas.fridayBaseline);
    await expect(page.locator(".clock")).toHaveText("3:15");
    expect(await lab.yaml()).toBe(fridayText);
    await open("two");
    await expectPeak(peakReplicas.baseline);
    await lab.button("Lessons").click();
    await expect(page.getByRole("button", { name: "Readiness probes: the initial delay" })).toContainText("Passed with a top score");
    if (!isFull) expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => /text|earlier|saved|baseline/i.test(key)))).toEqual([]);
  });
}

test("edits that the first release kept in a history entry become an entry", async ({ lab, page }) => {
  const { storage, fridayText } = FIRST_RELEASE;
  await page.addInitScript((edited) => location.hash && history.replaceState(edited, ""), storage["hpalab.saved.Friday v1.2 周五"]);
  await page.goto(`${lab.url}#${storage["hpalab.saved.two"]}`);
  await expect(lab.figure("peakReplicas")).toHaveText("9");
  expect(await (await lab.restart()).yaml()).toBe(fridayText);
});
