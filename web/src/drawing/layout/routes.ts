import type { Box, Link, Point, Route } from "./types.ts";

export const LOOP_WIDTH = 22;
const HEAD_LENGTH = 7;
const HEAD_HALF_WIDTH = 3.6;
const PORT_SPACING = 7;

/** The stretch on which a long link crosses a column. */
export interface Lane {
  left: number;
  right: number;
  y: number;
}

export interface Placement {
  boxes: Map<number, Box>;
  /** For each link, its lanes from left to right. */
  lanes: Lane[][];
  height: number;
  /** In a ring, the x that all links bend towards. */
  hub?: number;
}

/** Where a link meets a box. `side` is 1 on the right and -1 on the left. */
interface Port extends Point {
  box: Box;
  side: number;
  /** The height that the link comes from, which orders the ports of one side. */
  towards: number;
}

export function routeLinks(links: Link[], boxes: Box[], { lanes, hub }: Placement): Route[] {
  const plans = links.map(([from, to], index) => {
    const [source, target] = [boxes[from], boxes[to]];
    if (!source || !target) throw new RangeError(`Link ${index} names a node that does not exist.`);
    const facing = (box: Box, other: Box): number => (box.x <= (hub ?? other.x) ? 1 : -1);
    const through = source.x <= target.x ? (lanes[index] ?? []) : (lanes[index] ?? []).toReversed();
    return {
      start: port(source, facing(source, target), through[0]?.y ?? middle(target)),
      end: port(target, facing(target, source), through.at(-1)?.y ?? middle(source)),
      through,
    };
  });
  spread(plans.flatMap(({ start, end }) => [start, end]));
  return plans.map(({ start, end, through }) => draw(start, end, through, hub));
}

function middle(box: Box): number {
  return box.y + box.height / 2;
}

function port(box: Box, side: number, towards: number): Port {
  return { box, side, towards, x: side > 0 ? box.x + box.width : box.x, y: middle(box) };
}

/** Fans out the ports of each side, so that one arrowhead does not hide another. */
function spread(ports: Port[]): void {
  const sides = new Map<string, Port[]>();
  for (const port of ports) {
    const key = `${port.x} ${port.y}`;
    const side = sides.get(key);
    if (side) side.push(port);
    else sides.set(key, [port]);
  }
  for (const side of sides.values()) {
    side.sort((a, b) => a.towards - b.towards);
    side.forEach((port, index) => {
      const spacing = Math.min(PORT_SPACING, (port.box.height - 4) / side.length);
      port.y += (index - (side.length - 1) / 2) * spacing;
    });
  }
}

function draw(start: Port, end: Port, through: Lane[], hub: number | undefined): Route {
  const neck = end.x + end.side * HEAD_LENGTH;
  const head = `M${at(end.x, end.y)}L${at(neck, end.y - HEAD_HALF_WIDTH)}L${at(neck, end.y + HEAD_HALF_WIDTH)}Z`;
  let line = `M${at(start.x, start.y)}`;
  if (start.box === end.box) {
    const far = start.x + start.side * LOOP_WIDTH;
    const waist = { x: (start.x + 6 * far + neck) / 8, y: (start.y + end.y - 9) / 2 };
    return { waist, line: `${line}C${at(far, start.y - 14)} ${at(far, end.y + 2)} ${at(neck, end.y)}`, head };
  }

  let pen: Point = start;
  /** Returns the curve's middle. */
  const curveTo = (x: number, y: number): Point => {
    let bend = (pen.x + x) / 2;
    if (start.side === end.side) {
      const bulge = Math.min(18 + Math.abs(y - pen.y) / 3, hub === undefined ? 60 : Infinity);
      bend = (start.side > 0 ? Math.max(pen.x, x) : Math.min(pen.x, x)) + start.side * bulge;
    }
    line += `C${at(bend, pen.y)} ${at(bend, y)} ${at(x, y)}`;
    return { x: (pen.x + 6 * bend + x) / 8, y: (pen.y + y) / 2 };
  };
  for (const { left, right, y } of through) {
    curveTo(start.side > 0 ? left : right, y);
    pen = { x: start.side > 0 ? right : left, y };
    line += `L${at(pen.x, pen.y)}`;
  }
  const waist = curveTo(neck, end.y);
  return { line, head, waist };
}

function at(x: number, y: number): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}
