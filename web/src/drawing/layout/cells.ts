import type { Layers, Slot } from "./layers.ts";
import { NODE_HEIGHT, type Link } from "./types.ts";

const LANE_HEIGHT = 2;
const PASSES = 4;
/** Two hubs are not worth comparing link by link. */
const MOST_PAIRS = 400;

/** A slot with the cells that it is linked to on either side. */
export interface Cell {
  slot: Slot;
  height: number;
  /** Its place in the column: at first an index, later a y. */
  centre: number;
  left: Cell[];
  right: Cell[];
}

export function cellsOf(layers: Layers, links: Link[]): Cell[][] {
  const ofNode = new Map<number, { cell: Cell; column: number }>();
  const ofLink = links.map((): Cell[] => []);
  const columns = layers.map((layer, column) =>
    layer.map((slot, centre) => {
      const cell: Cell = { slot, height: "node" in slot ? NODE_HEIGHT : LANE_HEIGHT, centre, left: [], right: [] };
      if ("node" in slot) ofNode.set(slot.node, { cell, column });
      else ofLink[slot.link]?.push(cell);
      return cell;
    }),
  );
  links.forEach((link, index) => {
    const [first, last] = link.flatMap((node) => ofNode.get(node) ?? []).sort((a, b) => a.column - b.column);
    if (!first || !last || first.column === last.column) return;
    let previous = first.cell;
    for (const cell of [...(ofLink[index] ?? []), last.cell]) {
      previous.right.push(cell);
      cell.left.push(previous);
      previous = cell;
    }
  });
  return columns;
}

/** Swaps neighbours in a column wherever that removes crossings, a step that dagre leaves out. */
export function untangle(columns: Cell[][]): void {
  for (let pass = 0; pass < PASSES; pass++) {
    for (const cells of columns) {
      for (let index = 1; index < cells.length; index++) {
        const [upper, lower] = [cells[index - 1], cells[index]];
        if (!upper || !lower || gain(upper.left, lower.left) + gain(upper.right, lower.right) <= 0) continue;
        [cells[index - 1], cells[index]] = [lower, upper];
        [upper.centre, lower.centre] = [lower.centre, upper.centre];
      }
    }
  }
}

/** The crossings that a swap removes, less those that it adds. */
function gain(ofUpper: Cell[], ofLower: Cell[]): number {
  if (ofUpper.length * ofLower.length > MOST_PAIRS) return 0;
  let sum = 0;
  for (const a of ofUpper) for (const b of ofLower) sum += Math.sign(a.centre - b.centre);
  return sum;
}
