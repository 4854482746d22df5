// `npm test` runs every part, and `npm test -- rust lint` only those named. A failure does not stop the other parts.

import { readdirSync } from "node:fs";
import path from "node:path";
import * as install from "./install.js";
import { Failure, ROOT, main, run } from "./shell.js";
import { buildPage, buildWasm } from "./site.js";

let wasmIsBuilt = false;

function wasmPackage() {
  if (!wasmIsBuilt) buildWasm();
  wasmIsBuilt = true;
}

/**
 * @param {string} folder
 * @param {Record<string, string>} [env]
 */
function nodeTests(folder, env) {
  const files = readdirSync(path.join(ROOT, folder)).filter((name) => name.endsWith(".test.js"));
  run(
    "node",
    ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files.map((name) => `${folder}/${name}`)],
    env,
  );
}

/** @type {Record<string, () => void>} */
const PARTS = {
  rust() {
    install.rust();
    run("cargo", ["test", "--workspace", "--locked", "--no-fail-fast"]);
  },
  tracer() {
    run(install.pythonTools(), ["-m", "pytest", "--quiet", "tests/tracer"]);
  },
  benchmark() {
    run(install.pythonTools(), ["-m", "pytest", "--quiet", "tests/benchmark"]);
  },
  web() {
    install.nodeModules();
    run("vitest", ["run", "--root", "web"]);
  },
  wasm() {
    install.wasmTools();
    const chrome = ["--chrome", "--chromedriver", install.chromedriver()];
    const firefox = ["--firefox", "--geckodriver", install.geckodriver()];
    const args = ["test", "--headless", "--mode", "no-install", ...chrome, ...firefox, "crate/wasm", "--locked"];
    run("wasm-pack", args, { WASM_BINDGEN_TEST_TIMEOUT: "300" });
  },
  parity() {
    wasmPackage();
    nodeTests("tests/parity");
  },
  browser() {
    const CHROMIUM = install.chromium();
    wasmPackage();
    buildPage();
    nodeTests("tests/browser", { CHROMIUM });
  },
  "lint-rust"() {
    install.rustLinters();
    run("cargo", ["fmt", "--all", "--check"]);
    run("cargo", ["clippy", "--workspace", "--all-targets", "--locked", "--", "--deny", "warnings"]);
    install.wasmTools();
    const wasm = ["--package", "callscope-wasm", "--target", "wasm32-unknown-unknown"];
    run("cargo", ["clippy", ...wasm, "--all-targets", "--locked", "--", "--deny", "warnings"]);
  },
  "lint-web"() {
    install.nodeModules();
    wasmPackage();
    run("tsc", ["--project", "web"]);
    run("tsc", ["--project", "scripts"]);
    run("prettier", ["--check", "web", "tests/browser", "tests/parity", "scripts", "eslint.config.js"]);
    run("eslint", ["--max-warnings", "0", "."]);
  },
  "lint-python"() {
    const python = install.pythonTools();
    run(python, ["-m", "ruff", "check"]);
    run(python, ["-m", "ruff", "format", "--check"]);
    run(python, ["-m", "mypy"]);
  },
};

/**
 * @param {string[]} words each a part's name, or what comes before its hyphen
 * @returns {[string, () => void][]}
 */
function choose(words) {
  const parts = Object.entries(PARTS);
  /** @type {(word: string, name: string) => boolean} */
  const names = (word, name) => name === word || name.startsWith(`${word}-`);
  const unknown = words.find((word) => !parts.some(([name]) => names(word, name)));
  if (unknown) throw new Failure(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
  return parts.filter(([name]) => words.length === 0 || words.some((word) => names(word, name)));
}

main(() => {
  const summary = choose(process.argv.slice(2)).map(([name, part]) => {
    console.log(`\n── ${name} ──`);
    const start = performance.now();
    let outcome = "passed";
    try {
      part();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      outcome = error.message;
      process.exitCode = 1;
    }
    const seconds = ((performance.now() - start) / 1000).toFixed(0);
    return `${name.padEnd(12)}${seconds.padStart(4)} s  ${outcome}`;
  });
  console.log(`\n${summary.join("\n")}`);
});
