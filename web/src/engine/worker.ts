import { layOut } from "../layout/layout.ts";
import { pack } from "../state/packing.ts";
import { messageOf } from "../text.ts";
import { benchCalls } from "./bench.ts";
import { core, loadCore } from "./core.ts";

const calls = { ...core, ...benchCalls, layOut, pack };

export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
export type Reply = { value: unknown } | { error: string };

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    // A worker that only lays out and packs never pays for the wasm module.
    if (name !== "layOut" && name !== "pack") await loadCore();
    return { value: await (calls[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  self.postMessage(await answer(data));
};
