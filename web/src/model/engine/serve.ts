import { messageOf } from "../../base/text.ts";
import type { Calls, Reply, Request } from "./worker.ts";

/** The worker's side of an `Engine`. `loadCore` must be cheap to call again. */
export function serve(calls: Partial<Calls>, loadCore: () => unknown): void {
  async function answer({ name, args }: Request): Promise<Reply> {
    try {
      // A worker that only packs never pays for the wasm module.
      if (name !== "pack") await loadCore();
      return { value: await (calls[name] as (...args: unknown[]) => unknown)(...args) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    self.postMessage(await answer(data));
  };
}
