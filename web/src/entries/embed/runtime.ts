import { Engine, type Port } from "../../model/engine/engine.ts";
import type { AlgorithmInfo } from "../../generated/wire.ts";
import { once } from "../../base/once.ts";
import { Examples } from "../../model/work/examples.ts";
import { messageOf } from "../../base/text.ts";
import coreAddress from "../../wasm/callscope_bg.wasm?url";
import tablesAddress from "../../wasm/tables_bg.wasm?url";
import { WorkerShare } from "./shared-worker.ts";
import type { Parts } from "./worker.ts";
import InlineWorker from "./worker.ts?worker&inline";

/** What all the elements of a page share. */
export interface Runtime {
  worker: WorkerShare;
  algorithms: AlgorithmInfo[];
  examples: Examples;
}

export const loadRuntime = once(start);

async function start(): Promise<Runtime> {
  const parts: Parts = { module: await compileCore(), tables: await findTables() };
  const worker = new WorkerShare((): Port => {
    const started = new InlineWorker();
    started.postMessage(parts);
    return started;
  });
  const algorithms = await new Engine(() => worker.port()).call("algorithms", []);
  return { worker, algorithms, examples: new Examples() };
}

/** From bytes, not as a stream, which would need the server to know the media type. */
async function compileCore(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(coreAddress);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`its WebAssembly module could not be loaded (${messageOf(cause)}).`, { cause });
  }
}

/** In a single file they are in a Blob, and on a page from file:// a worker may not read the page's Blobs by address. */
async function findTables(): Promise<string | Blob> {
  const { protocol, href } = new URL(tablesAddress, location.href);
  return protocol === "blob:" ? (await fetch(href)).blob() : href;
}
