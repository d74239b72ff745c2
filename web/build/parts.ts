// Splits the program in two, so that a new visitor has sliders and charts before the rest has come.
//
// The first part is what can be called without passing through a function of `LATER`. A wrong entry there makes the
// first screen wait for the rest, and changes no result. e2e/parts.spec.ts finds one.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { functionSizes, withoutNames } from "./wasm";

/** Paths that are looked for in a function's name and in its generic arguments. */
const LATER = anyOf([
  "hpalab_(advice|audit|event|lessons|review|traffic|tune)",
  "hpalab_diagnose::(proof|runner|suspects)",
  "hpalab_edit::(assist|convert)",
  "hpalab_experiment::(json|strategies)",
  "hpalab_explain::kubectl",
  "hpalab_input::(history|paste::(describe|fragment|made|output|state|terraform|values))",
  "hpalab_share::(export|link_report)",
  "hpalab_web::(api|cluster|fix|gallery|import|inspector|jobs|lessons|problems|saving::dialog|sharing|tuner|versions|why|workers::entry)",
  "postcard::de",
]);
/** What the first screen calls among those. */
const EARLY = anyOf([
  "hpalab_lessons::course",
  "hpalab_traffic::(compare|distance)",
  "hpalab_web::(import::distance|lessons::(bar|panel::goal_list|progress)|state::lesson|tuner::(curves|Overlays|Subject|use_disclosure))",
]);
/** The compiler merges functions that are alike, under any one of their names. So a small one's name says nothing. */
const LEAST_BYTES = 400;

export interface Parts {
  first: Buffer;
  rest?: Buffer;
}

function anyOf(paths: string[]): RegExp {
  return new RegExp(String.raw`\b(${paths.join("|")})\b`);
}

/** Other versions link the parts in other ways than script/instance.ts does. crates/xtask/src/tools.rs gets this one. */
export const canSplit = (): boolean => /version 121\b/.test(String(spawnSync("wasm-split", ["--version"]).stdout));

export const whole = (path: string): Parts => ({ first: withoutNames(readFileSync(path)) });

export function split(path: string): Parts {
  const folder = mkdtempSync(join(tmpdir(), "hpalab-"));
  const [list, first, rest] = [join(folder, "list"), join(folder, "first"), join(folder, "rest")];
  try {
    writeFileSync(list, laterFunctions(path).join("\n"));
    // Like functions pack better side by side.
    binaryen("wasm-opt", path, "--reorder-functions-by-name", "--debuginfo", "-o", first);
    binaryen("wasm-split", first, "--split-funcs", `@${list}`, "--export-prefix", "%", "-o1", first, "-o2", rest);
    return { first: readFileSync(first), rest: readFileSync(rest) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function laterFunctions(path: string): string[] {
  const printed = binaryen("wasm-opt", path, "--print-function-map", "--print-call-graph", "--quiet");
  const found = (pattern: RegExp): string[][] => [...printed.matchAll(pattern)].map((match) => match.slice(1));
  const sizes = functionSizes(readFileSync(path));
  const names = found(/^\d+:(.*)/gm).flat().slice(-sizes.length);
  const allowed = new Set(names.filter((name, place) => (sizes[place] ?? 0) < LEAST_BYTES || !isLater(name)));
  const callees = new Map(names.map((name) => [name, new Array<string>()]));
  for (const [from = "", to = ""] of found(/"(.*)" -> "(.*)";/g)) callees.get(from)?.push(to);
  // The graph draws exports in gray, and what can be called through a pointer with round corners.
  const reached = new Set(found(/^ *"([^"]*)" \[.*(?:gray|rounded)/gm).flat().filter((name) => allowed.has(name)));
  for (const name of reached) callees.get(name)?.forEach((callee) => allowed.has(callee) && reached.add(callee));
  return names.filter((name) => !reached.has(name));
}

/** Binaryen escapes a name's signs, and Rust puts a hash in brackets after each crate. */
function isLater(escaped: string): boolean {
  const name = escaped.replace(/\\5b\w+\\5d::/g, "::").replace(/\\\w\w/g, " ");
  return LATER.test(name) && !EARLY.test(name);
}

function binaryen(program: string, ...words: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stdout;
}
