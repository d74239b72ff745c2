// The built site on a loopback port, and the page as a person uses it.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const example = (name: string) => readFileSync(inProject(`crates/examples/scenarios/${name}.yaml`), "utf8");
export const input = (name: string) => readFileSync(inProject(`tests/inputs/page/${name}`), "utf8");

/** What the command line prints with --json, given this on standard input. */
export function native(input: string, ...words: string[]) {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  return JSON.parse(spawnSync(inProject("target/release/hpalab"), [...words, "--json", "--lang", "en"], options).stdout);
}

/** The site must work under any sub-path. */
const SUB_PATH = "/some/where";

export class Lab {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  /** Opens the page as someone who left this text there with the first release, or as a newcomer. */
  async open(text?: string) {
    if (text !== undefined) {
      // A tab's first, blank document has no origin, and so no storage.
      const leave = (text: string) => origin === "null" || Object.keys(localStorage).some((key) => key.startsWith("hpalab.entry.")) || localStorage.setItem("hpalab.text", text);
      await this.page.addInitScript(leave, text);
    }
    await this.page.goto(this.url);
    await this.whole();
  }

  /** The verdict grows when its cause arrives, which moves the charts under a pointer. */
  async openSettled(text?: string) {
    await this.open(text);
    await expect(this.page.locator(".cause")).toHaveAttribute("aria-busy", "false");
  }

  async reload() {
    // Work is stored as a render ends, which a test can outrun and a person cannot.
    await this.page.evaluate(() => new Promise((done) => requestIdleCallback(done, { timeout: 1000 })));
    await this.page.reload();
    await this.whole();
  }

  /** The figures and charts come first, before anything can be used. */
  async whole() {
    await this.page.locator(".cm-content").waitFor({ state: "attached" });
    await this.page.locator(".arriving").waitFor({ state: "detached" });
  }

  /** Through the clipboard, over everything in the editor. */
  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.getByRole("button", { name: "Paste your own" }).click();
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  /** Changes the text in the editor without replacing it: all but its first character is pasted. */
  async retype(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text.slice(1));
    await this.button("Paste your own").click();
    for (const key of ["ControlOrMeta+Home", "ArrowRight", "ControlOrMeta+Shift+End", "ControlOrMeta+V"]) await this.page.keyboard.press(key);
  }

  /** The editor's whole text, by copying it: CodeMirror renders only the lines in view. */
  async yaml() {
    await this.page.getByRole("button", { name: "Paste your own" }).click();
    await this.page.keyboard.press("ControlOrMeta+C");
    await this.tab("Sliders");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async drop(bytes: Buffer) {
    const dataTransfer = await this.page.evaluateHandle((base64) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "file"));
      return transfer;
    }, bytes.toString("base64"));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Clicks Share, closes its dialog, and returns what was copied. */
  async share() {
    await this.button("Share").click();
    await expect(this.page.getByRole("dialog")).toContainText("Copied to the clipboard.");
    await this.page.keyboard.press("Escape");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The same site in a clean profile. */
  async elsewhere(url: string) {
    const context = await this.page.context().browser().newContext({ permissions: ["clipboard-read", "clipboard-write"] });
    const lab = new Lab(await context.newPage(), url);
    await lab.page.goto(url);
    return lab;
  }

  /** Closes this tab and opens a new one, which has only what the browser keeps on disk. */
  async restart(url = this.url) {
    const lab = new Lab(await this.page.context().newPage(), this.url);
    await this.page.close();
    await lab.page.goto(url);
    await lab.whole();
    return lab;
  }

  /** The names in one list of the Saved dialog. */
  async entries(list: "Your work" | "Saved copies") {
    await this.button("Saved").click();
    const names = await this.page.getByRole("list", { name: list }).locator(".entry").allInnerTexts();
    await this.page.keyboard.press("Escape");
    return names;
  }

  async download(button: string | RegExp) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await file.path(), "utf8");
  }

  async choose(workload: string) {
    await this.workload().click();
    await this.fill(this.page.getByRole("combobox", { name: /^Search/ }), workload);
    await expect(this.workload()).toContainText(workload);
  }

  /** Through a slider's number box, wherever that is. */
  async set(label: string, value: string) {
    await this.showAllSettings();
    await this.fill(this.page.getByLabel(`${label}, as a number`, { exact: true }), value);
  }

  /** A lesson has only its own few. */
  showAllSettings = () => this.page.locator(".finder [aria-pressed=false]").evaluateAll((buttons) => buttons.forEach((button: HTMLElement) => button.click()));

  async openExample(title: string) {
    await this.button("Examples").click();
    await this.button(title).click();
  }

  workload = () => this.page.locator(".workload b");
  tab = (name: string) => this.page.getByRole("tab", { name, exact: true }).click();
  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  slider = (name: string) => this.page.getByRole("slider", { name, exact: true });
  figure = (key: string) => this.page.locator(`[data-figure=${key}]`);
  undo = () => this.button("Undo").click();
  pixels = (chart: string) => this.page.locator(`[data-chart=${chart}] canvas`).evaluate((canvas) => canvas.toDataURL());

  async fill(box: Locator, text: string) {
    await box.fill(text);
    await box.press("Enter");
  }

  /** `grip` is where the element is taken hold of, as a share of its width. */
  async drag(element: Locator, right: number, down = 0, grip = 0.5) {
    await expect(this.page.locator(".cause[aria-busy=true]")).toHaveCount(0);
    await element.scrollIntoViewIfNeeded();
    const box = await element.boundingBox();
    const [x, y] = [box.x + box.width * grip, box.y + box.height / 2];
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 6 });
    await this.page.mouse.up();
  }
}

export const test = base.extend<{ lab: Lab }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const files = sirv(inProject("dist"));
      const server = createServer((request, response) => {
        request.url = request.url.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : "/outside";
        files(request, response);
      });
      await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`);
      server.close();
    },
    { scope: "worker" },
  ],
  lab: async ({ page, context, site, browserName }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin !== new URL(site).origin && faults.push(request.url()));
    if (browserName === "chromium") await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await use(new Lab(page, site));
    expect(faults, "errors, and requests to other origins").toEqual([]);
  },
});
