// What the page needs before and beside its WebAssembly: the public API, and the editor on demand.
import type { Editor } from "./editor";

type Simulate = (text: string) => unknown;

declare global {
  interface Window {
    /** The public API. */
    hpalab: { simulate(text: string): Promise<unknown> };
    /** Called by the Rust side alone; see src/host.rs. */
    hpalabHost: {
      engineReady(simulate: Simulate): void;
      mountEditor(parent: HTMLElement, onChange: (text: string) => void, onReady: (editor?: Editor) => void): void;
    };
  }
}

// The API exists from the start, and its calls wait for the engine.
const engine = new Promise<Simulate>((engineReady) => {
  window.hpalabHost = {
    engineReady,
    mountEditor(parent, onChange, onReady) {
      import("./editor").then(
        ({ Editor }) => onReady(new Editor(parent, onChange)),
        () => onReady(),
      );
    },
  };
});

window.hpalab = {
  async simulate(text) {
    if (typeof text !== "string") throw new TypeError("hpalab.simulate takes the scenario's text, as a string");
    return (await engine)(text);
  },
};
