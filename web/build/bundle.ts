// Bundles the page's scripts and styles with the program that Trunk has built.
import { build, type BuildOptions, type Plugin } from "esbuild";
import lzma from "lzma-native";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { manual } from "./manual";
import { canSplit, split, whole, type Parts } from "./parts";
import { shipped } from "./shipped";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("this is a hook of Trunk; run `trunk build` at the top of the checkout");

/** What Trunk moves to dist/ once its hooks have run. */
export const STAGING = staging;

/** A static host offers gzip at best, and xz is a quarter smaller. Packing would slow `trunk serve` down. */
const IS_PACKED = process.env.TRUNK_PROFILE === "release";
const PROGRAM = join(STAGING, "hpalab-web_bg.wasm");
/** script/instance.ts adds imports of its own, which the bindings' `init` has no way to take. */
const BINDINGS = `${readFileSync(join(STAGING, "hpalab-web.js"), "utf8")}\nexport { __wbg_get_imports as imports, __wbg_finalize_init as start };`;

const COMMON = {
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  logLevel: "warning",
  // The bindings use `import.meta` only when they are given no module, and a worker always gives one.
  logOverride: { "empty-import-meta": "silent" },
  write: false,
} as const;

/** Provides what script/built.d.ts declares. */
const built = (parts?: Parts): Plugin => ({
  name: "built",
  setup(plugin) {
    plugin.onResolve({ filter: /^built:worker$/ }, () => ({ path: "worker", namespace: "worker" }));
    plugin.onResolve({ filter: /^built:manual$/ }, () => ({ path: "manual", namespace: "manual" }));
    plugin.onLoad({ filter: /^/, namespace: "manual" }, () => ({ contents: `export default ${JSON.stringify(manual())}` }));
    const loader = plugin.initialOptions.splitting ? "file" : "dataurl";
    plugin.onResolve({ filter: /^built:first\.wasm$/ }, () => ({ path: `program.wasm${IS_PACKED ? ".xz" : ""}`, namespace: "first" }));
    plugin.onLoad({ filter: /^/, namespace: "first" }, () => ({ contents: parts?.first, loader }));
    plugin.onResolve({ filter: /^built:rest\.wasm$/ }, () => ({ path: "rest.wasm", namespace: "rest" }));
    plugin.onLoad({ filter: /^/, namespace: "rest" }, () => (parts?.rest ? { contents: parts.rest, loader } : { contents: 'export default ""' }));
    plugin.onResolve({ filter: /^built:.*\.texts$/ }, ({ path }) => ({ path: path.replace(/built:(.*)texts/, "$1json"), namespace: "texts" }));
    plugin.onLoad({ filter: /^/, namespace: "texts" }, ({ path }) => ({ contents: shipped(path.replace(".json", "")), loader }));
    plugin.onResolve({ filter: /^built:bindings$/ }, () => ({ path: "bindings", namespace: "bindings" }));
    plugin.onLoad({ filter: /^/, namespace: "bindings" }, () => ({ contents: BINDINGS }));
    plugin.onLoad({ filter: /^/, namespace: "worker" }, async () => ({ contents: await script("script/workers/worker.ts"), loader: "text" }));
  },
});

/** A classic script that needs no other file. */
export async function script(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], define, plugins: [built()] });
  return outputFiles.map((file) => file.text).join("");
}

export async function page(isOneFile: boolean, options: BuildOptions = {}) {
  const { first: unpacked, rest } = IS_PACKED && !isOneFile && canSplit() ? split(PROGRAM) : whole(PROGRAM);
  const first = IS_PACKED ? await new Promise<Buffer>((done) => lzma.compress(unpacked, 6, done)) : unpacked;
  const { outputFiles } = await build({
    ...options,
    ...COMMON,
    entryPoints: [
      { in: "script/boot.ts", out: "page" },
      { in: "style/index.css", out: "page" },
    ],
    format: "esm",
    outdir: join(STAGING, "assets"),
    define: { IS_ONE_FILE: String(isOneFile), IS_PACKED: String(IS_PACKED), PROGRAM_BYTES: String(first.length) },
    plugins: [built({ first, rest })],
  });
  return outputFiles;
}
