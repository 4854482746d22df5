import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { transformWithOxc, type Plugin } from "vite";
import { defineConfig } from "vitest/config";

const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const { resolve } = createRequire(import.meta.url);

/** `import text from "./file.ts?script"` gives the file as JavaScript text, for a worker that can load no address. */
const scriptText: Plugin = {
  name: "script-text",
  async load(id) {
    if (!id.endsWith(".ts?script")) return;
    const file = id.slice(0, -"?script".length);
    const { code } = await transformWithOxc(readFileSync(file, "utf8"), file);
    return `export default ${JSON.stringify(code)};`;
  },
};

/** The development server would add its own imports to Pyodide's modules, which the sandbox cannot load. */
const untouchedPyodide: Plugin = {
  name: "untouched-pyodide",
  configureServer({ middlewares }) {
    middlewares.use(({ url }, response, next) => {
      const name = PYODIDE_FILES.find((file) => url?.endsWith(`/pyodide/${file}`));
      if (name) response.end(readFileSync(resolve(`pyodide/${name}`)));
      else next();
    });
  },
};

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  plugins: [scriptText, untouchedPyodide],
  define: {
    // For the progress bar: a server that compresses does not say how long a file is.
    PYODIDE_BYTES: PYODIDE_FILES.reduce((sum, name) => sum + statSync(resolve(`pyodide/${name}`)).size, 0),
    HAS_PYCG_SUITE: existsSync(new URL("public/suites/pycg.zip", import.meta.url)),
  },
  worker: { format: "es" },
  test: { testTimeout: 60_000 },
  build: {
    // The first browsers with light-dark(), which the themes rest on.
    target: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
  },
});
