// The steps from source to the static site in web/dist/, and to the npm package.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as install from "./install.js";
import { addPublishedSuites } from "./published_suites.js";
import { ROOT, run } from "./shell.js";

/** Every browser that the page supports has it. */
export const SIMD = { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128" };

/** The tables are apart, for the page to fetch on first use. */
const MODULES = [
  { crate: "callscope-tables", feature: "exported", name: "tables" },
  { crate: "callscope-wasm", feature: "fetched-tables", name: "callscope" },
];

/** @typedef {"web" | "web-test"} Profile as in Cargo.toml */

/**
 * The long part of `buildWasm`, which needs none of its tools.
 * @param {Profile} profile
 */
export function compileWasm(profile) {
  install.wasmTarget();
  for (const { crate, feature } of MODULES) {
    const what = ["--package", crate, "--lib", "--features", feature, "--crate-type", "cdylib"];
    run("cargo", ["rustc", ...what, "--profile", profile, "--target", install.WASM_TARGET, "--locked"], SIMD);
  }
}

/**
 * Writes the wasm package to web/src/wasm/, and beside it the bundled suite.
 * @param {Profile} profile
 */
export function buildWasm(profile = "web") {
  install.wasmTools();
  install.nodeModules();
  compileWasm(profile);
  const folder = path.join(process.env.CARGO_TARGET_DIR ?? "target", install.WASM_TARGET, profile);
  for (const { crate, name } of MODULES) {
    const built = path.join(folder, `${crate.replaceAll("-", "_")}.wasm`);
    run("wasm-bindgen", [built, "--target", "web", "--out-dir", "web/src/wasm", "--out-name", name]);
    // With the copies of each generic function side by side, gzip saves 7%. After that, only a profiler needs names.
    // The light passes save 5% more. Higher levels inline, which makes the file smaller and its gzip larger.
    const passes = ["-O1", "--duplicate-function-elimination", "--reorder-functions-by-name"];
    const [file, names] = [`web/src/wasm/${name}_bg.wasm`, process.env.WASM_NAMES ? ["--debuginfo"] : []];
    run("wasm-opt", [file, ...passes, ...names, "--output", file]);
  }
  run("node", ["scripts/bundled_suite.js"]);
}

/** Needs the wasm package. */
export function buildPage() {
  install.nodeModules();
  addPublishedSuites();
  run("vite", ["build", "web"]);
}

/**
 * Packs the built site, as one folder called callscope.
 * @param {string} file
 * @param {0 | 6} level of compression, which takes some seconds
 */
export async function zipSite(file, level = 6) {
  // It may have been installed only after this script started.
  const { zipSync } = await import("fflate");
  const site = path.join(ROOT, "web/dist");
  const entries = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(path.join(site, name)).isFile())
    .map((name) => [`callscope/${name.replaceAll(path.sep, "/")}`, readFileSync(path.join(site, name))]);
  writeFileSync(file, zipSync(Object.fromEntries(entries.sort()), { level }));
  console.log(`Wrote ${file}`);
}

/** Writes the npm package's files to dist/. Needs the wasm package and the npm packages. */
export function buildPackage() {
  run("vite", ["build", "--config", "web/vite.element.ts", "--mode", "package"]);
}
