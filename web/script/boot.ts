// What the page needs before and beside its WebAssembly: the public API, and the browser's services.
import type { Editor, Hooks } from "./editor";
import { attempt, clearSuspicion, keep, loadFailure, setFailureWords } from "./failure";
import { chooseFile, chooseFolder, download, listenForDrops, onFiles } from "./files";
import { finishLoading, listenWhileLoading, showInLoadingScreen, type Open } from "./loading";
import { keepOffline } from "./offline";
import { completion, isWhole, launch } from "./program";
import { picture } from "./picture";
import { shipped } from "./shipped";
import { cancelJob, startJob, workerCount } from "./workers/pool";

/** `answer` gets nothing if the engine failed, and `restOf` where the keys that take more runs are still to be found. */
type Simulate = (text: string, answer: (result?: object, restOf?: (text: string) => string) => void) => void;

/** These keys take dozens of runs, so they wait until one of them is read. */
function withRest(result: object, find: () => string): object {
  let rest: Record<string, unknown> | undefined;
  for (const key of ["verdict", "guess"]) {
    const settle = (value: unknown): unknown => (Object.defineProperty(result, key, { value, writable: true }), value);
    Object.defineProperty(result, key, { get: () => settle((rest ??= JSON.parse(find()) as Record<string, unknown>)[key]), set: settle });
  }
  return result;
}

let engineReady: (simulate: Simulate) => void;
// The API exists from the start, and its calls wait for the engine.
const engine = new Promise<Simulate>((resolve) => (engineReady = resolve));

let editorReady: (editor?: Editor) => void;
const placeCursor = new Promise<(offset: number) => void>((resolve) => (editorReady = (editor) => resolve((offset) => editor?.placeCursor(offset))));

/** Called by the Rust side alone; see src/host.rs. */
const host = {
  engineReady: (simulate: Simulate): void => engineReady(simulate),
  shipped,
  isWhole,
  whenWhole: (then: () => void): void => void completion.then(then),
  attempt,
  keep,
  clearSuspicion,
  setFailureWords,
  startJob,
  cancelJob,
  workerCount,
  mountEditor(parent: HTMLElement, onReady: (editor?: Editor) => void, ...hooks: Hooks): void {
    const mounted = import("./editor").then(
      ({ Editor }) => new Editor(parent, ...hooks),
      () => undefined,
    );
    void mounted.then((editor) => (onReady(editor), editorReady(editor)));
  },
  showManual(parent: HTMLElement, page: string, language: string, missing: string, openExample: (id: string) => void): void {
    import("./manual").then(
      ({ showManual }) => showManual(parent, page, language, openExample),
      () => (parent.textContent = missing),
    );
  },
  finishLoading: (open: Open): void => void finishLoading(open, placeCursor),
  async copy(text: string, report: (isCopied: boolean) => void): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // There is no clipboard outside a secure context, and it may be refused.
      return report(false);
    }
    report(true);
  },
  download: (name: string, text: string): void => download(name, new Blob([text], { type: "text/plain;charset=utf-8" })),
  downloadCharts: (name: string): void => picture().toBlob((png) => png && download(name, png)),
  onFiles,
  chooseFile,
  chooseFolder,
};

declare global {
  interface Window {
    /** The public API. */
    hpalab: { simulate(text: string): Promise<unknown> };
    hpalabHost: typeof host;
  }
}

window.hpalabHost = host;
window.hpalab = {
  async simulate(text) {
    if (typeof text !== "string") throw new TypeError("hpalab.simulate takes the scenario's text, as a string");
    const [simulate] = await Promise.all([engine, completion]);
    return new Promise((resolve, reject) =>
      simulate(text, (result, restOf) => {
        if (!result) reject(new Error("the engine failed"));
        else resolve(restOf ? withRest(result, () => restOf(text)) : result);
      }),
    );
  },
};

listenWhileLoading();
listenForDrops();
void launch().then(
  (start) => start(),
  () => showInLoadingScreen(loadFailure()),
);
void engine.then(() => completion).then(keepOffline);
