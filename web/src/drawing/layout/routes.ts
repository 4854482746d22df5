import { LOOP_WIDTH } from "./cells.ts";
import { trunkOf, type Box, type Link, type Point, type Route } from "./types.ts";

const HEAD_LENGTH = 7;
const HEAD_HALF_WIDTH = 3.6;
const PORT_SPACING = 7;
const FAR = 1e6;

/** The stretch on which a long link crosses a column. */
export interface Lane {
  left: number;
  right: number;
  y: number;
}

/** Where links meet a box or a tag. `side` is 1 on the right and -1 on the left. */
interface Port extends Point {
  box: Box;
  side: number;
  /** The heights that its links come from, which order the ports of one side. */
  towards: number[];
}

/** `lanes` has each link's, from its source on. */
export function routeLinks(links: Link[], boxes: Box[], tags: Box[][], lanes: Lane[][]): Route[] {
  const ports = new Map<string, Port>();
  const port = (key: string, box: Box, side: number, towards: number): Port => {
    const found = ports.get(key) ?? { box, side, towards: [], x: edgeOf(box, side), y: middle(box) };
    ports.set(key, found);
    found.towards.push(towards);
    return found;
  };
  const plans = links.map((link, index) => {
    const [source, target] = [boxes[link.from], boxes[link.to]];
    if (!source || !target) throw new RangeError(`Link ${index} names a node that does not exist.`);
    const through = lanes[index] ?? [];
    const [out, into] = [source.x <= target.x ? 1 : -1, target.x <= source.x ? 1 : -1];
    const origin = tags[link.from]?.[link.tag ?? -1] ?? source;
    // A link within a column takes the outermost ports, where the links that leave the column do not hide its head.
    const beside = source.x === target.x && source !== target ? Math.sign(target.y - source.y) * FAR : 0;
    return {
      source,
      through,
      start: port(`${trunkOf(link)} ${out} ${beside}`, origin, out, through[0]?.y ?? middle(target) + 1 + beside),
      end: port(String(index), target, into, through.at(-1)?.y ?? middle(origin) - beside),
    };
  });
  spread([...ports.values()]);
  return plans.map(({ source, start, end, through }) => draw(source, start, end, through));
}

export function middle(box: Box): number {
  return box.y + box.height / 2;
}

function edgeOf(box: Box, side: number): number {
  return side > 0 ? box.x + box.width : box.x;
}

/** Fans out the ports of each side, so that one arrowhead does not hide another. */
function spread(ports: Port[]): void {
  const mean = ({ towards }: Port): number => towards.reduce((a, b) => a + b) / towards.length;
  for (const side of Map.groupBy(ports, ({ x, y }) => `${x} ${y}`).values()) {
    side.sort((a, b) => mean(a) - mean(b));
    side.forEach((port, index) => {
      const spacing = Math.min(PORT_SPACING, (port.box.height - 4) / side.length);
      port.y += (index - (side.length - 1) / 2) * spacing;
    });
  }
}

function draw(source: Box, start: Port, end: Port, through: Lane[]): Route {
  const neck = end.x + end.side * HEAD_LENGTH;
  const head = `M${at(end.x, end.y)}L${at(neck, end.y - HEAD_HALF_WIDTH)}L${at(neck, end.y + HEAD_HALF_WIDTH)}Z`;
  // A tag may be narrower than its column.
  let pen: Point = { x: edgeOf(source, start.side), y: start.y };
  let line = `M${at(start.x, start.y)}${pen.x === start.x ? "" : `H${pen.x.toFixed(1)}`}`;
  if (start.box === end.box) {
    const far = start.x + LOOP_WIDTH;
    const waist = { x: (start.x + 6 * far + neck) / 8, y: (start.y + end.y + 9) / 2 };
    return { waist, line: `${line}C${at(far, start.y + 14)} ${at(far, end.y - 2)} ${at(neck, end.y)}`, head };
  }

  /** Returns the curve's middle. */
  const curveTo = (x: number, y: number): Point => {
    const bulge = Math.min(12 + Math.abs(y - pen.y) / 8, 1.5 * LOOP_WIDTH);
    const bend = start.side === end.side ? x + bulge : (pen.x + x) / 2;
    line += `C${at(bend, pen.y)} ${at(bend, y)} ${at(x, y)}`;
    return { x: (pen.x + 6 * bend + x) / 8, y: (pen.y + y) / 2 };
  };
  for (const { left, right, y } of through) {
    curveTo(start.side > 0 ? left : right, y);
    pen = { x: start.side > 0 ? right : left, y };
    line += `H${pen.x.toFixed(1)}`;
  }
  const waist = curveTo(neck, end.y);
  return { line, head, waist };
}

function at(x: number, y: number): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}
