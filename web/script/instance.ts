// Puts the two parts of the program together; see build/parts.ts.
import { imports, start } from "built:bindings";

export interface Instance {
  start(): void;
  /** Adds the second part. Only the first call has any effect. */
  complete(rest: WebAssembly.Module): void;
}

/** Until it is complete, a call into the second part goes to a placeholder, which waits for `restNow`. */
export async function instantiate(first: WebAssembly.Module, restNow?: () => WebAssembly.Module): Promise<Instance> {
  let second: WebAssembly.Instance | undefined;
  const complete = (rest: WebAssembly.Module): void => void (second ??= new WebAssembly.Instance(rest, { primary: instance.exports }));
  const call = (slot: number, values: unknown[]): unknown => {
    if (restNow) complete(restNow());
    // The second part has put its functions in the placeholders' slots.
    const table = Object.values(instance.exports).filter((value) => value instanceof WebAssembly.Table).at(-1);
    return (table?.get(slot) as (...values: unknown[]) => unknown)(...values);
  };
  const placeholder = new Proxy({}, { get: (_, slot) => (...values: unknown[]) => call(Number(slot), values) });
  const instance = await WebAssembly.instantiate(first, { ...imports(), placeholder });
  return { start: () => start(instance, first), complete };
}
