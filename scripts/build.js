// `npm run build`, `npm run build:wasm`, and what `npm pack` needs.

import * as install from "./install.js";
import { main } from "./shell.js";
import { buildPackage, buildPage, buildWasm } from "./site.js";

main(() => {
  buildWasm();
  install.nodeModules();
  if (process.argv.includes("--package")) buildPackage();
  else if (!process.argv.includes("--wasm-only")) buildPage();
});
