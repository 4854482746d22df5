import { describe, expect, test, vi } from "vitest";
import { patchOf } from "../src/model/engine/patch.ts";
import { atOnce } from "../src/base/slices.ts";
import { append, divide } from "../src/model/engine/portions.ts";
import { Explorer } from "../src/model/graph/explorer.ts";
import { hotSpots } from "../src/model/graph/hot-spots.ts";
import { mapOf as mapping, sum } from "../src/model/graph/module-map.ts";
import { isDisagreement } from "../src/model/graph/verdicts.ts";
import { Trail } from "../src/model/session/trail.ts";
import { chain, nodeOf, outcomeOf, pictureOf, reportOf } from "./graphs.ts";

const mapOf = (...parts) => atOnce(mapping(...parts));
const marksOf = ({ edges }) => Object.fromEntries(edges.map(({ key, marks }) => [key, marks]));
const keysOf = ({ subgraph }) => subgraph.edges.map(({ key }) => key);
const namesOf = ({ subgraph }) => subgraph.nodes.map(({ name }) => name);

describe("comparing", () => {
  const [one, both] = [outcomeOf(["m->m.f1"]), outcomeOf(["m->m.f1", "m->m.f2"])];

  test("without a truth, edges are marked by who found them; a failed run has no vote", () => {
    const { comparison } = pictureOf({ a: both, b: one, c: { error: "" } });
    expect(marksOf(comparison)).toEqual({
      "m->m.f1": { a: "agreed", b: "agreed" },
      "m->m.f2": { a: "disputed", b: "absent" },
    });
  });

  test("one algorithm is held against all the others, and two against each other", () => {
    const { edges } = pictureOf({ a: both, b: one, c: both }).comparison;
    const disagreements = (algorithms) => edges.filter((edge) => isDisagreement(edge, algorithms)).length;
    expect([["a", "b", "c"], ["a"], ["a", "b"], ["a", "c"]].map(disagreements)).toEqual([1, 1, 1, 0]);
  });

  test("against a pinned version, the disagreements are the changes", () => {
    const diff = { added: { m: ["m.f2"] }, removed: {}, addedNodes: [], removedNodes: [] };
    const patched = (outcome) => ({ ...outcome, patch: patchOf(diff, []) });
    const { edges } = pictureOf({ a: patched(both), b: patched(outcomeOf(["m->m.f2"])) }).comparison;
    expect(edges.filter((edge) => isDisagreement(edge, ["a", "b"])).map(({ key }) => key)).toEqual(["m->m.f2"]);
  });

  test("algorithms with the same graph are twins", () => {
    const { twins } = pictureOf({ a: both, b: one, c: both, d: outcomeOf(["m->m.f2"]) }).comparison;
    expect(Object.fromEntries(twins)).toEqual({ a: ["c"], b: [], c: ["a"], d: [] });
  });

  test("with a truth, the score decides, and a name that only the truth has gets a node", () => {
    const score = { correct: [["m", "m.f1"]], extra: [["m", "m.f2"]], missing: [["m", "m.f3"]] };
    const outcome = outcomeOf(["m->m.f1", "m->m.f2", "m->os.stat"], score);
    const { comparison } = pictureOf({ a: outcome, b: outcome });
    expect(Object.values(marksOf(comparison)).map(({ a }) => a)).toEqual(["right", "false", "missing", "unjudged"]);
    expect(comparison.edges.map((edge) => isDisagreement(edge, ["a", "b"]))).toEqual([false, true, true, false]);
    expect(comparison.nodes.get("m.f3")).toEqual(nodeOf("m.f3"));
  });

  test("a big report is compared in several tasks, and only the latest is shown", async () => {
    const explorer = new Explorer();
    const shown = [];
    explorer.subscribe(() => shown.push(explorer.picture.subgraph.edges.length));
    explorer.show(reportOf({ a: outcomeOf(chain("m", 3000)) }));
    // Each look at the clock uses up a slice.
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
    shown.length = 0;
    for (const length of [2000, 1000]) explorer.show(reportOf({ a: outcomeOf(chain("m", length)) }));
    expect([explorer.isBusy, shown]).toEqual([true, []]);
    await vi.waitUntil(() => !explorer.isBusy);
    clock.mockRestore();
    expect(shown).toEqual([1000]);
  });
});

