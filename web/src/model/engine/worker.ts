import { pack, unpackWork } from "../work/packing.ts";
import { benchCalls } from "./bench.ts";
import { core, loadCore } from "./core.ts";
import { openingCalls } from "./opening.ts";
import { serve } from "./serve.ts";

const calls = { ...core, ...openingCalls, ...benchCalls, pack, unpackWork };

export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
export type Reply = { value: unknown } | { error: string };

// Should a browser run this file again for a part that imports it, the first run keeps its state.
if (!self.onmessage) serve(calls, loadCore);
