// The two steps from source to the static site in web/dist/.

import * as install from "./install.js";
import { addPublishedSuite } from "./published_suite.js";
import { run } from "./shell.js";

/** Writes the wasm package to web/src/wasm/. */
export function buildWasm() {
  install.wasmTools();
  // wasm-opt would save 2% of the size, for the price of a download.
  const how = ["--profile", "web", "--target", "web", "--mode", "no-install", "--no-opt", "--no-pack"];
  const where = ["--out-dir", "../../web/src/wasm", "--out-name", "callscope"];
  run("wasm-pack", ["build", "crate/wasm", ...how, ...where, "--", "--locked"]);
}

/** Needs the wasm package. */
export function buildPage() {
  install.nodeModules();
  addPublishedSuite();
  run("vite", ["build", "web"]);
}
