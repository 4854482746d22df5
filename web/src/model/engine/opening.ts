import type { Upload } from "../files/read.ts";
import * as wasm from "../../wasm/callscope.js";

/** What the page may ask of its worker about chosen and dropped files. An embed opens none. */
export const openingCalls = {
  isPythonPath: (path: string) => wasm.isPythonPath(path),
  unpack: async (uploads: Upload[], excluded: string[]) =>
    (await import("../files/unpack.ts")).unpack(uploads, wasm, excluded),
  readLibraries: async (uploads: Upload[]) => (await import("../files/wheels.ts")).readLibraries(uploads, wasm),
};
