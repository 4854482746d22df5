// Checks that each crate builds from its own package.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { ROOT, run } from "./shell.js";

const TARGET = path.join(ROOT, "target/crates");

/** @param {string} folder */
function pathsIn(folder) {
  return existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

export function checkCrates() {
  // Cargo takes a packed version never to change, and would check against the last run's copies of our crates.
  // It unpacks them under a registry that has no name.
  const registries = pathsIn(path.join(process.env.CARGO_HOME ?? path.join(homedir(), ".cargo"), "registry/src"));
  const folders = [...registries.filter((one) => path.basename(one).startsWith("-")), `${TARGET}/debug/.fingerprint`];
  for (const copy of folders.flatMap(pathsIn).filter((one) => path.basename(one).startsWith("callscope-")))
    rmSync(copy, { recursive: true });
  run("cargo", ["package", "--locked", "--allow-dirty", "--quiet", "--target-dir", TARGET]);
}
