import type { Node } from "../../generated/wire.ts";
import { isLibraryPath } from "../engine/libraries.ts";
import { isChanged, type ComparedEdge, type Comparison } from "./comparison.ts";

export interface Filter {
  hideBuiltins: boolean;
  hideLibraries: boolean;
  /** Show only this function with its callers and callees. */
  focus?: string;
  /** With a focus: follow callers and callees all the way, not just one step. */
  wholeChains: boolean;
  /** With a pinned version: show only what some algorithm has gained or lost. */
  changesOnly?: boolean;
}

export interface Subgraph {
  nodes: Node[];
  edges: ComparedEdge[];
}

export function applyFilter({ nodes, edges, patched, changedNodes }: Comparison, filter: Filter): Subgraph {
  const { focus } = filter;
  const isShown = (name: string): boolean => {
    const { kind, location } = nodes.get(name) ?? {};
    const isLibrary = kind === "external" || isLibraryPath(location?.file);
    return name === focus || !((kind === "builtin" && filter.hideBuiltins) || (isLibrary && filter.hideLibraries));
  };
  const hides = filter.hideBuiltins || filter.hideLibraries;
  let kept = hides ? edges.filter(({ caller, callee }) => isShown(caller) && isShown(callee)) : edges;
  if (focus !== undefined) {
    const steps = filter.wholeChains ? Infinity : 1;
    const near = new Set([
      ...walk(kept, focus, "caller", "callee", steps),
      ...walk(kept, focus, "callee", "caller", steps),
    ]);
    kept = kept.filter((edge) => near.has(edge));
  }
  const changesOnly = patched && filter.changesOnly;
  if (changesOnly) kept = kept.filter(isChanged);

  const linked = new Set<string>();
  for (const { caller, callee } of kept) linked.add(caller).add(callee);
  // A function that nothing calls is worth seeing; a class body that calls nothing is not.
  const standsAlone = ({ name, kind, location }: Node): boolean =>
    focus === undefined ? (kind === "function" || kind === "module") && !isLibraryPath(location?.file) : name === focus;
  const isWanted = ({ name }: Node): boolean =>
    !changesOnly || name === focus || [...changedNodes.values()].some((changes) => changes.has(name));
  const shown = [...nodes.values()].filter((node) => linked.has(node.name) || (standsAlone(node) && isWanted(node)));
  return { nodes: shown.sort(bySourceOrder), edges: kept };
}

/** The layout keeps this order where it can, so the picture reads like the code. */
function bySourceOrder(a: Node, b: Node): number {
  const [first, second] = [a.module ?? a.name, b.module ?? b.name];
  if (first !== second) return first < second ? -1 : 1;
  return (a.location?.line ?? 0) - (b.location?.line ?? 0) || (a.name < b.name ? -1 : 1);
}

type End = "caller" | "callee";

function walk(edges: ComparedEdge[], start: string, from: End, to: End, steps: number): ComparedEdge[] {
  const leaving = new Map<string, ComparedEdge[]>();
  for (const edge of edges) {
    const list = leaving.get(edge[from]);
    if (list) list.push(edge);
    else leaving.set(edge[from], [edge]);
  }
  const walked: ComparedEdge[][] = [];
  for (let frontier = [start]; frontier.length > 0 && walked.length < steps;) {
    const step = frontier.flatMap((name) => {
      const list = leaving.get(name) ?? [];
      leaving.delete(name);
      return list;
    });
    walked.push(step);
    frontier = step.map((edge) => edge[to]);
  }
  return walked.flat();
}
