// Which column each node is in. A ranking lists the columns from left to right.

import type { Link } from "./types.ts";

export type Ranking = number[][];

const TIGHTENING_PASSES = 3;

/** Callers before their callees, but for the links that close a cycle. A callee follows its caller closely. */
export function callOrder(nodes: number[], links: Link[]): number[] {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const called = new Set(links.map(({ to }) => to));
  const seen = new Set<number>();
  const finished: number[] = [];
  const visit = (node: number): void => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const { to } of leaving.get(node)?.toReversed() ?? []) visit(to);
    finished.push(node);
  };
  // Roots go first, so that a cycle is entered where the program enters it.
  for (const node of [...nodes.filter((one) => !called.has(one)), ...nodes]) visit(node);
  return finished.reverse();
}

/** Each node is right of all its callers, and no further from its neighbours than it need be. */
export function rankByDepth(order: number[], links: Link[]): Ranking {
  const { before, after } = neighboursIn(order, links);
  const ranks = new Map<number, number>();
  const ranksOf = (nodes: number[] = []): number[] => nodes.map((node) => ranks.get(node) ?? 0);
  for (const node of order) ranks.set(node, Math.max(-1, ...ranksOf(before.get(node))) + 1);
  for (let pass = 0; pass < TIGHTENING_PASSES; pass++) {
    for (const node of order.toReversed()) {
      const [callers, callees] = [ranksOf(before.get(node)), ranksOf(after.get(node))];
      if (callers.length === 0 || callees.length > callers.length + 1) ranks.set(node, Math.min(...callees) - 1);
    }
  }
  const columns: Ranking = [];
  for (const node of order) (columns[ranks.get(node) ?? 0] ??= []).push(node);
  return columns.filter(Boolean);
}

/** Splits each column that is taller than `limit`. The nodes that call least move right. */
export function spill(ranking: Ranking, links: Link[], heightOf: (node: number) => number, limit: number): Ranking {
  const callers = new Set(links.map(({ from }) => from));
  return ranking.flatMap((column) => {
    const total = column.reduce((sum, node) => sum + heightOf(node), 0);
    if (total <= limit) return [column];
    const leavesFirst = column.toSorted((a, b) => Number(callers.has(a)) - Number(callers.has(b)));
    return chunk(leavesFirst, heightOf, Math.ceil(total / limit));
  });
}

/** Cuts a list into so many columns of about the same height. */
export function chunk(nodes: number[], heightOf: (node: number) => number, count: number): Ranking {
  const share = nodes.reduce((sum, node) => sum + heightOf(node), 0) / count;
  const columns: Ranking = [];
  let above = 0;
  for (const node of nodes) {
    (columns[Math.floor((above + heightOf(node) / 2) / share)] ??= []).push(node);
    above += heightOf(node);
  }
  return columns.filter(Boolean);
}

/** Joins the two neighbouring columns that have the fewest links between them, of those that fit under `limit`. */
export function fold(
  ranking: Ranking,
  links: Link[],
  heightOf: (node: number) => number,
  limit: number,
): Ranking | undefined {
  const pairs = ranking.slice(1).map((right, index) => {
    const nodes = [...(ranking[index] ?? []), ...right];
    const height = nodes.reduce((sum, node) => sum + heightOf(node), 0);
    return { index, nodes, height, cost: linksWithin([nodes], links) + height / limit };
  });
  const [best] = pairs.filter(({ height }) => height <= limit).sort((a, b) => a.cost - b.cost);
  return best && ranking.toSpliced(best.index, 2, best.nodes);
}

export function linksWithin(ranking: Ranking, links: Link[]): number {
  const columnOf = new Map(ranking.flatMap((nodes, column) => nodes.map((node) => [node, column])));
  return links.filter(({ from, to }) => columnOf.has(from) && columnOf.get(from) === columnOf.get(to)).length;
}

function neighboursIn(order: number[], links: Link[]): Record<"before" | "after", Map<number, number[]>> {
  const place = new Map(order.map((node, index) => [node, index]));
  const [before, after] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const node of order) for (const side of [before, after]) side.set(node, []);
  for (const { from, to } of links) {
    const [first, second] = (place.get(from) ?? 0) < (place.get(to) ?? 0) ? [from, to] : [to, from];
    after.get(first)?.push(second);
    before.get(second)?.push(first);
  }
  return { before, after };
}
