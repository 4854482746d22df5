// A layered layout, callers left and callees right, for a given room. It is quick enough for the page's own thread.

import { CELL_GAP, gridOf, LOOP_WIDTH, type Grid } from "./cells.ts";
import { placeColumns } from "./columns.ts";
import { orderColumns } from "./order.ts";
import { callOrder, chunk, fold, linksWithin, rankByDepth, spill, type Ranking } from "./ranks.ts";
import { middle, routeLinks, type Lane } from "./routes.ts";
import { outerSize, TAG_GAP, type Box, type Layout, type LayoutInput, type Link, type Size } from "./types.ts";

/** Up to this many nodes are brought into the room at any cost in tidiness. */
const ALWAYS_WHOLE = 25;
/** For more nodes, panning is better than having more than this share of the links within a column. */
const MOST_FOLDED = 0.15;
/** Or than having less than this share of the room that the links would like between the columns. */
const LEAST_AIR = 0.25;
/** A column is split if it is this many times as tall as the room, even where the whole will not fit. */
const TALLEST = 3;
const NARROWEST_ROW = 340;
const ROW_GAP = 16;

/**
 * Places a graph within `room` if it can be read there, and otherwise at its natural size. With `prefersPanning`, a
 * small graph is folded no more than a large one.
 */
export function layOut(input: LayoutInput, room: Size, prefersPanning = false): Layout {
  const { shapes, links } = input;
  const between = links.filter(({ from, to }) => from !== to);
  const linked = new Set(between.flatMap(({ from, to }) => [from, to]));
  const nodes = [...shapes.keys()];
  const loners = nodes.filter((node) => !linked.has(node));
  const below = loners.length > 0 ? placeRows(loners, input, room.width).height + ROW_GAP : 0;
  const above = { width: room.width, height: Math.max(room.height / 4, room.height - below) };

  const mustFit = !prefersPanning && shapes.length <= ALWAYS_WHOLE;
  const order = callOrder(
    nodes.filter((node) => linked.has(node)),
    between,
  );
  const { ranking, grid, isWhole } = chooseColumns(order, between, input, above, mustFit);
  orderColumns(grid.columns);
  const { spans, ...size } = placeColumns(grid, above, isWhole);

  const top = order.length > 0 ? size.height + ROW_GAP : 0;
  const narrow = placeRows(loners, input, Math.max(size.width, Math.min(NARROWEST_ROW, room.width)));
  const rows = top + narrow.height <= room.height ? narrow : placeRows(loners, input, Math.max(size.width, room.width));
  const places = new Map([...rows.places].map(([node, place]) => [node, { ...place, y: place.y + top }]));
  for (const { node, column, top: y } of grid.columns.flatMap(({ cells }) => cells))
    if (node !== undefined) places.set(node, { x: 0, width: 0, ...spans[column], y });
  const boxes = shapes.map((shape, node) => ({ x: 0, y: 0, width: 0, ...places.get(node), height: shape.height }));

  const lanes = grid.lanes.map((cells) =>
    cells.map(({ column, top: y }): Lane => {
      const { x = 0, width = 0 } = spans[column] ?? {};
      return { left: x, right: x + width, y };
    }),
  );
  const tags = hangTags(input, boxes, lanes);
  return {
    width: Math.max(size.width, rows.width),
    height: loners.length > 0 ? top + rows.height : size.height,
    boxes,
    tags,
    routes: routeLinks(links, boxes, tags, lanes),
    isFolded: linksWithin(ranking, between) > 0,
  };
}

function chooseColumns(
  order: number[],
  links: Link[],
  input: LayoutInput,
  room: Size,
  mustFit: boolean,
): { ranking: Ranking; grid: Grid; isWhole: boolean } {
  const heights = input.shapes.map((shape) => outerSize(shape).height + CELL_GAP);
  const heightOf = (node: number): number => heights[node] ?? 0;
  const natural = rankByDepth(order, links);

  /** From the tidiest to the most compact. Long links take some of a column's height, so lower limits are tried too. */
  function* candidates(): Generator<Ranking> {
    yield natural;
    for (const limit of [1, 0.85, 0.7].map((share) => share * room.height)) {
      let ranking: Ranking | undefined = spill(natural, links, heightOf, limit);
      for (; ranking; ranking = fold(ranking, links, heightOf, limit)) {
        if (!mustFit && linksWithin(ranking, links) > MOST_FOLDED * links.length) break;
        yield ranking;
      }
    }
    if (mustFit) for (let count = Math.min(order.length, 8); count > 1; count--) yield chunk(order, heightOf, count);
  }

  const widths = input.shapes.map((shape) => outerSize(shape).width);
  const area = order.reduce((sum, node) => sum + (widths[node] ?? 0) * heightOf(node), 0);
  for (const ranking of area <= room.width * room.height ? candidates() : []) {
    const grid = gridOf(ranking, input);
    const air = grid.columns.reduce((sum, { gutter }) => sum + gutter.best - gutter.least, 0);
    if (grid.width + (mustFit ? 0 : LEAST_AIR * air) <= room.width && grid.height <= room.height)
      return { ranking, grid, isWhole: true };
  }
  const ranking = spill(natural, links, heightOf, TALLEST * room.height);
  return { ranking, grid: gridOf(ranking, input), isWhole: false };
}

/** Nodes with no neighbour go in rows under the graph, where they cost the least room. */
function placeRows(
  nodes: number[],
  { shapes, links }: LayoutInput,
  rowWidth: number,
): Size & { places: Map<number, Omit<Box, "height">> } {
  const looped = new Set(links.filter(({ from, to }) => from === to).map(({ from }) => from));
  const places = new Map<number, Omit<Box, "height">>();
  let [x, y, right, bottom] = [0, 0, 0, 0];
  for (const node of nodes) {
    const { width, height } = outerSize(shapes[node] ?? { width: 0, height: 0 });
    const taken = width + (looped.has(node) ? LOOP_WIDTH : 0);
    if (x > 0 && x + taken > rowWidth) [x, y] = [0, bottom + CELL_GAP];
    places.set(node, { x, y, width });
    [right, bottom] = [Math.max(right, x + taken), Math.max(bottom, y + height)];
    x += taken + CELL_GAP;
  }
  return { places, width: right, height: bottom };
}

/** Under the right end of their box, in the order of where their links go. */
function hangTags({ shapes, links }: LayoutInput, boxes: Box[], lanes: Lane[][]): Box[][] {
  const aims = shapes.map(({ tags = [] }) => tags.map((): number[] => []));
  links.forEach(({ from, to, tag }, index) => {
    const target = boxes[to];
    if (target) aims[from]?.[tag ?? -1]?.push(lanes[index]?.[0]?.y ?? middle(target));
  });
  return boxes.map((box, node) => {
    const tags = (shapes[node]?.tags ?? []).map((size, index) => {
      const heights = aims[node]?.[index] ?? [];
      const aim = heights.reduce((a, b) => a + b, 0) / (heights.length || 1);
      return { aim, box: { ...size, x: box.x + box.width - size.width, y: 0 } };
    });
    let y = box.y + box.height;
    for (const tag of tags.toSorted((a, b) => a.aim - b.aim)) {
      tag.box.y = y + TAG_GAP;
      y = tag.box.y + tag.box.height;
    }
    return tags.map((tag) => tag.box);
  });
}
