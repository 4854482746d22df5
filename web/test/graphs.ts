import { atOnce } from "../src/base/slices.ts";
import { compare } from "../src/model/graph/comparison.ts";
import { applyFilter } from "../src/model/graph/filter.ts";

/** In these tests, functions are named `f` and a number, and `os` is the only library. */
export function nodeOf(name) {
  if (name.startsWith("<")) return { name, kind: "builtin" };
  if (name.startsWith("os.")) return { name, kind: "external" };
  const module = name.replace(/(\.[A-Z]\w*)?\.f\d+$/, "");
  return { name, module, kind: module === name ? "module" : "function" };
}

export function outcomeOf(keys, score) {
  const pairs = keys.map((key) => key.split("->"));
  const names = [...new Set(pairs.flat())];
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const edges = pairs.map(([caller, callee]) => ({
    caller: indexOf.get(caller),
    callee: indexOf.get(callee),
    basis: "flow",
    sites: [],
  }));
  return { graph: { nodes: names.map(nodeOf), edges, sites: [], handovers: [], entryPoints: [] }, score };
}

export const reportOf = (outcomes) => ({ outcomes: new Map(Object.entries(outcomes)) });

/** `outcomes` may be the edges of one algorithm. */
export function pictureOf(outcomes, filter = {}) {
  const report = reportOf(Array.isArray(outcomes) ? { a: outcomeOf(outcomes) } : outcomes);
  const comparison = atOnce(compare(report));
  return { report, comparison, subgraph: atOnce(applyFilter(comparison, filter)) };
}

export const chain = (module, length) =>
  Array.from({ length }, (_, index) => `${module}.f${index}->${module}.f${index + 1}`);
