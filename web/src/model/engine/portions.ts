// The page's thread reads a worker's message in one task, so a big graph crosses in portions.

import type { Graph, Run } from "../../generated/wire.ts";

const PORTION = 5000;

export type Portion = Pick<Graph, "nodes" | "sites" | "edges" | "unresolved">;

/** The run with its first portion, and the portions after that. */
export function divide({ graph, ...rest }: Run): [Run, Portion[]] {
  const { nodes, sites, edges, unresolved } = graph;
  const count = Math.ceil(Math.max(nodes.length, sites.length, edges.length, unresolved.length) / PORTION);
  const [first, ...later] = Array.from({ length: count }, (_, index): Portion => {
    const part = <T>(items: T[]): T[] => items.slice(index * PORTION, (index + 1) * PORTION);
    return { nodes: part(nodes), sites: part(sites), edges: part(edges), unresolved: part(unresolved) };
  });
  return [{ ...rest, graph: { ...graph, ...first } }, later];
}

export function append(graph: Graph, { nodes, sites, edges, unresolved }: Portion): void {
  graph.nodes.push(...nodes);
  graph.sites.push(...sites);
  graph.edges.push(...edges);
  graph.unresolved.push(...unresolved);
}
