// PyCG's suite and the macro suite, for the comparator. They are taken from source releases, and never committed.

import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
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

/** Writes web/public/suites/, unless an earlier build did. A failure leaves a suite out, and says so. */
export function addPublishedSuites() {
  addPycgSuite();
  addMacroSuite();
}

export function addPycgSuite() {
  if (!existsSync(path.join(FOLDER, "pycg.zip")))
    attempt("PyCG's published suite", (scratch) => pack(download(scratch), scratch));
}

/** It is made again when a truth or the manifest has changed. */
function addMacroSuite() {
  const recorded = path.join(ROOT, "macro-suite");
  const sources = ["manifest.json", ...readdirSync(path.join(recorded, "truths")).map((name) => `truths/${name}`)];
  const hash = createHash("sha256");
  sources.forEach((name) => hash.update(readFileSync(path.join(recorded, name))));
  const [stamp, digest] = [path.join(TOOLS, "macro-suite.sha256"), hash.digest("hex")];
  if (existsSync(path.join(FOLDER, "macro.zip")) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  attempt("the macro suite", (scratch) => {
    packMacroSuite(scratch);
    writeFileSync(stamp, digest);
  });
}

/**
 * @param {string} name
 * @param {(scratch: string) => void} add
 */
function attempt(name, add) {
  mkdirSync(TOOLS, { recursive: true });
  const scratch = mkdtempSync(path.join(TOOLS, "suite-"));
  try {
    if (!output("python3", ["-m", "pip", "--version"])) throw new Failure("It needs python3 with pip.");
    add(scratch);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.warn(`The comparator is built without ${name}. ${error.message}`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/**
 * Without the tests' data, which only a run needs.
 * @param {string} scratch
 */
function packMacroSuite(scratch) {
  const [whole, suite] = [path.join(ROOT, "target", "macro-suite"), path.join(scratch, "macro")];
  run("python3", ["scripts/macro_suite.py", "--out", whole]);
  const isKept = (/** @type {string} */ name) =>
    /^[^.].*\.py$|^([^/]+\/)?((callgraph|optional|judged|suite)\.json|README\.md|LICENCE\.txt)$/.test(name);
  const names = readdirSync(whole, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll(path.sep, "/"));
  for (const name of names.filter(isKept)) cpSync(path.join(whole, name), path.join(suite, name));
  const licences = names.filter((name) => /^[^/]+\/LICENCE\.txt$/.test(name)).sort();
  const texts = licences.map(
    (name) => `==== ${path.dirname(name)} ====\n\n${readFileSync(path.join(whole, name), "utf8")}`,
  );
  run("python3", ["-m", "zipfile", "--create", path.join(scratch, "macro.zip"), suite]);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path.join(FOLDER, "macro-licences.txt"), texts.join("\n\n"));
  cpSync(path.join(scratch, "macro.zip"), path.join(FOLDER, "macro.zip"));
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
