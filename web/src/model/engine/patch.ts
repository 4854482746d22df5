import type { Diff, Node, PycgGraph } from "../../generated/wire.ts";

/** How one algorithm's graph differs from its graph of the pinned version. */
export interface Patch {
  diff: Diff;
  /** The pinned graph's nodes, which describe the names that are gone. */
  oldNodes: Node[];
}

export type Change = "added" | "removed";

export function edgesOf(graph: PycgGraph): [caller: string, callee: string][] {
  return Object.entries(graph).flatMap(([caller, callees]) =>
    callees.map((callee): [string, string] => [caller, callee]),
  );
}

export function changedNodes({ addedNodes, removedNodes }: Diff): Map<string, Change> {
  const marked = (names: string[], change: Change): [string, Change][] => names.map((name) => [name, change]);
  return new Map([...marked(addedNodes, "added"), ...marked(removedNodes, "removed")]);
}
