// Reports times and asserts none. Run by `cargo xtask bench`.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { test } from "./lab";
import { services } from "./services";
import { paste, report, scenario, slide } from "./timing";

const RUNS = { hour: 200, day: 100, week: 20, "ten-days": 20, "ten-times-pods": 40, heavy: 5, "week-of-500-nodes": 3 };

test("engine", async ({ lab, browser }) => {
  await lab.open();
  // Until then a worker draws the sliders' curves, on the only other core.
  await lab.page.locator(".curve").first().waitFor({ state: "attached" });
  console.log(`\nChromium ${browser.version()}, text to result`);
  const medians = {};
  for (const [name, runs] of Object.entries(RUNS)) {
    const times = await lab.page.evaluate(
      async ({ text, runs }) => {
        const times = [];
        for (let run = -10; run < runs; run++) {
          const start = performance.now();
          // A new text each time, since the last parse is kept.
          if (!(await window.hpalab.simulate(`${text}# ${run}`)).summary) throw new Error("refused");
          if (run >= 0) times.push(performance.now() - start);
        }
        return times;
      },
      { text: scenario(name), runs },
    );
    medians[name] = report(name, times);
  }
  const ratio = (name: string) => (medians[name] / medians["day"]).toFixed(1);
  console.log(`  Ten times the duration takes ${ratio("ten-days")} times as long, and ten times the pods ${ratio("ten-times-pods")}`);
});

test("peer", async ({ lab, page }) => {
  test.skip(!process.env.HPALAB_PEER, "docs/performance.md says how to give one");
  await lab.open();
  await page.locator(".curve").first().waitFor({ state: "attached" });
  await page.evaluate(readFileSync(process.env.HPALAB_PEER, "utf8"));
  console.log("\nA day, in turn with the peer: medians of 60 runs");
  for (let trial = 0; trial < 5; trial++) {
    const [ours, theirs] = await page.evaluate(async (text) => {
      const median = async (run: (count: number) => unknown) => {
        const times = [];
        for (let count = -20; count < 60; count++) {
          const start = performance.now();
          await run(count);
          if (count >= 0) times.push(performance.now() - start);
        }
        return times.toSorted((a, b) => a - b)[30];
      };
      return [await median((count) => window.hpalab.simulate(`${text}# ${count}`)), await median(() => window.peer())];
    }, scenario("day"));
    console.log(`  ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms: ${(theirs / ours).toFixed(1)} times`);
  }
});

test("services", async ({ lab, page }) => {
  await lab.open();
  await paste(lab, services(20, "1h"));
  await expect(page.locator(".service")).toHaveCount(21);
  await page.waitForTimeout(5000);
  console.log("\nA System of 20 services for an hour, from a slider's input to the painted map and charts");
  report("20 services", await slide(lab, 100));
  console.log("\nA System of 60 services for a day, from a paste");
  for (let run = 0; run < 3; run++) {
    await paste(lab, scenario("hour"));
    await page.waitForTimeout(2000);
    console.log(`  ${await paste(lab, `${services(60, "24h")}# ${run}`)}`);
    await expect(page.locator(".service")).toHaveCount(61);
  }
});

test("slider", async ({ lab }) => {
  console.log("\nSlider input to painted charts");
  await lab.open();
  for (const name of ["hour", "day", "week"]) {
    await lab.paste(scenario(name));
    await lab.tab("Sliders");
    // The drag begins on a page that has finished with the paste.
    await lab.page.waitForTimeout(2000);
    report(name, await slide(lab, RUNS[name]));
  }
});

test("cause", async ({ lab }) => {
  console.log("\nLast input of a drag to the painted cause");
  await lab.open(scenario("hour"));
  await lab.page.waitForTimeout(2000);
  const times = await lab.slider("Target CPU").evaluate(async (slider: HTMLInputElement) => {
    const times = [];
    for (let drag = -3; drag < 40; drag++) {
      let start = 0;
      // Each drag ends at a target at which requests are dropped.
      for (let step = 4; step >= 0; step--) {
        await new Promise(requestAnimationFrame);
        start = performance.now();
        slider.value = String(70 + ((drag + 3) % 20) - step);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(".cause .answer"));
      await new Promise((painted) => setTimeout(painted));
      if (drag >= 0) times.push(performance.now() - start);
    }
    return times;
  });
  report("hour", times);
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
  await lab.tab("Sliders");
  report("week", await slide(lab, 20));
});

for (const name of ["week", "heavy", "week-of-500-nodes"]) {
  test(`opening ${name}`, async ({ lab, page }) => {
    await page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...given) => {
        const instance = await instantiate(...given);
        // The unpacker comes as bytes, and gives no instance directly.
        window.memory ??= instance.exports?.memory;
        return instance;
      };
    });
    await lab.open();
    const times = await paste(lab, scenario(name));
    await expect(lab.figure("peakReplicas")).toHaveText(/^[\d,]{3,}$/);
    const bytes = await page.evaluate(() => window.memory.buffer.byteLength + performance.memory.usedJSHeapSize);
    console.log(`\nPasting ${name}.yaml: ${times}; the page's heaps are ${(bytes / 1e6).toFixed(0)} MB`);
  });
}

test("tuner", async ({ lab, page }) => {
  await lab.open(scenario("hour"));
  await lab.tab("Tune");
  await page.locator(".curve").first().waitFor({ state: "attached" });
  const times = await lab.button("Find the cheapest settings").evaluate(async (button: HTMLElement) => {
    const frame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const times = [];
    for (let run = 0; run < 6; run++) {
      const start = performance.now();
      button.click();
      do await frame();
      while (document.querySelector("#tune progress"));
      times.push(performance.now() - start);
    }
    return times;
  });
  await expect(page.locator("#tune")).toContainText("1000 candidates were tried");
  console.log(`\nThe tuner, from the click to the painted answer: 1,000 candidates on ${page.workers().length} workers, ${times[0].toFixed(0)} ms the first time`);
  report("hour", times.slice(1));
});
