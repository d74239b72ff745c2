// The texts that the program leaves out; see build/shipped.ts. Most come with its second part.
import chineseFirst from "built:chinese-first.texts";
import chineseRest from "built:chinese-rest.texts";
import examples from "built:examples.texts";
import lessons from "built:lessons.texts";
import { fetchNow } from "./fetch-now";
import { withStorage } from "./storage";

type Texts = Record<string, string>;
export type Collections = Record<string, Texts>;

/** The files of each collection, in the order in which a key is looked for. */
const FILES = { chinese: [chineseFirst, chineseRest], library: [examples, lessons] };
const here: Record<string, Texts> = {};

async function load(file: string): Promise<Texts> {
  return (here[file] ??= (await (await fetch(new URL(file, import.meta.url))).json()) as Texts);
}

export async function loadAll(): Promise<Collections> {
  const joined = async (files: string[]): Promise<Texts> => Object.assign({}, ...(await Promise.all(files.map(load)))) as Texts;
  const [chinese, library] = await Promise.all([joined(FILES.chinese), joined(FILES.library)]);
  return { chinese, library };
}

/** The page looks a link or stored work up among the examples. */
export function loadForStart(): Promise<unknown> {
  const language = withStorage(() => localStorage.getItem("hpalab.language")) ?? navigator.language;
  const hasWork = location.hash !== "" || withStorage(() => localStorage.length) !== 0;
  return Promise.all([/^zh/i.test(language) && load(chineseFirst), hasWork && load(examples)]);
}

export function shipped(name: keyof typeof FILES, key: string): string | undefined {
  for (const file of FILES[name]) {
    const text = (here[file] ??= JSON.parse(fetchNow(new URL(file, import.meta.url), "utf-8")) as Texts)[key];
    if (text !== undefined) return text;
  }
}
