// What the build provides; see build/bundle.ts.

/** wasm-bindgen's bindings. */
declare module "built:bindings" {
  export function imports(): WebAssembly.Imports;
  /** Runs the program's `main`. */
  export function start(instance: WebAssembly.Instance, module: WebAssembly.Module): void;
}

/** The address of a part of the program, relative to the script. That of `rest` is empty where there is one part. */
declare module "built:*.wasm" {
  const address: string;
  export default address;
}

/** The address of a collection of texts; see build/shipped.ts. */
declare module "built:*.texts" {
  const address: string;
  export default address;
}

/** The source text of workers/worker.ts, bundled. */
declare module "built:worker" {
  const source: string;
  export default source;
}

/** Each page of docs/ as HTML, by its path without `.md`. */
declare module "built:manual" {
  const pages: Record<string, string>;
  export default pages;
}

declare const IS_ONE_FILE: boolean;
/** Whether the first part comes as xz, and how long it is as it comes. */
declare const IS_PACKED: boolean;
declare const PROGRAM_BYTES: number;
