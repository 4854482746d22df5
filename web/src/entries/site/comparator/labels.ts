import type { Box } from "../../../drawing/layout/types.ts";

export interface Point {
  x: number;
  y: number;
}

const MARKER_RADIUS = 7;
/** Covering a label, or leaving the plot, is this much worse than covering a line. */
const UNREADABLE = 20;
const DISTANCES = [9, 20, 34, 50];
/** Right and left first, where a label reads most easily as a marker's own. */
const DIRECTIONS = [0, 4, 6, 2, 7, 5, 1, 3].map((eighth) => (eighth * Math.PI) / 4);

/**
 * Puts each label as near to its point as it can go without covering a marker, a line or an earlier label.
 * Where there is no such place, it takes the one that covers least.
 */
export function placeLabels(
  labels: (Point & { width: number; height: number })[],
  { markers, lines, bounds }: { markers: Point[]; lines: [Point, Point][]; bounds: Box },
): (Box & { isFar: boolean })[] {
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
      const outside = width * height - overlap(place, bounds);
      const passed = barriers.filter((barrier) => wayTo(place).some((step) => overlap(step, barrier) > 0));
      const covered = (boxes: Box[]): number => boxes.reduce((sum, box) => sum + overlap(place, box), 0);
      return Math.round(covered(taken) + UNREADABLE * (outside + covered(placed) + passed.length));
    };
    const best = places.reduce((found, place) => (cost(place) < cost(found) ? place : found));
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
