// The command and the wasm package give the same bytes. The command starts afresh on the files on disk, while one
// workspace takes every case in turn, in reverse file order, so this also shows that earlier edits leave no trace.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Bench, Workspace, algorithms, initSync } from "../../web/src/wasm/callscope.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
// A process for each case, algorithm, profile and format would take minutes, so the last two take turns. JSON shows
// the most. The comparator's test has the edges of every case in both profiles.
const FORMATS = ["json", "text", "json", "pycg", "json", "dot", "json", "mermaid", "json"];
const LANGUAGES = ["published", "full"];

/** As `cargo test` builds it. Other arguments would choose other features, and build everything again. */
function buildCommand() {
  const args = ["test", "--no-run", "--workspace", "--locked", "--message-format", "json-render-diagnostics"];
  const messages = execFileSync("cargo", args, { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast(({ target, profile }) => target?.kind.includes("bin") && !profile.test).executable;
}

const command = buildCommand();
initSync({ module: readFileSync(path.join(ROOT, "web/src/wasm/callscope_bg.wasm")) });
const suite = JSON.parse(readFileSync(path.join(ROOT, "web/src/wasm/suite.json")));
const { cases } = suite;
const workspace = new Workspace();

async function assertSameBytes(name, algorithm, language, format) {
  const folder = path.join(ROOT, "benchmark-suite", name);
  const args = ["analyze", folder, "--package", folder, "-a", algorithm, "--language", language, "--format", format];
  const native = promisify(execFile)(command, args);
  workspace.analyse(algorithm, { language });
  const wasm = workspace.export(algorithm, format);
  assert.equal(wasm, (await native).stdout, `${algorithm} (${language}) on ${name} as ${format}`);
}

test("the wasm package holds the suite's cases", () => {
  const files = readdirSync(path.join(ROOT, "benchmark-suite"), { recursive: true });
  const onDisk = files.filter((file) => path.basename(file) === "callgraph.json").map((file) => path.dirname(file));
  assert.deepEqual(
    cases.map(({ name }) => name),
    onDisk.sort(),
  );
});

test("every algorithm gives the same bytes on every bundled case", async () => {
  for (const [index, { name, files }] of cases.entries()) {
    workspace.setFiles(files.toReversed());
    const checks = algorithms().map(({ id }) =>
      assertSameBytes(name, id, LANGUAGES[index % LANGUAGES.length], FORMATS[index % FORMATS.length]),
    );
    await Promise.all(checks);
  }
});

test("the comparator gives the same scores, though the page adds a profile after the other has run", () => {
  const bench = new Bench("bundled", suite);
  const [published, full] = LANGUAGES.map((language) => {
    const columns = algorithms().map(({ id }) => bench.addAlgorithm(id, { language }));
    bench.advance(Infinity);
    return columns;
  });
  const columns = published.flatMap((column, index) => [column, full[index]]);
  const wasm = bench.export("json", { counted: "all", mean: "perProject", columns });
  const args = ["bench", "--both-profiles", "--edges", "all", "--mean", "per-project", "--format", "json"];
  const native = execFileSync(command, args, { encoding: "utf8", maxBuffer: Infinity });
  const withoutTimes = (json) => JSON.parse(json, (key, value) => (key === "milliseconds" ? undefined : value));
  assert.deepEqual(withoutTimes(wasm), withoutTimes(native));
});
