import type { Diff, Node, PycgGraph } from "../../generated/wire.ts";

/** How one algorithm's graph differs from its graph of the pinned version. */
export interface Patch {
  diff: Diff;
  /** What is gone, under names that the present graph does not give to anything else. */
  removed: { nodes: Node[]; edges: Edge[] };
}

type Edge = [caller: string, callee: string];

/** A lambda's name is its number, so a lambda that is gone may have left its name to another. */
export function patchOf(diff: Diff, oldNodes: Node[]): Patch {
  const renamed = new Map(Object.entries(diff.renamed ?? {}));
  const [gone, taken] = [new Set(diff.removedNodes), new Set([...renamed.values(), ...diff.addedNodes])];
  const now = (name: string): string =>
    gone.has(name) && taken.has(name) ? name.replace(/>$/, " removed>") : (renamed.get(name) ?? name);
  const nodes = oldNodes.filter(({ name }) => gone.has(name)).map((node) => ({ ...node, name: now(node.name) }));
  const edges = edgesOf(diff.removed).map(([caller, callee]): Edge => [now(caller), now(callee)]);
  return { diff, removed: { nodes, edges } };
}

export type Change = "added" | "removed";

export function edgesOf(graph: PycgGraph): Edge[] {
  return Object.entries(graph).flatMap(([caller, callees]) => callees.map((callee): Edge => [caller, callee]));
}

export function changedNodes({ diff, removed }: Patch): Map<string, Change> {
  const marked = (names: string[], change: Change): [string, Change][] => names.map((name) => [name, change]);
  return new Map([
    ...marked(diff.addedNodes, "added"),
    ...marked(
      removed.nodes.map(({ name }) => name),
      "removed",
    ),
  ]);
}
