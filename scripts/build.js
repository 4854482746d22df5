// `npm run build` and `npm run build:wasm`.

import { main } from "./shell.js";
import { buildPage, buildWasm } from "./site.js";

main(() => {
  buildWasm();
  if (!process.argv.includes("--wasm-only")) buildPage();
});
