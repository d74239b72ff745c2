// The program, downloaded and compiled once for the page and all its workers.
import firstAddress from "built:first.wasm";
import restAddress from "built:rest.wasm";
import { XzReadableStream } from "xz-decompress";
import { fetchNow } from "./fetch-now";
import { instantiate } from "./instance";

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
const downloadRest = (): Promise<WebAssembly.Module> =>
  body(restAddress).then(compile).catch(() => pause(RETRY_MILLISECONDS).then(downloadRest));

const first = downloadFirst();
const rest = restAddress ? first.then(downloadRest) : first.then(() => undefined);
export const parts = Promise.all([first, rest]);
// `launch` reports the failure.
parts.catch(() => {});

let isComplete = false;
export const isWhole = (): boolean => isComplete;

/** Starts the page's program, once `needs` has settled. `whole` follows when it has both parts. */
export async function launch(needs: Promise<unknown>): Promise<{ start(): void; whole: Promise<void> }> {
  const restNow = (): WebAssembly.Module =>
    new WebAssembly.Module(Uint8Array.from(fetchNow(new URL(restAddress, import.meta.url), "x-user-defined"), (byte) => byte.charCodeAt(0)));
  const [instance] = await Promise.all([first.then((module) => instantiate(module, restNow)), needs]);
  const whole = rest.then((module) => {
    if (module) instance.complete(module);
    isComplete = true;
  });
  await Promise.race([whole, pause(performance.now() < SLOW_MILLISECONDS ? SLOW_MILLISECONDS : 0)]);
  return { start: instance.start, whole };
}
