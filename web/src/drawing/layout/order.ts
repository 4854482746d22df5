// The order within each column, for few crossings: by barycentres, then by swaps of neighbours.

import type { Cell, Column } from "./cells.ts";

const SWEEPS = 6;
const SWAP_PASSES = 3;
/** Two hubs are not worth comparing link by link. */
const MOST_PAIRS = 400;

export function orderColumns(columns: Column[]): void {
  for (const { cells } of columns) number(cells);
  let best = { crossings: Infinity, orders: [] as Cell[][] };
  for (let sweep = 0; sweep < SWEEPS && best.crossings > 0; sweep++) {
    const side = sweep % 2 ? "right" : "left";
    for (const { cells } of side === "left" ? columns : columns.toReversed()) sortTowards(cells, side);
    for (let pass = 0; pass < SWAP_PASSES; pass++) for (const { cells } of columns) swapNeighbours(cells);
    const crossings = columns.reduce((sum, { cells }) => sum + crossingsAfter(cells), 0);
    if (crossings < best.crossings) best = { crossings, orders: columns.map(({ cells }) => [...cells]) };
  }
  columns.forEach((column, index) => number((column.cells = best.orders[index] ?? column.cells)));
}

/** Places run from 0 to 1, so that those of different columns can be compared. */
function number(cells: Cell[]): void {
  cells.forEach((cell, index) => (cell.top = (index + 0.5) / cells.length));
}

function sortTowards(cells: Cell[], side: "left" | "right"): void {
  const wishes = new Map<Cell, number>();
  for (const cell of cells) {
    const places = cell[side].map(({ top }) => top);
    // A node that is linked only within its column stays by its partner.
    const partner = places.length === 0 ? cell.beside.find((other) => wishes.has(other)) : undefined;
    const mean = places.length > 0 ? places.reduce((a, b) => a + b) / places.length : cell.top;
    wishes.set(cell, (partner && wishes.get(partner)) ?? mean);
  }
  number(cells.sort((a, b) => (wishes.get(a) ?? 0) - (wishes.get(b) ?? 0)));
}

function swapNeighbours(cells: Cell[]): void {
  for (let index = 1; index < cells.length; index++) {
    const [upper, lower] = [cells[index - 1], cells[index]];
    if (!upper || !lower || gain(upper.left, lower.left) + gain(upper.right, lower.right) <= 0) continue;
    [cells[index - 1], cells[index]] = [lower, upper];
    [upper.top, lower.top] = [lower.top, upper.top];
  }
}

/** The crossings that a swap removes, less those that it adds. */
function gain(ofUpper: Cell[], ofLower: Cell[]): number {
  if (ofUpper.length * ofLower.length > MOST_PAIRS) return 0;
  let sum = 0;
  for (const a of ofUpper) for (const b of ofLower) sum += Math.sign(a.top - b.top);
  return sum;
}

function crossingsAfter(cells: Cell[]): number {
  const above: number[] = [];
  let crossings = 0;
  for (const { right } of cells) {
    for (const { top } of right) for (const other of above) if (other > top) crossings++;
    for (const { top } of right) above.push(top);
  }
  return crossings;
}
