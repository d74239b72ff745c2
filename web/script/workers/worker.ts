// A worker: the page's own program, which runs one job after another.
import { instantiate } from "../instance";
import type { Collections } from "../shipped";
import type { Reply, Request } from "./messages";

type Run = (name: string, input: Uint8Array) => Uint8Array | undefined;

const reply = (message: Reply): void => postMessage(message, { transfer: message.bytes ? [message.bytes.buffer] : [] });

let serveJobs: ((run: Run) => void) | undefined;
const program = new Promise<Run>((resolve) => (serveJobs = resolve));
let texts: Collections = {};
const shipped = (name: string, key: string): string | undefined => texts[name]?.[key];
Object.assign(globalThis, { hpalabHost: { serveJobs, shipped, reportProgress: (bytes: Uint8Array) => reply({ bytes, isLast: false }) } });

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    if ("name" in data) return reply({ bytes: (await program)(data.name, data.input), isLast: true });
    texts = data.texts;
    const instance = await instantiate(data.first);
    if (data.rest) instance.complete(data.rest);
    instance.start();
  } catch (error) {
    console.error(error);
    reply({ isLast: true });
  }
});
addEventListener("messageerror", () => reply({ isLast: true }));
