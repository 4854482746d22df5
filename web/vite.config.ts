import { existsSync, readFileSync } from "node:fs";
import { build, type Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { writeLessons } from "../scripts/lessons.js";
import { BROWSERS, PYODIDE_BYTES, PYODIDE_FILES, resolve, scriptText, withoutTransitions } from "./vite.common.ts";
import { elementConfig } from "./vite.element.ts";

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

/** Adds embed.js to the site. It is built apart, so that it shares no preloading and no stylesheet with the page. */
const element: Plugin = {
  name: "element",
  async writeBundle({ dir }) {
    await build(elementConfig("site", dir));
  },
  configureServer({ middlewares }) {
    // A lesson is a static page, so nothing else gives it what `define` sets.
    middlewares.use("/embed.js", (_, response) => {
      response
        .setHeader("content-type", "text/javascript")
        .end('import "/@vite/env"; import "/src/entries/embed/embed.ts";');
    });
  },
};

/** The lessons are static pages, which the site takes from public/. */
const lessons: Plugin = {
  name: "lessons",
  apply: (_, { mode, isPreview }) => mode !== "test" && !isPreview,
  config: () => void writeLessons(),
};

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  plugins: [scriptText, withoutTransitions, untouchedPyodide, lessons, element],
  define: {
    PYODIDE_BYTES,
    FETCHED_SUITES: ["pycg", "macro"].filter((name) =>
      existsSync(new URL(`public/suites/${name}.zip`, import.meta.url)),
    ),
    IS_ON_SITE: true,
  },
  worker: { format: "es" },
  test: { testTimeout: 60_000, setupFiles: "test/setup.ts" },
  build: {
    target: BROWSERS,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
    rolldownOptions: { input: ["index.html", "embed.html"], checks: { pluginTimings: false } },
  },
});
