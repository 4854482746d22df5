// PyCG's published suite, for the comparator. It is taken from its source release, and never committed.

import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Failure, ROOT, TOOLS, output, run } from "./shell.js";

const VERSION = "0.0.8";
const SHA256 = "644b4df4346b393ca29450223da12598a6e6ad51fcfb1c218330b774f643a6c1";
const FOLDER = path.join(ROOT, "web", "public", "suites");

/** The truths that a run contradicts. */
const ERRATA = {
  "builtins/map": "It passes map its arguments in the wrong order, and raises before the calls in its truth.",
  "decorators/nested_decorators": "Its truth has main calling func, but main calls only the wrapper.",
  "dynamic/eval": "Its truth has func calling eval, but main calls it.",
  "kwargs/chained_call": "Its truth has func2 calling itself, which never happens.",
  "mro/self_assignment": "Its truth has a call to B.func, which A overrides.",
};

const CREDIT = `The micro-benchmark of PyCG, from the source release of pycg ${VERSION}.
Its programs and call graphs are by Vitalis Salis, Thodoris Sotiropoulos, Panos Louridas, Diomidis Spinellis and
Dimitris Mitropoulos: "PyCG: Practical Call Graph Generation in Python", ICSE 2021.
They are unchanged, and under the Apache License 2.0: see LICENCE. Callscope adds this note and suite.json.
`;

/** Writes web/public/suites/, unless an earlier build did. A failure leaves the suite out, and says so. */
export function addPublishedSuite() {
  if (existsSync(path.join(FOLDER, "pycg.zip"))) return;
  mkdirSync(TOOLS, { recursive: true });
  const scratch = mkdtempSync(path.join(TOOLS, "pycg-"));
  try {
    if (!output("python3", ["-m", "pip", "--version"])) throw new Failure("It needs python3 with pip.");
    pack(download(scratch), scratch);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.warn(`The comparator is built without PyCG's published suite. ${error.message}`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/**
 * @param {string} scratch
 * @returns {string} the folder of the unpacked release
 */
function download(scratch) {
  const requirement = path.join(scratch, "requirements.txt");
  writeFileSync(requirement, `pycg==${VERSION} --hash=sha256:${SHA256}\n`);
  const how = ["--quiet", "--disable-pip-version-check", "--retries", "1", "--no-deps", "--no-binary", "pycg"];
  run("python3", ["-m", "pip", "download", ...how, "--requirement", requirement, "--dest", scratch]);
  run("python3", ["-m", "tarfile", "--extract", path.join(scratch, `pycg-${VERSION}.tar.gz`), scratch]);
  return path.join(scratch, `pycg-${VERSION}`);
}

/**
 * @param {string} release
 * @param {string} scratch
 */
function pack(release, scratch) {
  const [suite, zip] = [path.join(scratch, "pycg"), path.join(scratch, "pycg.zip")];
  renameSync(path.join(release, "micro-benchmark", "snippets"), suite);
  cpSync(path.join(release, "LICENCE"), path.join(suite, "LICENCE"));
  writeFileSync(path.join(suite, "CREDIT"), CREDIT);
  writeFileSync(path.join(suite, "suite.json"), JSON.stringify({ callees: "all", errata: ERRATA }, undefined, 2));
  run("python3", ["-m", "zipfile", "--create", zip, suite]);
  cpSync(path.join(release, "LICENCE"), path.join(FOLDER, "pycg-licence.txt"));
  cpSync(zip, path.join(FOLDER, "pycg.zip"));
}
