// An algorithm's state is mostly many small graphs. In shared columns they would waste the room, so they are packed.

import { layOut } from "../../drawing/layout/layout.ts";
import type { Box, Layout, LayoutInput, Point, Route, Size } from "../../drawing/layout/types.ts";

const ENDLESS = Number.MAX_SAFE_INTEGER;
const GAP = { across: 16, down: 8 };

/** As a layout, but each route is drawn from an origin of its own. */
export interface Arrangement extends Size {
  boxes: Box[];
  tags: Box[][];
  routes: (Route & { origin?: Point })[];
  fits: boolean;
  /** Whether some arrows stay within a column, which is harder to read. */
  isFolded: boolean;
}

/** The tidiest that fits: plain columns, then each connected part by itself, then columns squeezed into the room. */
export function arrange(input: LayoutInput, room: Size): Arrangement {
  const judged = (layout: Omit<Arrangement, "fits">): Arrangement => ({
    ...layout,
    fits: layout.width <= room.width + 1 && layout.height <= room.height + 1,
  });
  const plain = judged(layOut(input, { ...room, height: ENDLESS }));
  if (plain.fits && !plain.isFolded) return plain;
  const packed = judged(packParts(input, room, layOut));
  if (packed.fits) return packed;
  const squeezed = judged(layOut(input, room));
  return squeezed.fits ? squeezed : judged(packParts(input, room, unfolded));
}

/** What must scroll anyway gains nothing by being squeezed. */
function unfolded(input: LayoutInput, { width }: Size): Layout {
  const narrow = layOut(input, { width, height: ENDLESS });
  return narrow.isFolded ? layOut(input, { width: ENDLESS, height: ENDLESS }) : narrow;
}

function packParts({ shapes, links }: LayoutInput, room: Size, place: typeof layOut): Omit<Arrangement, "fits"> {
  const parts = connectedParts({ shapes, links }).map((nodes) => {
    const own = [...links.entries()].filter(([, { from }]) => nodes.includes(from));
    const input = {
      shapes: nodes.flatMap((node) => shapes[node] ?? []),
      links: own.map(([, link]) => ({ ...link, from: nodes.indexOf(link.from), to: nodes.indexOf(link.to) })),
    };
    return { nodes, linkIndexes: own.map(([index]) => index), layout: place(input, room) };
  });
  const width = Math.max(room.width, ...parts.map(({ layout }) => layout.width));
  const whole: Omit<Arrangement, "fits"> = { width: 0, height: 0, boxes: [], tags: [], routes: [], isFolded: false };
  const taken: Box[] = [];
  // Boxes without an arrow come last, and fill the gaps.
  const weight = ({ layout }: (typeof parts)[number]): number => (layout.routes.length > 0 ? layout.height : 0);
  for (const { nodes, linkIndexes, layout } of parts.sort((a, b) => weight(b) - weight(a))) {
    const origin = highestPlace(layout, taken, width);
    taken.push({ ...origin, width: layout.width + GAP.across, height: layout.height + GAP.down });
    const moved = (box: Box): Box => ({ ...box, x: box.x + origin.x, y: box.y + origin.y });
    layout.boxes.forEach((box, index) => (whole.boxes[nodes[index] ?? 0] = moved(box)));
    layout.tags.forEach((tags, index) => (whole.tags[nodes[index] ?? 0] = tags.map(moved)));
    layout.routes.forEach((route, index) => (whole.routes[linkIndexes[index] ?? 0] = { ...route, origin }));
    whole.width = Math.max(whole.width, origin.x + layout.width);
    whole.height = Math.max(whole.height, origin.y + layout.height);
    whole.isFolded ||= layout.isFolded;
  }
  return whole;
}

function connectedParts({ shapes, links }: LayoutInput): number[][] {
  const partOf = [...shapes.keys()];
  for (const { from, to } of links) {
    const [kept = 0, merged] = [partOf[from], partOf[to]];
    for (const [node, part] of partOf.entries()) if (part === merged) partOf[node] = kept;
  }
  return [...Map.groupBy(shapes.keys(), (node) => partOf[node]).values()];
}

/** The highest free place at a corner of what is `taken`, and of those the leftmost. */
function highestPlace(size: Size, taken: Box[], roomWidth: number): Point {
  const corners = taken.flatMap(({ x, y, width, height }) => [
    { x: x + width, y },
    { x, y: y + height },
    { x: 0, y: y + height },
  ]);
  const isFree = ({ x, y }: Point): boolean =>
    x + size.width <= roomWidth &&
    taken.every(
      (other) =>
        x >= other.x + other.width ||
        y >= other.y + other.height ||
        x + size.width + GAP.across <= other.x ||
        y + size.height + GAP.down <= other.y,
    );
  return corners.sort((a, b) => a.y - b.y || a.x - b.x).find(isFree) ?? { x: 0, y: 0 };
}
