// Runs programs from the repository's root, with the project's own tools first on the PATH.
// These scripts start before `npm ci` has run, so they are plain JavaScript and import only Node.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const TOOLS = path.join(ROOT, ".tools");
export const PYTHON_TOOLS = path.join(TOOLS, "venv");

const ownFolders = [path.join(TOOLS, "bin"), path.join(ROOT, "node_modules", ".bin")];
process.env.PATH = [...ownFolders, process.env.PATH].join(path.delimiter);

/** A failure whose message says all that the user needs. */
export class Failure extends Error {}

/**
 * Runs a program to its end, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  const command = [path.basename(program), ...args].join(" ");
  console.log(`$ ${command}`);
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (error) throw new Failure(`Could not start ${program}: ${error.message}`);
  if (status !== 0) throw new Failure(`Failed: ${command}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The path of the first of these programs that exists, each given by its name or its whole path.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.resolve(folder, name))).find((file) => existsSync(file));
}

/**
 * Runs a script's body, and ends with one line instead of a stack trace on a `Failure`.
 * @param {() => void} body
 */
export function main(body) {
  try {
    body();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
