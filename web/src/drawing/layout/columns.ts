import { cellsOf, untangle, type Cell } from "./cells.ts";
import type { Layers } from "./layers.ts";
import type { Lane, Placement } from "./routes.ts";
import { NODE_GAP, PANE_ASPECT, type Box, type Link } from "./types.ts";

const SWEEPS = 12;
const WIDEST_GAP = 24;

/**
 * Gives layers their coordinates. A pane is small, so the drawing is only as tall as its fullest
 * column or the pane's shape asks: dagre's own coordinates are often twice as tall.
 */
export function placeColumns(layers: Layers, widths: number[], links: Link[]): Placement {
  const columns = cellsOf(layers, links);
  untangle(columns);

  const tightest = Math.max(0, ...columns.map((cells) => stackHeight(cells, NODE_GAP)));
  const spans = columns.map((cells) => {
    const width = Math.max(...cells.map(({ slot }) => ("node" in slot ? (widths[slot.node] ?? 0) : 0)));
    const leaving = cells.reduce((sum, cell) => sum + cell.right.length, 0);
    return { cells, width, gutter: Math.min(160, 18 + 4 * leaving + tightest / 20) };
  });
  const height = Math.max(tightest, spans.reduce((sum, { width, gutter }) => sum + width + gutter, 0) / PANE_ASPECT);
  const gap = Math.min(
    WIDEST_GAP,
    ...columns.map((cells) => (height - stackHeight(cells, 0)) / (cells.length - 1) || WIDEST_GAP),
  );

  for (const cells of columns) stack(cells, () => height / 2, height, gap);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const cells of sweep % 2 ? columns : columns.toReversed()) stack(cells, amongNeighbours, height, gap);
  }

  const top = Math.min(...columns.map(([first]) => (first ? first.centre - first.height / 2 : 0)));
  const boxes = new Map<number, Box>();
  const lanes = links.map((): Lane[] => []);
  let [x, bottom] = [0, 0];
  for (const { cells, width, gutter } of spans) {
    for (const { slot, centre, height } of cells) {
      const y = centre - top;
      if ("node" in slot) boxes.set(slot.node, { x, y: y - height / 2, width, height });
      else lanes[slot.link]?.push({ left: x, right: x + width, y });
      bottom = Math.max(bottom, y + height / 2);
    }
    x += width + gutter;
  }
  return { boxes, lanes, height: bottom };
}

function stackHeight(cells: Cell[], gap: number): number {
  return cells.reduce((sum, cell) => sum + cell.height + gap, -gap);
}

function amongNeighbours({ left, right, centre }: Cell): number {
  const neighbours = [...left, ...right];
  return neighbours.length ? neighbours.reduce((sum, cell) => sum + cell.centre, 0) / neighbours.length : centre;
}

/** Puts each cell as near its wish as the order allows: cells that collide move as one block. */
function stack(cells: Cell[], wish: (cell: Cell) => number, height: number, gap: number): void {
  const blocks: { shift: number; members: { cell: Cell; packed: number }[] }[] = [];
  let used = 0;
  for (const cell of cells) {
    const packed = used + cell.height / 2;
    used += cell.height + gap;
    let block = { shift: wish(cell) - packed, members: [{ cell, packed }] };
    for (let above = blocks.at(-1); above && above.shift > block.shift; above = blocks.at(-1)) {
      const members = [...above.members, ...block.members];
      const total = above.shift * above.members.length + block.shift * block.members.length;
      block = { shift: total / members.length, members };
      blocks.pop();
    }
    blocks.push(block);
  }
  const room = height - stackHeight(cells, gap);
  for (const { shift, members } of blocks) {
    for (const { cell, packed } of members) cell.centre = packed + Math.min(room, Math.max(0, shift));
  }
}