describe("filters", () => {
  const keys = ["m->m.f1", "m.f1->m.f2", "m.f1->os.stat", "m.f2->m.f3", "m.f3-><**PyStr**>.join", "m.f3->m.f2"];

  test("built-ins and libraries are hidden separately", () => {
    const hidden = (filter) =>
      namesOf(pictureOf(keys)).filter((name) => !namesOf(pictureOf(keys, filter)).includes(name));
    expect([{ hideBuiltins: true }, { hideLibraries: true }].map(hidden)).toEqual([["<**PyStr**>.join"], ["os.stat"]]);
  });

  test("a focus has one step or whole chains, never sideways", () => {
    expect(keysOf(pictureOf(keys, { focus: "m.f1" }))).toEqual(keys.slice(0, 3));
    expect(keysOf(pictureOf(keys, { focus: "m.f2", wholeChains: true }))).toEqual(keys.toSpliced(2, 1));
    expect(keysOf(pictureOf(keys, { focus: "m.gone" }))).toEqual(keys);
  });

  test("its callees unfold level by level, and a cycle ends a branch", () => {
    const outline = (branches) => branches?.map((one) => [one.name, one.isCycle || one.size, outline(one.branches)]);
    const unfolded = ["callees\nm.f3", "callees\nm.f3\nm.f2"];
    const { callers, callees } = pictureOf(keys, { focus: "m.f2", unfolded }).subgraph.neighbours;
    expect(outline(callers)).toEqual([
      ["m.f1", 1, undefined],
      ["m.f3", 1, undefined],
    ]);
    const inside = [
      ["<**PyStr**>.join", 0, undefined],
      ["m.f2", true, undefined],
    ];
    expect(outline(callees)).toEqual([["m.f3", 2, inside]]);
  });
});

describe("the map", () => {
  const across = ["p.z.f0->p.sub.b.f0", "p.z.f1->p.sub.b.f1", "p.sub.b.f0->p.f0", "p.z.f0->os.stat"];
  const keys = [...chain("p", 5), ...chain("p.z", 40), ...chain("p.sub.b", 40), ...across];
  const picture = pictureOf({ a: outcomeOf(keys), b: outcomeOf(keys.filter((key) => key !== across[0])) });
  const partsOf = ({ parts }) => parts.map(({ kind, name }) => `${kind} ${name}`.trim());

  test("has a row for each module, callers first, and counts every edge once", () => {
    const map = mapOf(picture.subgraph, ["a", "b"]);
    expect(partsOf(map)).toEqual(["module p.z", "module p.sub.b", "module p", "libraries"]);
    expect(map.cells[0][1]).toEqual({ calls: 2, disputed: 1 });
    expect(sum(map.parts)).toEqual({ calls: keys.length, disputed: 1 });
  });

  test("with hundreds of modules, has packages", () => {
    const many = ["x", "y", "z"].flatMap((sub) =>
      Array.from({ length: 100 }, (_, index) => chain(`p.${sub}.m${index}`, 1)).flat(),
    );
    expect(partsOf(mapOf(pictureOf(many).subgraph, ["a"]))).toEqual(["package p.x", "package p.y", "package p.z"]);
  });

  test("inside a module, keeps the most disputed parts, and sums up the others and the outside", () => {
    const map = mapOf(picture.subgraph, ["a", "b"], "p.z");
    expect(partsOf(map)).toContain("function p.z.f0");
    expect(partsOf(map).slice(-3)).toEqual(["others", "outside", "libraries"]);
    expect(sum(map.parts)).toEqual({ calls: 40 + 3, disputed: 1 });
  });

  test("one module is divided into its classes", () => {
    const classes = ["m.A.f0->m.B.f0", "m.A.f1->m.B.f0", "m.B.f0->m.C.f0", "m.B.f1->m.C.f1"];
    expect(partsOf(mapOf(pictureOf(classes).subgraph, ["a"]))).toEqual(["class m.A", "class m.B", "class m.C"]);
  });

  test("an even split is a hotter spot than one dissenter", () => {
    const [split, lone] = ["m.f2->m.f0", "m.f1->m.f0"];
    const graphs = { a: [split, lone], b: [split, lone], c: [lone], d: [] };
    const outcomes = Object.fromEntries(Object.entries(graphs).map(([id, edges]) => [id, outcomeOf(edges)]));
    const spots = atOnce(hotSpots(pictureOf(outcomes).subgraph.edges, Object.keys(graphs), () => true));
    expect(spots.map(({ name, found }) => [name, found.join("")])).toEqual([
      ["m.f2", "1100"],
      ["m.f1", "1110"],
    ]);
  });
});

test("the trail goes back and forward, and a new stop ends the way forward", () => {
  const trail = new Trail();
  for (const stop of [{}, { focus: "a" }, { focus: "a", unfolded: ["x"] }, { focus: "b" }]) trail.visit(stop);
  expect([trail.go(1), trail.go(-1)]).toEqual([undefined, { focus: "a", unfolded: ["x"] }]);
  trail.retrace({});
  expect([trail.peek(-1), trail.peek(2)]).toEqual([undefined, { focus: "b" }]);
  trail.visit({ within: "p" });
  expect([trail.peek(-1), trail.peek(1)]).toEqual([{}, undefined]);
});

test.each([0, 10, 12_345])("a graph of %i edges is whole again after crossing in portions", (length) => {
  const run = { milliseconds: 1, graph: { ...outcomeOf(chain("m", length)).graph, unresolved: [{ text: "f()" }] } };
  const [head, later] = structuredClone(divide(run));
  expect(later.length > 0).toBe(length > 10);
  for (const portion of later) append(head.graph, portion);
  expect(head).toEqual(run);
});
