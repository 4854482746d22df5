// Each function installs what is missing, and costs next to nothing otherwise. Tools go into .tools/.

import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import { Failure, PYTHON_TOOLS, ROOT, TOOLS, output, run, which } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_PACK_VERSION = "0.15.1";
const OLDEST_WASM_PACK = "0.14.0";
const GECKODRIVER_VERSION = "0.37.1";

export function nodeModules() {
  /** @param {string} file */
  const changed = (file) => statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) run("npm", ["ci", "--include=dev"]);
}

export function rust() {
  if (!which("cargo")) throw new Failure("Install Rust 1.95 or later: https://rustup.rs");
}

export function rustLinters() {
  rust();
  if (!output("cargo", ["clippy", "--version"])) run("rustup", ["component", "add", "clippy"]);
  if (!output("cargo", ["fmt", "--version"])) run("rustup", ["component", "add", "rustfmt"]);
}

export function wasmTarget() {
  rust();
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "")) {
    run("rustup", ["target", "add", WASM_TARGET]);
  }
}

export function wasmTools() {
  wasmTarget();
  // The tool must have the library's exact version.
  const locked = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(path.join(ROOT, "Cargo.lock"), "utf8"));
  if (!locked?.[1]) throw new Failure("Cargo.lock does not list wasm-bindgen.");
  // Its default feature is TLS for a remote browser, which takes as long to build as all the rest.
  if (versionOf("wasm-bindgen") !== locked[1]) crate("wasm-bindgen-cli", locked[1], "--no-default-features");
}

export function wasmPack() {
  const isThere = () => isAtLeast(versionOf("wasm-pack"), OLDEST_WASM_PACK);
  if (!isThere()) ready("wasm-pack", OLDEST_WASM_PACK);
  if (!isThere()) crate("wasm-pack", WASM_PACK_VERSION, "--locked");
}

/** @returns {string} the browser's path */
export function chromium() {
  const onMacOs = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return process.env.CHROMIUM ?? systemProgram("chromium", "chromium", "chromium-browser", "google-chrome", onMacOs);
}

/** @returns {string} the path of Chromium without its own interface, which opens a page sooner, or else of Chromium */
export function lightChromium() {
  const [whole, shell] = [chromium(), "chromium-headless-shell"];
  if (process.env.CHROMIUM) return whole;
  if (!which(shell) && canInstall() && output("apt-cache", ["show", shell])) systemPackage(shell, shell);
  return which(shell) ?? whole;
}

/** @returns {string} the driver's path */
export function chromedriver() {
  chromium();
  return systemProgram("chromium-driver", "chromedriver");
}

/** @returns {string} the driver's path */
export function geckodriver() {
  systemProgram("firefox-esr", "firefox", "firefox-esr", "/Applications/Firefox.app");
  if (!which("geckodriver")) ready("geckodriver", GECKODRIVER_VERSION);
  if (!which("geckodriver")) crate("geckodriver", GECKODRIVER_VERSION, "--locked");
  return which("geckodriver") ?? "geckodriver";
}

/** @returns {string} the path of a Python that has Ruff, mypy and pytest */
export function pythonTools() {
  return pythonWith("requirements.txt", PYTHON_TOOLS);
}

/** @returns {string} the path of a Python that has MkDocs and Sphinx */
export function siteGenerators() {
  return pythonWith("requirements-sites.txt", path.join(TOOLS, "sites"));
}

/** @returns {string} the path of a Python that has the frameworks for which there are models */
export function frameworks() {
  return pythonWith("requirements-frameworks.txt", path.join(TOOLS, "frameworks"));
}

/**
 * @param {string} requirements a file in scripts/
 * @param {string} folder for the virtual environment
 * @returns {string} the path of its Python
 */
function pythonWith(requirements, folder) {
  const python = path.join(folder, "bin", "python");
  const wanted = path.join(ROOT, "scripts", requirements);
  const installed = path.join(folder, "requirements.txt");
  if (existsSync(python) && existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted)))
    return python;
  if (output("python3", ["-c", "import ensurepip"]) === undefined) systemPackage("python3-venv", "Python 3 with venv");
  run("python3", ["-m", "venv", "--clear", folder]);
  run(python, ["-m", "pip", "install", "--quiet", "--requirement", wanted]);
  copyFileSync(wanted, installed);
  return python;
}

/**
 * Takes conda-forge's build of a tool, if micromamba is there and can get it. That saves minutes of compiling.
 * @param {string} name
 * @param {string} version
 */
function ready(name, version) {
  const prefix = path.join(TOOLS, name);
  const args = ["create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", `${name}=${version}`];
  if (output("micromamba", args) === undefined) return;
  const link = path.join(TOOLS, "bin", name);
  mkdirSync(path.dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(path.join("..", name, "bin", name), link);
}

/**
 * Builds a tool without optimisation, which takes a fraction of the time, and is fast enough.
 * @param {string} name
 * @param {string} version
 * @param {...string} flags
 */
function crate(name, version, ...flags) {
  const args = ["install", name, "--version", version, "--debug", "--force", "--root", TOOLS, ...flags];
  run("cargo", args, { CARGO_PROFILE_DEV_DEBUG: "0" });
}

/**
 * @param {string} debianPackage
 * @param {string} name
 * @param {...string} otherNames
 * @returns {string} its path
 */
function systemProgram(debianPackage, name, ...otherNames) {
  if (!which(name, ...otherNames)) systemPackage(debianPackage, name);
  return which(name, ...otherNames) ?? name;
}

function canInstall() {
  return process.getuid?.() === 0 && Boolean(which("apt-get"));
}

/**
 * @param {string} debianPackage
 * @param {string} what
 */
function systemPackage(debianPackage, what) {
  if (!canInstall()) {
    throw new Failure(`Install ${what} (on Debian: sudo apt-get install ${debianPackage}), then run this again.`);
  }
  // Two parts of `npm test` may ask at once, and `apt-get update` does not wait for its lock.
  const inTurn = [path.join(ROOT, "scripts"), "apt-get"];
  run("flock", [...inTurn, "update", "-qq"]);
  run("flock", [...inTurn, "install", "-qqy", "--no-install-recommends", debianPackage], {
    DEBIAN_FRONTEND: "noninteractive",
  });
}

/**
 * @param {string} program
 * @returns {string} "0" if it is missing
 */
function versionOf(program) {
  return output(program, ["--version"])?.split(" ")[1] ?? "0";
}

/**
 * @param {string} version
 * @param {string} least
 * @returns {boolean}
 */
function isAtLeast(version, least) {
  return version.localeCompare(least, "en", { numeric: true }) >= 0;
}
