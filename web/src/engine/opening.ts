import type { Upload } from "../files/read.ts";
import { unpack } from "../files/unpack.ts";
import { readLibraries } from "../files/wheels.ts";
import * as wasm from "../wasm/callscope.js";

/** What the page may ask of its worker about chosen and dropped files. An embed opens none. */
export const openingCalls = {
  isPythonPath: (path: string) => wasm.isPythonPath(path),
  unpack: (uploads: Upload[], excluded: string[]) => unpack(uploads, wasm, excluded),
  readLibraries: (uploads: Upload[]) => readLibraries(uploads, wasm),
};
