import { messageOf } from "../../base/text.ts";
import type { Calls, Reply, Request } from "./worker.ts";

/**
 * A failed allocation ends in a bare trap, as a panic does. With this much memory in use, it is taken for the first:
 * one large vector that doubles may fail well below the browser's limit.
 */
const MUCH_MEMORY = 2 ** 28;
const OUT_OF_MEMORY = "it seems to have run out of memory. Open fewer files, or choose entry points under Scope.";

/** The worker's side of an `Engine`. `loadCore` must be cheap to call again. */
export function serve(calls: Partial<Calls>, loadCore: () => Promise<{ memory: WebAssembly.Memory }>): void {
  let memory: WebAssembly.Memory | undefined;

  async function answer({ name, args }: Request): Promise<Reply> {
    try {
      // A worker that only packs never pays for the wasm module.
      if (name !== "pack") ({ memory } = await loadCore());
      return { value: await (calls[name] as (...args: unknown[]) => unknown)(...args) };
    } catch (error) {
      const isFull = error instanceof WebAssembly.RuntimeError && (memory?.buffer.byteLength ?? 0) >= MUCH_MEMORY;
      return { error: isFull ? OUT_OF_MEMORY : messageOf(error) };
    }
  }

  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    self.postMessage(await answer(data));
  };
}
