// `npm test` runs the parts, and `npm test -- rust lint` only those named. A failure does not stop the other parts.

import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { checkCrates } from "./crates.js";
import * as install from "./install.js";
import { runJobs } from "./jobs.js";
import { Failure, ROOT, main, run } from "./shell.js";
import { buildPage, buildWasm, compileWasm, SIMD } from "./site.js";

/** The browser's tests that start Pyodide. They take as long as all the others, and run beside them. */
const WITH_PYODIDE = ["comparator", "running", "solver", "types"].map((name) => `${name}.test.js`);

const PROFILE = "web-test";
/** With these, and the same flags, Cargo reuses what it has compiled for the page. */
const AS_FOR_THE_PAGE = ["--features", "fetched-tables", "--profile", PROFILE, "--locked"];

/**
 * @param {string} folder
 * @param {Record<string, string>} [env]
 * @param {(file: string) => boolean} [isWanted]
 */
function nodeTests(folder, env, isWanted = () => true) {
  const files = readdirSync(path.join(ROOT, folder)).filter((name) => name.endsWith(".test.js") && isWanted(name));
  run(
    "node",
    ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files.map((name) => `${folder}/${name}`)],
    env,
  );
}

/**
 * @param {string} folder
 * @param {(file: string) => boolean} [isWanted]
 */
function browserTests(folder, isWanted) {
  nodeTests(folder, { CHROMIUM: install.lightChromium() }, isWanted);
}

/**
 * What several parts need. Each is one job, so that two parts never install the same thing at once.
 * @type {Record<string, import("./jobs.js").Job>}
 */
const PREPARATIONS = {
  "get-rust": {
    run() {
      install.rustLinters();
      install.wasmTarget();
    },
  },
  "compile-wasm": { needs: ["get-rust"], isUrgent: true, run: () => compileWasm(PROFILE) },
  "get-npm": { run: install.nodeModules },
  "get-wasm-tools": { needs: ["get-rust"], run: install.wasmTools },
  "get-python": { run: install.pythonTools },
  "get-chromium": { run: install.chromedriver },
  "get-sites": { needs: ["get-python"], run: install.siteGenerators },
  "build-wasm": { needs: ["compile-wasm", "get-wasm-tools", "get-npm"], isUrgent: true, run: () => buildWasm(PROFILE) },
  "build-page": { needs: ["build-wasm"], isUrgent: true, run: buildPage },
};

/**
 * In the order of starting.
 * @type {Record<string, import("./jobs.js").Job>}
 */
const PARTS = {
  "browser-page": {
    needs: ["get-chromium", "get-sites", "build-page"],
    isUrgent: true,
    run: () => browserTests("tests/browser", (file) => !WITH_PYODIDE.includes(file)),
  },
  "browser-python": {
    needs: ["get-chromium", "build-page"],
    isUrgent: true,
    run: () => browserTests("tests/browser", (file) => WITH_PYODIDE.includes(file)),
  },
  tracer: {
    needs: ["get-python"],
    run: () => run(install.pythonTools(), ["-m", "pytest", "--quiet", "tests/tracer"]),
  },
  rust: {
    run() {
      install.rust();
      run("cargo", ["test", "--locked", "--no-fail-fast"]);
    },
  },
  wasm: {
    needs: ["compile-wasm", "get-wasm-tools", "get-chromium"],
    run() {
      install.wasmPack();
      const chrome = ["--chrome", "--chromedriver", install.chromedriver()];
      const firefox = ["--firefox", "--geckodriver", install.geckodriver()];
      const args = ["test", "--headless", "--mode", "no-install", ...chrome, ...firefox, "crate/wasm"];
      run("wasm-pack", [...args, ...AS_FOR_THE_PAGE], { ...SIMD, WASM_BINDGEN_TEST_TIMEOUT: "300" });
    },
  },
  parity: { needs: ["build-wasm"], run: () => nodeTests("tests/parity") },
  packaging: { needs: ["get-chromium", "build-page"], isUrgent: true, run: () => browserTests("tests/packaging") },
  install: { needs: ["rust"], run: () => nodeTests("tests/install") },
  wheel: { needs: ["install", "get-chromium", "get-python", "build-page"], run: () => browserTests("tests/wheel") },
  crates: { needs: ["rust"], run: checkCrates },
  lessons: { needs: ["get-npm", "build-wasm"], run: () => nodeTests("tests/lessons") },
  "lint-rust": {
    needs: ["compile-wasm"],
    run() {
      run("cargo", ["fmt", "--all", "--check"]);
      run("cargo", ["clippy", "--all-targets", "--locked", "--", "--deny", "warnings"]);
      const wasm = ["--package", "callscope-wasm", "--target", install.WASM_TARGET, ...AS_FOR_THE_PAGE];
      run("cargo", ["clippy", ...wasm, "--all-targets", "--", "--deny", "warnings"], SIMD);
    },
  },
  "lint-web": {
    needs: ["get-npm", "build-wasm"],
    run() {
      run("tsc", ["--project", "web"]);
      run("tsc", ["--project", "scripts"]);
      run("prettier", ["--check", "web", "tests/**/*.js", "scripts", "eslint.config.js"]);
      run("eslint", ["--max-warnings", "0", "."]);
    },
  },
  web: { needs: ["build-wasm"], run: () => run("vitest", ["run", "--root", "web"]) },
  benchmark: {
    needs: ["get-python"],
    run: () => run(install.pythonTools(), ["-m", "pytest", "--quiet", "tests/benchmark"]),
  },
  models: {
    needs: ["get-python"],
    run() {
      run(install.frameworks(), ["-m", "pytest", "--quiet", "tests/models/test_models.py"]);
      run(install.pythonTools(), ["-m", "pytest", "--quiet", "tests/models/test_typeshed.py"]);
    },
  },
  "lint-python": {
    needs: ["get-python"],
    run() {
      const python = install.pythonTools();
      run(python, ["-m", "ruff", "check"]);
      run(python, ["-m", "ruff", "format", "--check"]);
      run(python, ["-m", "mypy"]);
    },
  },
};

/**
 * @param {string[]} words each a part's name, or what comes before its hyphen
 * @returns {string[]}
 */
function choose(words) {
  const parts = Object.keys(PARTS);
  /** @type {(word: string, name: string) => boolean} */
  const names = (word, name) => name === word || name.startsWith(`${word}-`);
  const unknown = words.find((word) => !parts.some((name) => names(word, name)));
  if (unknown) throw new Failure(`There is no part "${unknown}". The parts are: ${parts.join(", ")}.`);
  if (words.length === 0) return parts;
  return parts.filter((name) => words.some((word) => names(word, name)));
}

main(() => {
  const jobs = { ...PREPARATIONS, ...PARTS };
  const words = process.argv.slice(2);
  const job = words[0] === "--job" && jobs[words[1] ?? ""];
  if (job) return job.run();
  void runJobs(fileURLToPath(import.meta.url), jobs, choose(words)).then(({ passed, summary }) => {
    console.log(`\n${summary.join("\n")}\nIn all: ${process.uptime().toFixed(0)} s`);
    if (!passed) process.exitCode = 1;
  });
});
