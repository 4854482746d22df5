// A ranking as columns of cells, and the room that they take.

import type { Ranking } from "./ranks.ts";
import { outerSize, trunkOf, type LayoutInput, type Size } from "./types.ts";

export const CELL_GAP = 7;
export const LOOP_WIDTH = 22;
const NARROWEST_GUTTER = 30;
const WIDEST_GUTTER = 130;

/** A place in a column: a node with its tags, or the gap through which a trunk of long links passes. */
export interface Cell {
  node?: number;
  column: number;
  height: number;
  /** How far below its top the links arrive, and leave. */
  entry: number;
  exit: number;
  /** Its place in the column: at first an index, later a y. */
  top: number;
  /** The cells that it is linked to in the column before, the column after and its own. */
  left: Cell[];
  right: Cell[];
  beside: Cell[];
}

export interface Column {
  cells: Cell[];
  width: number;
  /** The least and the best room on its right. */
  gutter: { least: number; best: number };
}

export interface Grid extends Size {
  columns: Column[];
  /** For each link, the gaps that it passes through, from its source on. */
  lanes: Cell[][];
}

/** Its size is the least that it can be drawn in. */
export function gridOf(ranking: Ranking, { shapes, links }: LayoutInput): Grid {
  const ofNode = new Map<number, Cell>();
  const stacks = ranking.map((nodes, column) =>
    nodes.map((node) => {
      const shape = shapes[node] ?? { width: 0, height: 0 };
      const { height } = outerSize(shape);
      const cell = { ...emptyCell(column), node, height, entry: shape.height / 2, exit: height / 2 };
      ofNode.set(node, cell);
      return cell as Cell;
    }),
  );

  const gaps = new Map<string, Cell>();
  const lanes = links.map((link) => {
    const [source, target] = [ofNode.get(link.from), ofNode.get(link.to)];
    if (!source || !target) return [];
    const step = Math.sign(target.column - source.column);
    const path = [source];
    for (let column = source.column + step; column !== target.column; column += step) {
      const key = `${trunkOf(link)} ${column}`;
      const gap = gaps.get(key) ?? emptyCell(column);
      if (!gaps.has(key)) stacks[column]?.push(gap);
      gaps.set(key, gap);
      path.push(gap);
    }
    path.forEach((cell, index) => join(cell, path[index + 1] ?? target));
    return path.slice(1);
  });

  const columns = stacks.map((cells, index) => ({
    cells,
    width: Math.max(0, ...cells.map(({ node }) => outerSize(shapes[node ?? -1] ?? { width: 0, height: 0 }).width)),
    gutter: gutterOf(cells, stacks[index + 1]),
  }));
  return {
    columns,
    lanes,
    width: columns.reduce((sum, { width, gutter }) => sum + width + gutter.least, 0),
    height: Math.max(0, ...stacks.map((cells) => stackHeight(cells, CELL_GAP))),
  };
}

export function stackHeight(cells: Cell[], gap: number): number {
  return cells.reduce((sum, cell) => sum + cell.height + gap, -gap);
}

function emptyCell(column: number): Cell {
  return { column, height: 0, entry: 0, exit: 0, top: 0, left: [], right: [], beside: [] };
}

function join(a: Cell, b: Cell): void {
  const [first, second] = a.column <= b.column ? [a, b] : [b, a];
  const [forth, back] = a.column === b.column ? [first.beside, second.beside] : [first.right, second.left];
  if (!forth.includes(second)) forth.push(second);
  if (!back.includes(first)) back.push(first);
}

function gutterOf(cells: Cell[], next: Cell[] | undefined): Column["gutter"] {
  const loops = cells.some(({ beside }) => beside.length > 0) ? LOOP_WIDTH : 0;
  if (!next) return { least: 1.5 * loops, best: 1.5 * loops };
  const crossing = cells.reduce((sum, { right }) => sum + right.length, 0);
  const least = NARROWEST_GUTTER + loops / 2;
  const steepness = Math.max(stackHeight(cells, CELL_GAP), stackHeight(next, CELL_GAP)) / 16;
  return { least, best: Math.min(WIDEST_GUTTER, least + loops / 2 + 2.5 * crossing + steepness) };
}
