// Coordinates for ordered columns.

import { CELL_GAP, stackHeight, type Cell, type Grid } from "./cells.ts";
import type { Size } from "./types.ts";

const SWEEPS = 12;
const WIDEST_GAP = 20;
/** Room beyond the fullest column lets links run straighter. */
const SLACK = 1.4;
/** A graph that must be panned anyway gives its links this share of the room that they would like. */
const STRETCH_TO_PAN = 0.45;

/** The stretch of x that each column has. Sets each cell's `top`, and uses spare room to spread them. */
export function placeColumns(
  grid: Grid,
  room: Size,
  isWhole: boolean,
): Size & { spans: { x: number; width: number }[] } {
  const { columns } = grid;
  const wanted = columns.reduce((sum, { gutter }) => sum + gutter.best - gutter.least, 0);
  const stretch = Math.max(isWhole ? 0 : STRETCH_TO_PAN, Math.min(1, (room.width - grid.width) / (wanted || 1)));
  let x = 0;
  const spans = columns.map(({ width, gutter: { least, best } }) => {
    const span = { x, width };
    x += width + least + stretch * (best - least);
    return span;
  });

  const roomy = SLACK * Math.max(0, ...columns.map(({ cells }) => stackHeight(cells, WIDEST_GAP)));
  const height = Math.max(grid.height, Math.min(roomy, room.height));
  const gapOf = (cells: Cell[]): number =>
    Math.max(CELL_GAP, Math.min(WIDEST_GAP, (height - stackHeight(cells, 0)) / cells.length));
  for (const { cells } of columns) stack(cells, (cell) => (height - cell.height) / 2, height, gapOf(cells));
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (const { cells } of sweep % 2 ? columns : columns.toReversed())
      stack(cells, amongNeighbours, height, gapOf(cells));

  const cells = columns.flatMap((column) => column.cells);
  const highest = cells.reduce((least, { top }) => Math.min(least, top), Infinity);
  for (const cell of cells) cell.top -= highest;
  return { spans, width: x, height: cells.reduce((most, cell) => Math.max(most, cell.top + cell.height), 0) };
}

/** The top at which its links would be level, on average. */
function amongNeighbours({ left, right, top, entry, exit }: Cell): number {
  let sum = 0;
  for (const cell of left) sum += cell.top + cell.exit - entry;
  for (const cell of right) sum += cell.top + cell.entry - exit;
  return left.length + right.length > 0 ? sum / (left.length + right.length) : top;
}

/** Puts each cell as near its wish as the order allows: cells that collide move as one block. */
function stack(cells: Cell[], wish: (cell: Cell) => number, height: number, gap: number): void {
  const blocks: { shift: number; size: number }[] = [];
  let packed = 0;
  for (const cell of cells) {
    let block = { shift: wish(cell) - packed, size: 1 };
    packed += cell.height + gap;
    for (let above = blocks.at(-1); above && above.shift > block.shift; above = blocks.at(-1)) {
      const size = above.size + block.size;
      block = { shift: (above.shift * above.size + block.shift * block.size) / size, size };
      blocks.pop();
    }
    blocks.push(block);
  }
  const spare = height - stackHeight(cells, gap);
  const shifts = blocks.flatMap(({ shift, size }) => Array<number>(size).fill(Math.min(spare, Math.max(0, shift))));
  packed = 0;
  cells.forEach((cell, index) => {
    cell.top = packed + (shifts[index] ?? 0);
    packed += cell.height + gap;
  });
}
