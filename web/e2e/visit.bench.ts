// A new visitor on a slow network, with a host that gzips as GitHub Pages does.
import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { Lab, inProject, native, test } from "./lab";
import { scenario } from "./timing";

const NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".json": "application/json" };

async function host() {
  const names = ["index.html", "service-worker.js", ...readdirSync(inProject("dist/assets")).map((name) => `assets/${name}`)];
  const files = new Map(names.map((name) => [`/${name}`, { type: TYPES[extname(name)], bytes: readFileSync(inProject(`dist/${name}`)) }]));
  for (const file of files.values()) if (file.type) file.bytes = gzipSync(file.bytes);
  const server = createServer((request, response) => {
    const file = files.get(request.url === "/" ? "/index.html" : request.url);
    response.writeHead(file ? 200 : 404, { "Cache-Control": "max-age=600", ...(file?.type && { "Content-Type": file.type, "Content-Encoding": "gzip" }) }).end(file?.bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

test("first visit", async ({ browser }) => {
  const { server, url } = await host();
  const link = native(scenario("hour"), "link", "-", "--base", url).url;
  console.log("\nA new visitor at 1.6 Mbit/s and 150 ms: something to read; the charts, moved by a slider; the reasons and the editor");
  for (const [name, address, locale] of [["The home page", url, "en"], ["A link", link, "en"], ["A link, in Chinese", link, "zh-CN"]]) {
    const page = await (await browser.newContext({ locale, viewport: { width: 1440, height: 900 } })).newPage();
    const session = await page.context().newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", NETWORK);
    await page.goto(address, { waitUntil: "commit" });
    const charts = await page.evaluate(async () => {
      const frame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      const canvas = () => document.querySelector<HTMLCanvasElement>("[data-chart=replicas] canvas");
      do await frame();
      while (!canvas()?.width || document.getElementById("loading"));
      const [before, slider] = [canvas().toDataURL(), document.querySelector<HTMLInputElement>("#controls [type=range]")];
      slider.value = slider.min;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      do await frame();
      while (canvas().toDataURL() === before);
      return performance.now();
    });
    await new Lab(page, url).whole();
    await expect(page.locator(".reasons-body")).toBeVisible({ timeout: 30_000 });
    const [text, whole] = await page.evaluate(() => [performance.getEntriesByName("first-contentful-paint")[0].startTime, performance.now()]);
    console.log(`  ${name.padEnd(19)} ${[text, charts, whole].map((time) => `${(time / 1000).toFixed(1)} s`.padStart(7)).join(" ")}`);
    const files = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name, encodedBodySize, responseEnd }) => ({ name, encodedBodySize, responseEnd })));
    for (const file of address === url ? files : []) {
      console.log(`    ${(file.encodedBodySize / 1000).toFixed(0).padStart(5)} KB by ${(file.responseEnd / 1000).toFixed(1).padStart(4)} s  ${file.name.replace(url, "")}`);
    }
    await page.context().close();
  }
  server.close();
});
