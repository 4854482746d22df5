import type { SourceFile } from "../../generated/wire.ts";
import { once } from "../../base/once.ts";
import { loadTables } from "../../tables.js";
import init from "../../wasm/callscope.js";
import coreAddress from "../../wasm/callscope_bg.wasm?url";
import tablesAddress from "../../wasm/tables_bg.wasm?url";

/** As much of Node's `process` as is needed here. An import of `fs` would trouble bundlers. */
interface Process {
  getBuiltinModule(name: "fs/promises"): { readFile(url: URL): Promise<BufferSource> };
}

const core = once(async () => init({ module_or_path: await read(coreAddress) }));
const tables = once(async () => loadTables(await read(tablesAddress)));

/** Only a worker may fetch the tables in the middle of a run, so here they come first. */
export async function loadModules(files: SourceFile[]): Promise<void> {
  await Promise.all([core(), files.some(({ text }) => /\\N\{|import/.test(text)) && tables()]);
}

async function read(address: string): Promise<BufferSource> {
  if (address.startsWith("file:"))
    return (Reflect.get(globalThis, "process") as Process).getBuiltinModule("fs/promises").readFile(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${address}.`);
  return response.arrayBuffer();
}
