// What the pool and a worker say to each other.
import type { Collections } from "../shipped";

/** All of the program. */
export interface Parts {
  first: WebAssembly.Module;
  rest?: WebAssembly.Module;
  texts: Collections;
}

export type Request = Parts | { name: string; input: Uint8Array };

/** With no bytes, the job failed. */
export interface Reply {
  bytes?: Uint8Array;
  isLast: boolean;
}
