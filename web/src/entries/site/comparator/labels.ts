import type { Box } from "../../../drawing/layout/types.ts";

export interface Point {
  x: number;
  y: number;
}

const MARKER_RADIUS = 7;
/** Lying behind another marker or label is this much worse than covering a line. */
const UNREADABLE = 20;
const DISTANCES = [9, 20, 34, 50, 70, 95];
/** Right and left first, where a label reads most easily as a marker's own. */
const DIRECTIONS = [0, 4, 6, 2, 7, 5, 1, 3].map((eighth) => (eighth * Math.PI) / 4);

/**
 * Puts each label as near to its point as it can go while it covers as little of the lines as it can.
 * It never covers a marker or an earlier label, nor leaves the bounds. One that finds no such place gets none.
 */
export function placeLabels(
  labels: (Point & { width: number; height: number })[],
  { markers, lines, bounds }: { markers: Point[]; lines: [Point, Point][]; bounds: Box },
): ((Box & { isFar: boolean }) | undefined)[] {
  const around = ({ x, y }: Point, radius: number): Box => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  });
  const taken = [
    ...markers.map((point) => around(point, MARKER_RADIUS)),
    ...lines.flatMap(along).map((point) => around(point, 2)),
  ];
  const placed: Box[] = [];
  return labels.map(({ x, y, width, height }) => {
    const places = DISTANCES.flatMap((distance) =>
      DIRECTIONS.map((angle) => {
        const [across, down] = [Math.cos(angle), Math.sin(angle)];
        return {
          x: x + across * distance + ((Math.round(across) - 1) * width) / 2,
          y: y + down * distance + ((Math.round(down) - 1) * height) / 2,
          width,
          height,
          isFar: distance !== DISTANCES[0],
        };
      }),
    );
    const wayTo = (place: Box): Box[] =>
      along([
        { x, y },
        { x: place.x + width / 2, y: place.y + height / 2 },
      ]).map((point) => around(point, 1));
    // A label behind another marker or label would seem to be that one's.
    const others = markers.filter((other) => Math.hypot(other.x - x, other.y - y) > MARKER_RADIUS);
    const barriers = [...others.map((other) => around(other, MARKER_RADIUS)), ...placed];
    const cost = (place: Box): number => {
      const passed = barriers.filter((barrier) => wayTo(place).some((step) => overlap(step, barrier) > 0));
      return Math.round(taken.reduce((sum, box) => sum + overlap(place, box), 0) + UNREADABLE * passed.length);
    };
    const solid = [...markers.map((marker) => around(marker, MARKER_RADIUS - 1)), ...placed];
    const isFree = (place: Box): boolean =>
      overlap(place, bounds) > width * height - 0.01 && solid.every((box) => overlap(place, box) === 0);
    const costs = places.filter(isFree).map((place) => ({ place, cost: cost(place) }));
    const best = costs.sort((a, b) => a.cost - b.cost)[0]?.place;
    if (!best) return undefined;
    placed.push(best);
    taken.push(...wayTo(best));
    return best;
  });
}

function along([from, to]: [Point, Point]): Point[] {
  const length = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4);
  return Array.from({ length }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / length,
    y: from.y + ((to.y - from.y) * step) / length,
  }));
}

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}
