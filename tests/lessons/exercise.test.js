// The exercise marks in TypeScript what the core scores in Rust. On the bundled suite, the two must agree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource, SUITE, Workspace } from "./built.js";

const { mark } = await importSource("views/exercise/marking.ts");
const { callsOf, questionOf, trueCallsOf } = await importSource("views/exercise/question.ts");
const { shortName } = await importSource("model/graph/names.ts");

test("each true edge of each bundled case can be given, and a student is marked as an algorithm would be", () => {
  const workspace = new Workspace();
  const analyse = (id, options) => (workspace.analyse(id, options), JSON.parse(workspace.export(id, "json")));
  const sorted = (calls) => calls.map(String).sort();
  const seen = { false: 0, missed: 0, unjudged: 0 };
  for (const { name, files, truth } of SUITE.cases) {
    workspace.setFiles(files);
    const outline = analyse("cha", { language: "full" });
    const found = callsOf(analyse("nocfg", {}));
    for (const counted of ["project", "builtins", "all"]) {
      const score = workspace.score("nocfg", truth, counted);
      const { answer, unaskable } = questionOf(outline, trueCallsOf(score), "truth", { ...truth, counted });
      assert.equal(unaskable, 0, name);
      const typed = found.map(([caller, callee]) => [caller, answer.own.has(callee) ? callee : shortName(callee, "")]);
      const marks = mark(typed, answer);
      assert.deepEqual(
        [sorted(marks.right), marks.false.length, sorted(marks.missed), marks.precision, marks.recall],
        [sorted(score.correct), score.extra.length, sorted(score.missing), score.precision, score.recall],
        `${name}, counting ${counted}`,
      );
      for (const kind of Object.keys(seen)) seen[kind] += marks[kind].length;
    }
  }
  for (const [kind, count] of Object.entries(seen)) assert.ok(count > 0, `No edge was ${kind}.`);
});
