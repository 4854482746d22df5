// What the builds of the page and of the element have in common.

import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { transformWithOxc, type Plugin } from "vite";

/** The first browsers with light-dark(), which the themes rest on. */
export const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

export const { resolve } = createRequire(import.meta.url);

export const PYODIDE_FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];
/** For the progress bar: a server that compresses does not say how long a file is. */
export const PYODIDE_BYTES = PYODIDE_FILES.reduce((sum, name) => sum + statSync(resolve(`pyodide/${name}`)).size, 0);

/** d3-zoom animates only a double click, which the panes turn off. Its animations would add 9 KB to the first load. */
export const withoutTransitions: Plugin = {
  name: "without-transitions",
  enforce: "pre",
  resolveId: (id) => (id === "d3-transition" ? "\0no-transitions" : undefined),
  load: (id) => (id === "\0no-transitions" ? "export const interrupt = () => {};" : undefined),
};

/** `import text from "./file.ts?script"` gives the file as JavaScript text, for a worker that can load no address. */
export const scriptText: Plugin = {
  name: "script-text",
  async load(id) {
    if (!id.endsWith(".ts?script")) return;
    const file = id.slice(0, -"?script".length);
    const { code } = await transformWithOxc(readFileSync(file, "utf8"), file);
    return `export default ${JSON.stringify(code)};`;
  },
};
