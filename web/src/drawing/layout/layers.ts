import { Graph, layout } from "@dagrejs/dagre";
import type { Link, Point } from "./types.ts";

/** A place in a column: a node, or the gap through which a long link passes. */
export type Slot = { node: number } | { link: number };

/** Columns from left to right, each from top to bottom. */
export type Layers = Slot[][];

/** Takes dagre's ranks and its order within each rank, which has few crossings. */
export function layersByDagre(nodes: number[], links: Link[]): Layers {
  if (nodes.length === 0) return [];
  const graph = new Graph().setGraph({ rankdir: "LR" });
  // Where it has the choice, dagre puts what it is given last on top.
  for (const node of nodes.toReversed()) graph.setNode(String(node), { width: 2, height: 2 });
  for (const [from, to] of links.toReversed()) if (from !== to) graph.setEdge(String(from), String(to), {});
  layout(graph);

  const columns = new Map<number, { slot: Slot; y: number }[]>();
  for (const node of nodes) {
    const { x, y } = graph.node(String(node)) as Point;
    columns.set(x, [...(columns.get(x) ?? []), { slot: { node }, y }]);
  }
  links.forEach(([from, to], link) => {
    if (from === to) return;
    const { points } = graph.edge(String(from), String(to)) as { points: Point[] };
    for (const { x, y } of points.slice(1, -1)) columns.get(x)?.push({ slot: { link }, y });
  });
  return [...columns]
    .sort(([a], [b]) => a - b)
    .map(([, column]) => column.sort((a, b) => a.y - b.y).map(({ slot }) => slot));
}

/** Breadth-first layers, in linear time. Links get no gaps, so they pass behind nodes. */
export function layersByDepth(nodes: number[], links: Link[]): Layers {
  const callees = new Map(nodes.map((node) => [node, [] as number[]]));
  const called = new Set<number>();
  for (const [from, to] of links) {
    if (from === to) continue;
    callees.get(from)?.push(to);
    called.add(to);
  }

  const layers: number[][] = [];
  const seen = new Set<number>();
  const isNew = (node: number): boolean => !seen.has(node) && Boolean(seen.add(node));
  // Roots go first; whatever is left after them lies on or behind a cycle.
  for (const start of [...nodes.filter((node) => !called.has(node)), ...nodes]) {
    let frontier = [start].filter(isNew);
    for (let depth = 0; frontier.length > 0; depth++) {
      const layer = (layers[depth] ??= []);
      for (const node of frontier) layer.push(node);
      frontier = frontier.flatMap((node) => callees.get(node) ?? []).filter(isNew);
    }
  }

  const tallest = Math.ceil(2 * Math.sqrt(nodes.length));
  return layers.flatMap((layer) =>
    Array.from({ length: Math.ceil(layer.length / tallest) }, (_, part) =>
      layer.slice(part * tallest, (part + 1) * tallest).map((node) => ({ node })),
    ),
  );
}
