import { forEach, type Pausable } from "../../base/slices.ts";
import type { Node } from "../../generated/wire.ts";
import { isLibraryPath } from "../engine/libraries.ts";
import type { View } from "../work/work.ts";
import type { Comparison } from "./comparison.ts";
import { branchesOf, edgesAt, everyBranch, farEnd, SIDES, type Branch, type Side } from "./neighbours.ts";
import { isChanged, type ComparedEdge } from "./verdicts.ts";

export type Filter = Pick<
  View,
  "hideBuiltins" | "hideLibraries" | "changesOnly" | "focus" | "unfolded" | "wholeChains"
>;

/** The part of a comparison that is on show. */
export interface Subgraph {
  nodes: Node[];
  edges: ComparedEdge[];
  handovers: ComparedEdge[];
  focus?: string;
  /** Present with a focus, unless its whole chains are shown. */
  neighbours?: Record<Side, Branch[]>;
}

/** Equal for filters that keep the same edges. */
export function keyOf({ hideBuiltins, hideLibraries, changesOnly, focus, unfolded, wholeChains }: Filter): string {
  const around = focus === undefined ? [] : [focus, wholeChains || (unfolded ?? [])];
  return JSON.stringify([[hideBuiltins, hideLibraries, changesOnly].map(Boolean), around]);
}

export function* applyFilter(comparison: Comparison, filter: Filter): Pausable<Subgraph> {
  const { nodes, patched, changedNodes } = comparison;
  // While its name is being retyped, the focus matches nothing; the whole graph is better than none.
  const focus = filter.focus !== undefined && nodes.has(filter.focus) ? filter.focus : undefined;
  const changesOnly = patched && filter.changesOnly;
  const isShown = (name: string): boolean => {
    const { kind, location } = nodes.get(name) ?? {};
    const isLibrary = kind === "external" || isLibraryPath(location?.file);
    return name === focus || !((filter.hideBuiltins && kind === "builtin") || (filter.hideLibraries && isLibrary));
  };
  const joinsShown = ({ caller, callee }: ComparedEdge): boolean => isShown(caller) && isShown(callee);
  const isKept = (edge: ComparedEdge): boolean => joinsShown(edge) && (!changesOnly || isChanged(edge));

  let neighbours: Subgraph["neighbours"];
  let near: Set<ComparedEdge> | undefined;
  if (focus !== undefined && filter.wholeChains) {
    near = new Set();
    for (const side of SIDES) yield* walk(comparison, focus, side, joinsShown, near);
  } else if (focus !== undefined) {
    const grow = (side: Side): Branch[] => branchesOf(comparison, focus, side, filter.unfolded ?? [], isKept);
    neighbours = { callers: grow("callers"), callees: grow("callees") };
    near = new Set(everyBranch([...neighbours.callers, ...neighbours.callees]).map(({ edge }) => edge));
  }

  const [edges, handovers]: [ComparedEdge[], ComparedEdge[]] = [[], []];
  const linked = new Set(focus === undefined ? [] : [focus]);
  const keepIn = (kept: ComparedEdge[]) => (edge: ComparedEdge) => {
    if (near?.has(edge) === false || !isKept(edge)) return;
    kept.push(edge);
    linked.add(edge.caller).add(edge.callee);
  };
  yield* forEach(comparison.edges, keepIn(edges));
  yield* forEach(comparison.handovers, keepIn(handovers));
  // A function that nothing calls is worth seeing; a class body that calls nothing is not.
  const standsAlone = ({ name, kind, location }: Node): boolean =>
    focus === undefined &&
    (kind === "function" || kind === "module") &&
    !isLibraryPath(location?.file) &&
    (!changesOnly || [...changedNodes.values()].some((changes) => changes.has(name)));
  const shown: Node[] = [];
  yield* forEach(nodes.values(), (node) => (linked.has(node.name) || standsAlone(node)) && shown.push(node));
  return { nodes: shown, edges, handovers, focus, neighbours };
}

/** Adds the edges of every chain from `start`. */
function* walk(
  comparison: Comparison,
  start: string,
  side: Side,
  isFollowed: (edge: ComparedEdge) => boolean,
  edges: Set<ComparedEdge>,
): Pausable<void> {
  const reached = new Set([start]);
  yield* forEach(reached, (name) => {
    for (const edge of edgesAt(comparison, name, side).filter(isFollowed)) {
      edges.add(edge);
      reached.add(farEnd(edge, side));
    }
  });
}
