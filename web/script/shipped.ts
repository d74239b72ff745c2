// The Chinese, the lessons and the examples. They are fetched after the first chart, unless that needs them.
import chinese from "built:chinese.texts";
import library from "built:library.texts";
import { fetchNow } from "./fetch-now";
import { withStorage } from "./storage";

type Name = "chinese" | "library";
export type Collections = Partial<Record<Name, Record<string, string>>>;

const address = (name: Name): URL => new URL({ chinese, library }[name], import.meta.url);
const here: Collections = {};

async function load(name: Name): Promise<void> {
  here[name] ??= (await (await fetch(address(name))).json()) as Record<string, string>;
}

let all: Promise<Collections> | undefined;

export function loadAll(): Promise<Collections> {
  all ??= Promise.all([load("chinese"), load("library")]).then(() => here);
  all.catch(() => (all = undefined));
  return all;
}

/** Only a newcomer's first page can do without both. */
export async function loadForStart(): Promise<unknown> {
  if (IS_ONE_FILE || navigator.serviceWorker?.controller) return loadAll();
  const language = withStorage(() => localStorage.getItem("hpalab.language")) ?? navigator.language;
  const hasWork = location.hash !== "" || withStorage(() => localStorage.length) !== 0;
  return Promise.all([/^zh/i.test(language) && load("chinese"), hasWork && load("library")]);
}

export function shipped(name: Name, key: string): string | undefined {
  here[name] ??= JSON.parse(fetchNow(address(name), "utf-8")) as Record<string, string>;
  return here[name][key];
}
