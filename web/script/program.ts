// The program, downloaded and compiled once for the page and all its workers.
import firstAddress from "built:first.wasm";
import restAddress from "built:rest.wasm";
import { XzReadableStream } from "xz-decompress";
import { fetchNow } from "./fetch-now";
import { instantiate } from "./instance";
import { loadAll, loadForStart } from "./shipped";
import type { Parts } from "./workers/messages";

/** A network that brings the first part sooner is fast enough to wait for the rest. */
const SLOW_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 2000;

async function body(address: string): Promise<ReadableStream<Uint8Array>> {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  return response.body;
}

/** Not every server knows the media type that compiling during the download needs. */
const compile = (bytes: ReadableStream<Uint8Array>): Promise<WebAssembly.Module> =>
  WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));

async function downloadFirst(): Promise<WebAssembly.Module> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      document.querySelector("#loading progress")?.setAttribute("value", String((received += chunk.length) / PROGRAM_BYTES));
      next.enqueue(chunk);
    },
  });
  const bytes = (await body(firstAddress)).pipeThrough(counter);
  return compile(IS_PACKED ? new XzReadableStream(bytes) : bytes);
}

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The page is in use meanwhile, so a failure is no reason to give up. */
const persist = <T>(download: () => Promise<T>): Promise<T> => download().catch(() => pause(RETRY_MILLISECONDS).then(() => persist(download)));

const first = downloadFirst();

/** The rest follows the first part, so as not to slow it down. */
export const whole: Promise<Parts> = first.then(async (first) => {
  const [rest, texts] = await Promise.all([restAddress ? persist(() => body(restAddress).then(compile)) : undefined, persist(loadAll)]);
  return { first, rest, texts };
});

let isComplete = false;
export const isWhole = (): boolean => isComplete;

const restNow = (): WebAssembly.Module =>
  new WebAssembly.Module(Uint8Array.from(fetchNow(new URL(restAddress, import.meta.url), "x-user-defined"), (byte) => byte.charCodeAt(0)));

const instance = first.then((module) => instantiate(module, restNow));

/** When the page's own instance has both parts. */
export const completion = Promise.all([instance, whole]).then(([instance, { rest }]) => {
  if (rest) instance.complete(rest);
  isComplete = true;
});
// `launch` reports the failure.
completion.catch(() => {});

/** Resolves to the program's `main`. */
export async function launch(): Promise<() => void> {
  const [{ start }] = await Promise.all([instance, loadForStart()]);
  const isFast = IS_ONE_FILE || performance.now() < SLOW_MILLISECONDS;
  if (isFast) await Promise.race([completion, pause(SLOW_MILLISECONDS)]);
  return start;
}
