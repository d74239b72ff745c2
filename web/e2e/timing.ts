// What the benchmarks share. They report times and assert none.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { type Lab, inProject } from "./lab";

export const scenario = (name: string) => readFileSync(inProject(`tests/bench/${name}.yaml`), "utf8");

/** Returns the median. */
export function report(name: string, times: number[]) {
  const at = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];
  console.log(`  ${name.padEnd(17)}  median ${at(0.5).toFixed(1).padStart(7)} ms   p95 ${at(0.95).toFixed(1).padStart(7)} ms`);
  return at(0.5);
}

export async function slide(lab: Lab, runs: number) {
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

/** From a paste to the painted result, and the longest wait between two frames. */
export function paste(lab: Lab, text: string) {
  return lab.page.evaluate(async (text) => {
    const frame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    await new Promise((settled) => setTimeout(settled, 500));
    const start = performance.now();
    let [last, longest, charts] = [start, 0, undefined];
    document.querySelector("main").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    do {
      await frame();
      [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
      if (!document.querySelector(".stale")) charts ??= last - start;
    } while (document.querySelector(".stale, .behind"));
    return `charts in ${charts.toFixed(0)} ms and reasons in ${(last - start).toFixed(0)} ms, with at most ${longest.toFixed(0)} ms between frames`;
  }, text);
}
