// Builds embed.js: for the site, with the API for the npm package, or as one file that fetches nothing.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { defineConfig, type InlineConfig, type Plugin } from "vite";
import { BROWSERS, PYODIDE_BYTES, scriptText, withoutTransitions } from "./vite.common.ts";

type Home = "site" | "package" | "standalone";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Pyodide is three times the size of all the rest. The element then draws no button that needs it. */
const withoutPyodide: Plugin = {
  name: "without-pyodide",
  enforce: "pre",
  load: (id) => (id.endsWith("/sandbox/sandbox.ts") ? "export const Sandbox = undefined;" : undefined),
};

/** `import address from "./file?url"` gives the address of a Blob, whose bytes are in the script. */
const packedAssets: Plugin = {
  name: "packed-assets",
  enforce: "pre",
  load(id) {
    if (!id.endsWith("?url")) return;
    const packed = gzipSync(readFileSync(id.slice(0, -"?url".length)), { level: 9 }).toString("base64");
    return `import { gunzipSync, strToU8 } from "fflate";
      export default URL.createObjectURL(new Blob([gunzipSync(strToU8(atob("${packed}"), true))]));`;
  },
};

/** The bindings are told where their modules are, so the addresses that they would fall back on need no files. */
const withoutDefaultAddresses: Plugin = {
  name: "without-default-addresses",
  enforce: "pre",
  transform: (code) => code.replace(/new URL\(['"][\w./]+\.wasm['"], import\.meta\.url\)/g, "undefined"),
};

/** Vite's helper for `import()` is most of embed.js, and has nothing to do there. */
const withoutPreloading: Plugin = {
  name: "without-preloading",
  enforce: "pre",
  load: (id) => (id === "\0vite/preload-helper.js" ? "export const __vitePreload = (load) => load();" : undefined),
};

const packageTypes: Plugin = {
  name: "package-types",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "index.d.ts", source: readFileSync(here("src/entries/api/types.ts")) });
    this.emitFile({ type: "asset", fileName: "embed.d.ts", source: 'import "./index.js";\n' });
  },
};

export function elementConfig(home: Home, outDir?: string): InlineConfig {
  const isOneFile = home === "standalone";
  const isPackage = home === "package";
  return {
    configFile: false,
    root: here("."),
    base: "./",
    publicDir: false,
    plugins: [
      scriptText,
      withoutTransitions,
      withoutPreloading,
      withoutDefaultAddresses,
      home !== "site" && withoutPyodide,
      isOneFile && packedAssets,
      isPackage && packageTypes,
    ],
    define: { PYODIDE_BYTES, IS_ON_SITE: home === "site" },
    // On a page from file://, Chromium starts no module worker from a Blob.
    worker: { format: "iife", plugins: () => [withoutDefaultAddresses] },
    build: {
      outDir: isPackage ? here("../dist") : outDir,
      emptyOutDir: isPackage,
      target: BROWSERS,
      license: home !== "site" && { fileName: "licenses.md" },
      // Preloading would add links to the host's page.
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: {
          embed: here("src/entries/embed/embed.ts"),
          ...(isPackage && { index: here("src/entries/api/index.ts") }),
        },
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "[name].js", codeSplitting: !isOneFile },
      },
    },
  };
}

export default defineConfig(({ mode }) => elementConfig(mode as Home));
