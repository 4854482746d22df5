// The worker of embeds. It starts from a Blob, since it may be from another origin, so it is told where its parts are.

import { core } from "../../model/engine/core.ts";
import { serve } from "../../model/engine/serve.ts";
import { pack } from "../../model/work/packing.ts";
import { locateTables } from "../../tables.js";
import init from "../../wasm/callscope.js";

/** The first message. */
export interface Parts {
  module: WebAssembly.Module;
  tables: string | Blob;
}

self.onmessage = ({ data: { module, tables } }: MessageEvent<Parts>) => {
  locateTables(typeof tables === "string" ? tables : URL.createObjectURL(tables));
  const loading = init({ module_or_path: module });
  serve({ ...core, pack }, () => loading);
};
