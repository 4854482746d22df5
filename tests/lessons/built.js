// The wasm package and the page's own modules, in Node.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { initSync } from "../../web/src/wasm/callscope.js";

export { Workspace, algorithms, factsOf } from "../../web/src/wasm/callscope.js";

const source = (name) => fileURLToPath(new URL(`../../web/src/${name}`, import.meta.url));

initSync({ module: readFileSync(source("wasm/callscope_bg.wasm")) });

export const SUITE = JSON.parse(readFileSync(source("wasm/suite.json")));

/** Node 20 cannot import TypeScript. */
export async function importSource(name) {
  return (await runnerImport(source(name), { configFile: false })).module;
}
