// The texts that the program leaves out; see crates/messages/src/shipped.rs.
import { readdirSync, readFileSync } from "node:fs";

const TEXT = String.raw`"((?:[^"\\]|\\[^])*)"`;
/** `name(parameters) = "English" | "Chinese";` */
const ENTRY = new RegExp(String.raw`(\w+)(?:\([^()]*\))?\s*=\s*${TEXT}\s*\|\s*${TEXT}\s*;`, "g");
const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };
/** The first screen takes its sentences from these, and its labels from any. */
const FIRST_CATALOGS = /\/(charts|cluster|cluster_parts|control|engine|example|frame|karpenter|pace|page|problem|report|saving|scalers\/why|system|tuner|vpa)\.rs /;
const LONGEST_LABEL = 15;

const read = (path: string): string => readFileSync(`../${path}`, "utf8").replaceAll("\r\n", "\n");

function files(folder: string, extension: string): string[] {
  const names = readdirSync(`../${folder}`, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(extension)).map((name) => `${folder}/${name.replaceAll("\\", "/")}`).sort();
}

/** The value of a Rust string literal. */
const unescaped = (literal: string): string =>
  literal.replace(/\\(?:u\{(\w+)\}|(\n\s*)|([^]))/g, (_, code?: string, lineBreak?: string, letter: string = "") =>
    code ? String.fromCodePoint(parseInt(code, 16)) : lineBreak ? "" : (ESCAPES[letter] ?? letter),
  );

function chinese(): Map<string, string> {
  const entries = new Map<string, string>();
  for (const path of [...files("crates", ".rs"), ...files("web/src", ".rs")].filter((path) => /^(web|crates\/(?!cli\/)\w+)\/src\//.test(path))) {
    for (const [, name, , text = ""] of read(path).matchAll(ENTRY)) {
      if (entries.has(`${path} ${name}`)) throw new Error(`${path} has two messages named ${name}; rename one`);
      entries.set(`${path} ${name}`, unescaped(text));
    }
  }
  return entries;
}

function library(folder: string): [string, string][] {
  return files(folder, ".yaml").map((path) => [path.split("/").slice(2).join("/"), read(path)]);
}

const isOnFirstScreen = ([key, text]: [string, string]): boolean => text.length <= LONGEST_LABEL || FIRST_CATALOGS.test(key);

const CHINESE = [...chinese()];

const FILES: Record<string, [string, string][]> = {
  "chinese-first": CHINESE.filter(isOnFirstScreen),
  "chinese-rest": CHINESE.filter((entry) => !isOnFirstScreen(entry)),
  examples: library("crates/examples/scenarios"),
  lessons: library("crates/lessons/course"),
};

export const shipped = (name: string): string => JSON.stringify(Object.fromEntries(FILES[name] ?? []));
