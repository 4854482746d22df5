import { strToU8, zipSync } from "fflate";
import * as core from "./core.ts";

/** The core's own, but for a simpler notebook, and a root that is never looked for. */
export const rules = { ...core, readNotebook: (json) => JSON.parse(json).code, findRoot: () => "" };

export const upload = (path, contents = "") => ({ path, file: new Blob([contents]) });

export const zip = (files, options = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), options);
