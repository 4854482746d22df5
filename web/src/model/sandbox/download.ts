import lock from "pyodide/pyodide-lock.json?url";
import runtime from "pyodide/pyodide.asm.mjs?url";
import wasm from "pyodide/pyodide.asm.wasm?url";
import loader from "pyodide/pyodide.mjs?url";
import stdlib from "pyodide/python_stdlib.zip?url";
import type { Boot } from "./protocol.ts";

let downloaded: Boot["pyodide"] | undefined;

/** Fetches Pyodide from this site, once. `progress` is told a share from 0 to 1. */
export async function downloadPyodide(
  progress: (share: number) => void,
  signal: AbortSignal,
): Promise<Boot["pyodide"]> {
  let received = 0;
  const download = async ([name, address]: [string, string]): Promise<[string, ArrayBuffer]> => {
    const response = await fetch(address, { signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${address}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        progress((received += chunk.length) / PYODIDE_BYTES);
        controller.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
  };
  const addresses = Object.entries({ loader, runtime, wasm, stdlib, lock });
  return (downloaded ??= Object.fromEntries(await Promise.all(addresses.map(download))) as Boot["pyodide"]);
}
