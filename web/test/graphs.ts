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
  const edges = pairs.map(([caller, callee]) => ({
    caller: names.indexOf(caller),
    callee: names.indexOf(callee),
    basis: "flow",
    sites: [],
  }));
  return { graph: { nodes: names.map(nodeOf), edges, sites: [] }, score };
}

function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export const reportOf = (outcomes) => ({ outcomes: new Map(Object.entries(outcomes)) });

/** `outcomes` may be the edges of one algorithm. */
export function pictureOf(outcomes, filter = {}) {
  const report = reportOf(Array.isArray(outcomes) ? { a: outcomeOf(outcomes) } : outcomes);
  const comparison = finish(compare(report));
  return { report, comparison, subgraph: finish(applyFilter(comparison, filter)) };
}

export const chain = (module, length) =>
  Array.from({ length }, (_, index) => `${module}.f${index}->${module}.f${index + 1}`);
