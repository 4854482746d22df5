import { describe, expect, test } from "vitest";
import { compare, isDisagreement } from "../src/model/graph/comparison.ts";
import { captionOf } from "../src/drawing/labels.ts";
import { buildScene, markOfLink } from "../src/drawing/scene.ts";

const VIEW = { hideBuiltins: false, hideLibraries: false, wholeChains: false, opened: [] };

/** In these tests, functions are named `f` and a number, and `os` is the only library. */
function nodeOf(name) {
  if (name.startsWith("<")) return { name, kind: "builtin" };
  if (name.startsWith("os.")) return { name, kind: "external" };
  const module = name.replace(/\.f\d+$/, "");
  return { name, module, kind: module === name ? "module" : "function" };
}

function outcomeOf(keys, score) {
  const pairs = keys.map((key) => key.split("->"));
  const names = [...new Set(pairs.flat())];
  const edges = pairs.map(([caller, callee]) => ({
    caller: names.indexOf(caller),
    callee: names.indexOf(callee),
    sites: [],
  }));
  return { graph: { nodes: names.map(nodeOf), edges, sites: [] }, score };
}

const comparisonOf = (outcomes) => compare({ outcomes: new Map(Object.entries(outcomes)) });
const sceneOf = (keys, view) => buildScene(comparisonOf({ a: outcomeOf(keys) }), { ...VIEW, ...view });
const marksOf = ({ edges }) => Object.fromEntries(edges.map(({ key, marks }) => [key, marks]));
const labelsOf = ({ nodes }) => nodes.map(({ label }) => label);
const keysOf = ({ edges }) => edges.map(({ key }) => key);

describe("comparing", () => {
  test("without a truth, edges are marked by who found them; a failed run has no vote", () => {
    const comparison = comparisonOf({
      a: outcomeOf(["m->m.f1", "m->m.f2"]),
      b: outcomeOf(["m->m.f1"]),
      c: { error: "" },
    });
    expect(marksOf(comparison)).toEqual({
      "m->m.f1": { a: "agreed", b: "agreed" },
      "m->m.f2": { a: "disputed", b: "absent" },
    });
    expect(comparison.edges.map((edge) => isDisagreement(edge, comparison.algorithms))).toEqual([false, true]);
  });

  test("with a truth, the score decides, and a name that only the truth has gets a node", () => {
    const score = { correct: [["m", "m.f1"]], extra: [["m", "m.f2"]], missing: [["m", "m.f3"]] };
    const comparison = comparisonOf({ a: outcomeOf(["m->m.f1", "m->m.f2", "m->os.stat"], score) });
    expect(Object.values(marksOf(comparison)).map(({ a }) => a)).toEqual(["right", "false", "missing", "unjudged"]);
    expect(comparison.nodes.get("m.f3")).toEqual(nodeOf("m.f3"));
  });
});

describe("a small graph", () => {
  const keys = ["m->m.f1", "m.f1->m.f2", "m.f1->os.stat", "m.f2->m.f3", "m.f3-><**PyStr**>.join", "m.f3->m.f3"];

  test("has short labels and no groups", () => {
    expect(labelsOf(sceneOf(keys))).toEqual(["str.join", "m", "f1", "f2", "f3", "os.stat"]);
  });

  test("hides built-ins and libraries separately", () => {
    expect(labelsOf(sceneOf(keys, { hideBuiltins: true }))).toEqual(["m", "f1", "f2", "f3", "os.stat"]);
    expect(labelsOf(sceneOf(keys, { hideLibraries: true }))).toEqual(["str.join", "m", "f1", "f2", "f3"]);
  });

  test("focuses one step or whole chains, never sideways", () => {
    expect(keysOf(sceneOf(keys, { focus: "m.f2" }))).toEqual(["m.f1->m.f2", "m.f2->m.f3"]);
    expect(keysOf(sceneOf(keys, { focus: "m.f2", wholeChains: true }))).toEqual(
      keys.filter((key) => !key.includes("os.")),
    );
    expect(keysOf(sceneOf(keys, { focus: "m.gone" }))).toEqual(keys);
  });
});

test("a long label is stacked, and cut only when it must be", () => {
  expect(captionOf("Dog.speak")).toMatchObject({ qualifier: "Dog.", name: "speak", stacked: false });
  expect(captionOf("core.Context.invoke")).toMatchObject({ qualifier: "core.Context.", name: "invoke", stacked: true });
  expect(captionOf("a_name_that_goes_on_for_far_too_long").name).toBe("a_name_that_go…or_far_too_long");
});

describe("a big graph", () => {
  const chain = (module, length) =>
    Array.from({ length }, (_, index) => `${module}.f${index}->${module}.f${index + 1}`);
  const keys = [
    ...chain("p", 5),
    ...chain("p.a", 40),
    ...chain("p.sub.b", 40),
    "p.a.f0->p.sub.b.f0",
    "p.a.f1->p.sub.b.f1",
  ];

  test("opens collapsed by module, with every name in one box and every edge kept", () => {
    const scene = sceneOf(keys);
    expect(scene.nodes.map(({ group, members }) => [group.id, members.length]).sort()).toEqual([
      ["module:p", 6],
      ["module:p.a", 41],
      ["module:p.sub.b", 41],
    ]);
    expect(scene.links.map(keysOf)).toEqual([keys.slice(-2)]);
    expect(keysOf(scene)).toEqual(keys.toSorted());
  });

  test("opens one group, or all", () => {
    expect(sceneOf(keys, { opened: ["module:p.a"] }).nodes).toHaveLength(41 + 2);
    expect(sceneOf(keys, { opened: "all" }).links).toHaveLength(keys.length);
  });

  test("with hundreds of modules, stays collapsed by package", () => {
    const many = ["x", "y", "z"].flatMap((sub) =>
      Array.from({ length: 100 }, (_, index) => chain(`p.${sub}.m${index}`, 1)).flat(),
    );
    expect(labelsOf(sceneOf(many))).toEqual(["x", "y", "z"]);
  });

  test("a bundle is disputed only where an algorithm has none of its edges", () => {
    const marks = (others) => {
      const comparison = comparisonOf({ a: outcomeOf(keys), b: outcomeOf(others) });
      return ["a", "b"].map((algorithm) => markOfLink(buildScene(comparison, VIEW).links[0], algorithm, comparison));
    };
    expect(marks(keys.slice(0, -1))).toEqual(["agreed", "agreed"]);
    expect(marks(keys.slice(0, -2))).toEqual(["disputed", "absent"]);
  });
});
