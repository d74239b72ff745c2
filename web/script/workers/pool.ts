// The pool behind src/workers.rs. Workers start from a Blob, which also works from file://.
import { whole } from "../program";
import type { Reply, Request } from "./messages";

const MOST_WORKERS = 8;
/** A cancelled job may finish in this time, which saves starting a new worker. */
const GRACE_MILLISECONDS = 60;
/** WebAssembly never gives memory back, so an idle worker is ended. */
const IDLE_MILLISECONDS = 20_000;

interface Job {
  id: number;
  request: Request;
  /** Gone once the job is cancelled. */
  listener?: (bytes: Uint8Array | undefined, isLast: boolean) => void;
}

let lastId = 0;
let queue: Job[] = [];
const members = new Set<Member>();
let script: Promise<string> | undefined;

export const workerCount = (): number => Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);

export function startJob(name: string, input: Uint8Array, isUrgent: boolean, listener: Job["listener"]): number {
  queue[isUrgent ? "unshift" : "push"]({ id: ++lastId, request: { name, input }, listener });
  assign();
  return lastId;
}

export function cancelJob(id: number): void {
  queue = queue.filter((job) => job.id !== id);
  [...members].find((member) => member.job?.id === id)?.cancel();
}

function assign(): void {
  for (let job = queue[0]; job; job = queue[0]) {
    const member = [...members].find((member) => !member.job) ?? (members.size < workerCount() && new Member());
    if (!member) return;
    queue.shift();
    member.take(job);
  }
}

async function spawn(): Promise<Worker> {
  script ??= whole.then(() => import("built:worker")).then((source) => URL.createObjectURL(new Blob([source.default], { type: "text/javascript" })));
  const [address, parts] = await Promise.all([script, whole]);
  const worker = new Worker(address);
  worker.postMessage(parts satisfies Request);
  return worker;
}

class Member {
  job?: Job;
  #timer?: number;
  readonly #worker = spawn().then(
    (worker) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#hear(data);
      worker.onerror = (event) => (event.preventDefault(), this.#hear({ isLast: true }));
      return worker;
    },
    () => {
      script = undefined;
      this.#hear({ isLast: true });
    },
  );

  constructor() {
    members.add(this);
  }

  take(job: Job): void {
    clearTimeout(this.#timer);
    this.job = job;
    void this.#worker.then((worker) => worker?.postMessage(job.request));
  }

  cancel(): void {
    delete this.job?.listener;
    this.#endAfter(GRACE_MILLISECONDS);
  }

  #hear({ bytes, isLast }: Reply): void {
    const listener = this.job?.listener;
    if (isLast) {
      this.job = undefined;
      // After a failure, the program's memory cannot be trusted.
      if (bytes) this.#endAfter(IDLE_MILLISECONDS);
      else this.#end();
    }
    listener?.(bytes, isLast);
    assign();
  }

  #endAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#end(), assign()), milliseconds);
  }

  #end(): void {
    members.delete(this);
    void this.#worker.then((worker) => worker?.terminate());
  }
}
