// The site's files, by their addresses. Those are relative, so it works under any sub-path.
import { basename } from "node:path";
import { page, script } from "./bundle";
import { html, integrity } from "./html";

const NAMES = "[name]-[hash]";

export async function site(): Promise<Map<string, string | Uint8Array>> {
  const assets = await page(false, { splitting: true, entryNames: NAMES, chunkNames: NAMES, assetNames: NAMES });
  const files = new Map<string, string | Uint8Array>(assets.map((file) => [`assets/${basename(file.path)}`, file.contents]));
  const address = (pattern: RegExp): string | undefined => [...files.keys()].find((name) => pattern.test(name));

  const index = html(
    [
      `<link rel="stylesheet" href="${address(/page-.*css/)}" />`,
      `<script type="module" src="${address(/page-.*js/)}"></script>`,
      `<link rel="preload" href="${address(/program-|program\./)}" as="fetch" fetchpriority="low" crossorigin />`,
    ],
    { script: "'self'", style: "'self'", data: "'self'", workers: "'self' blob:" },
  );
  const hashes = Object.fromEntries([["./", index] as const, ...files].map(([name, contents]) => [name, integrity(contents)]));
  files.set("service-worker.js", await script("offline/service-worker.ts", { FILES: JSON.stringify(hashes) }));
  return files.set("index.html", index);
}
