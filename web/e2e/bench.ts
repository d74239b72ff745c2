// Reports times and asserts none. Run by `cargo xtask bench`.
import { expect } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inProject, test, type Lab } from "./lab";

const SCENARIOS = { hour: 200, day: 100, week: 20 };
const scenario = (name: string) => readFileSync(inProject(`tests/bench/${name}.yaml`), "utf8");

function report(name: string, times: number[]) {
  const at = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1).padStart(7);
  console.log(`  ${name.padEnd(4)}  median ${at(0.5)} ms   p95 ${at(0.95)} ms`);
}

async function slide(lab: Lab, runs: number) {
  const before = await lab.pixels("replicas");
  // An input is sent as a frame begins, and the clock stops in the first task after that frame's paint.
  const times = await lab.slider("Target CPU").evaluate(async (slider: HTMLInputElement, runs) => {
    const times = [];
    for (let run = -10; run < runs; run++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      slider.value = String(40 + ((run + 10) % 25));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      const { port1, port2 } = new MessageChannel();
      await new Promise((painted) => {
        port1.onmessage = painted;
        port2.postMessage(null);
      });
      if (run >= 0) times.push(performance.now() - start);
    }
    return times;
  }, runs);
  expect(await lab.pixels("replicas")).not.toBe(before);
  return times;
}

test("engine", async ({ lab, browser }) => {
  await lab.open();
  console.log(`\nChromium ${browser.version()}, text to result`);
  for (const [name, runs] of Object.entries(SCENARIOS)) {
    const times = await lab.page.evaluate(
      async ({ text, runs }) => {
        const times = [];
        for (let run = -10; run < runs; run++) {
          const start = performance.now();
          if (!(await window.hpalab.simulate(text)).summary) throw new Error("refused");
          if (run >= 0) times.push(performance.now() - start);
        }
        return times;
      },
      { text: scenario(name), runs },
    );
    report(name, times);
  }
});

test("slider", async ({ lab }) => {
  console.log("\nSlider input to painted charts");
  await lab.open();
  for (const [name, runs] of Object.entries(SCENARIOS)) {
    await lab.paste(scenario(name));
    await lab.tab("Controls");
    report(name, await slide(lab, runs));
  }
});

test("import", async ({ lab, page }) => {
  const rows = Array.from({ length: 40_320 }, (_, index) => `${1_900_000_000_000 + index * 15_000},${Math.round(2200 + 1200 * Math.sin(index / 917) + ((index * 7919) % 97))}`);
  await lab.open(scenario("hour"));
  await lab.tab("Import");
  const [preview, use] = await page.locator(".import textarea").evaluate(async (box: HTMLTextAreaElement, text) => {
    const timed = async (act: () => void) => {
      const start = performance.now();
      act();
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return Math.round(performance.now() - start);
    };
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    return [
      await timed(() => box.closest("main").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))),
      await timed(() => document.querySelector<HTMLElement>(".import .primary").click()),
    ];
  }, `Time,rps\n${rows.join("\n")}`);
  console.log(`\nA week of samples at 15 s: preview ${preview} ms, into the scenario ${use} ms; then a slider`);
  await lab.tab("Controls");
  report("week", await slide(lab, 20));
});

test("download", () => {
  const files = readdirSync(inProject("dist"), { recursive: true, encoding: "utf8" }).filter((file) => /\.\w+$/.test(file));
  const size = (files: string[]) => Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(inProject(`dist/${file}`))).length, 0) / 1000);
  const isLater = (file: string) => file.endsWith("editor.js");
  console.log(`\nDownload, gzip: ${size(files.filter((it) => !isLater(it)))} KB before the first chart, ${size(files.filter(isLater))} KB after`);
});
