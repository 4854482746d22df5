// The steps from source to the static site in web/dist/, and to the npm package.

import path from "node:path";
import * as install from "./install.js";
import { addPublishedSuite } from "./published_suite.js";
import { run } from "./shell.js";

/** Every browser that the page supports has it. */
const SIMD = { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128" };

/** Writes the wasm package to web/src/wasm/. The tables and the suite are apart, for the page to fetch on first use. */
export function buildWasm() {
  install.wasmTools();
  buildModule("callscope-tables", "exported", "tables");
  buildModule("callscope-wasm", "fetched-tables", "callscope");
  run("node", ["scripts/bundled_suite.js"]);
}

/**
 * wasm-opt would save 2% of the size, for the price of a download.
 * @param {string} crate
 * @param {string} feature
 * @param {string} name
 */
function buildModule(crate, feature, name) {
  const what = ["--package", crate, "--lib", "--features", feature, "--crate-type", "cdylib"];
  run("cargo", ["rustc", ...what, "--profile", "web", "--target", install.WASM_TARGET, "--locked"], SIMD);
  const folder = path.join(process.env.CARGO_TARGET_DIR ?? "target", install.WASM_TARGET, "web");
  const built = path.join(folder, `${crate.replaceAll("-", "_")}.wasm`);
  // Only a profiler needs the functions' names.
  const names = process.env.WASM_NAMES ? [] : ["--remove-name-section"];
  run("wasm-bindgen", [built, "--target", "web", "--out-dir", "web/src/wasm", "--out-name", name, ...names]);
}

/** Needs the wasm package. */
export function buildPage() {
  install.nodeModules();
  addPublishedSuite();
  run("vite", ["build", "web"]);
}

/** Writes the npm package's files to dist/. Needs the wasm package and the npm packages. */
export function buildPackage() {
  run("vite", ["build", "--config", "web/vite.element.ts", "--mode", "package"]);
}
