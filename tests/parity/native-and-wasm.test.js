// Native code and the wasm package give the same bytes. The first starts afresh on each case, while one
// workspace takes every case in turn, in reverse file order, so this also shows that earlier edits leave no trace.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Bench, Workspace, algorithms, initSync } from "../../web/src/wasm/callscope.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LANGUAGES = ["published", "full"];
/** A process for each case and algorithm would take minutes, so the command itself runs on one case in this many. */
const SAMPLE = 24;

/** As `cargo test` builds them. Other arguments would choose other features, and build everything again. */
function buildPrograms() {
  const args = ["test", "--no-run", "--locked", "--message-format", "json-render-diagnostics"];
  const messages = execFileSync("cargo", args, { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });
  const built = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ executable, profile }) => executable && !profile.test);
  return Object.fromEntries(built.map(({ target, executable }) => [target.name, executable]));
}

const { callscope: command, suite_graphs: suiteGraphs } = buildPrograms();
initSync({ module: readFileSync(path.join(ROOT, "web/src/wasm/callscope_bg.wasm")) });
const suite = JSON.parse(readFileSync(path.join(ROOT, "web/src/wasm/suite.json")));
const { cases } = suite;
const workspace = new Workspace();

test("the wasm package holds the suite's cases", () => {
  const files = readdirSync(path.join(ROOT, "benchmark-suite"), { recursive: true });
  const onDisk = files.filter((file) => path.basename(file) === "callgraph.json").map((file) => path.dirname(file));
  assert.deepEqual(
    cases.map(({ name }) => name),
    onDisk.sort(),
  );
});

test("every algorithm gives the same bytes on every bundled case", () => {
  const lines = execFileSync(suiteGraphs, { encoding: "utf8", maxBuffer: Infinity }).trim().split("\n");
  assert.equal(lines.length, cases.length * algorithms().length);
  for (const [name, algorithm, language, format, native] of lines.map((line) => JSON.parse(line))) {
    workspace.setFiles(cases.find((other) => other.name === name).files.toReversed());
    workspace.analyse(algorithm, { language });
    assert.equal(workspace.export(algorithm, format), native, `${algorithm} (${language}) on ${name} as ${format}`);
  }
});

test("the command gives the same graph from the files on disk, and the same explanation", () => {
  for (const { name, files } of cases.filter((_, index) => index % SAMPLE === 0)) {
    const folder = path.join(ROOT, "benchmark-suite", name);
    workspace.setFiles(files);
    for (const { id } of algorithms()) {
      const native = (...args) =>
        execFileSync(command, [...args, "--package", folder, "-a", id, "--format", "json"], { encoding: "utf8" });
      workspace.analyse(id);
      const graph = workspace.export(id, "json");
      assert.equal(graph, native("analyze", folder), `${id} on ${name}`);
      const { caller, callee } = JSON.parse(graph).edges.at(-1) ?? {};
      if (!caller) continue;
      const { chain, known } = JSON.parse(native("explain", folder, caller, callee, "--against", id));
      const wasm = workspace.explain(id, {}, { caller, callee });
      assert.deepEqual([wasm.chain, wasm.known], [chain, known], `${id} on ${name}`);
    }
  }
});

test("the comparator gives the same scores, though the page adds a profile after the other has run", () => {
  const bench = new Bench("bundled", suite);
  const [published, full] = LANGUAGES.map((language) => {
    const usual = algorithms().filter(({ isDefault }) => isDefault);
    const columns = usual.map(({ id }) => bench.addAlgorithm(id, { language }));
    bench.advance(Infinity);
    return columns;
  });
  const columns = published.flatMap((column, index) => [column, full[index]]);
  const wasm = bench.export("json", { counted: "all", mean: "perProject", columns });
  const args = ["bench", "--both-profiles", "--edges", "all", "--mean", "per-project", "--format", "json"];
  const native = execFileSync(command, args, { encoding: "utf8", maxBuffer: Infinity });
  const costs = ["milliseconds", "peakBytes", "time", "memory"];
  const withoutCosts = (json) => JSON.parse(json, (key, value) => (costs.includes(key) ? undefined : value));
  assert.deepEqual(withoutCosts(wasm), withoutCosts(native));
});
