// `npm run build`, `npm run build:wasm`, `npm run zip`, and what `npm pack` needs.

import path from "node:path";
import * as install from "./install.js";
import { main, ROOT } from "./shell.js";
import { buildPackage, buildPage, buildWasm, zipSite } from "./site.js";

main(() => {
  buildWasm();
  install.nodeModules();
  if (process.argv.includes("--package")) buildPackage();
  else if (!process.argv.includes("--wasm-only")) buildPage();
  if (process.argv.includes("--zip")) void zipSite(path.join(ROOT, "callscope-site.zip"));
});
