import { placeColumns } from "./columns.ts";
import { layersByDagre, layersByDepth, type Layers } from "./layers.ts";
import { placeRing } from "./ring.ts";
import { LOOP_WIDTH, routeLinks } from "./routes.ts";
import { NODE_GAP, NODE_HEIGHT, type Box, type Layout, type LayoutInput, type Link } from "./types.ts";

/** Past this many nodes and links together, dagre takes seconds. */
const DAGRE_LIMIT = 350;
const RING_NODE_LIMIT = 64;
const RING_LINKS_PER_NODE = 2.2;
const MIN_ROW_WIDTH = 380;

/** Places a graph. The same input always gives the same picture. */
export function layOut({ widths, links }: LayoutInput): Layout {
  const between = links.filter(([from, to]) => from !== to);
  const linked = [...new Set(between.flat())].sort((a, b) => a - b);
  const tangled = linked.length <= RING_NODE_LIMIT && between.length > RING_LINKS_PER_NODE * linked.length;

  const placement = tangled ? placeRing(linked, widths) : placeColumns(layersOf(linked, links), widths, links);
  const boxes = addLoners(placement.boxes, widths);
  const looped = new Set(links.filter(([from, to]) => from === to).map(([node]) => node));
  return {
    width: boxes.reduce(
      (edge, box, node) => Math.max(edge, box.x + box.width + (looped.has(node) ? LOOP_WIDTH : 0)),
      0,
    ),
    height: boxes.reduce((edge, box) => Math.max(edge, box.y + box.height), placement.height),
    boxes,
    routes: routeLinks(links, boxes, placement),
  };
}

let latest: { links: string; layers: Layers } | undefined;

/** Layers are the slow part, and depend on the links alone. Typing a name leaves those as they are. */
function layersOf(linked: number[], links: Link[]): Layers {
  const size = linked.length + links.filter(([from, to]) => from !== to).length;
  if (size > DAGRE_LIMIT) return layersByDepth(linked, links);
  const key = links.join(" ");
  if (latest?.links !== key) latest = { links: key, layers: layersByDagre(linked, links) };
  return latest.layers;
}

/** Nodes with no neighbour go in rows under the graph, where they cost the least room. */
function addLoners(placed: Map<number, Box>, widths: number[]): Box[] {
  let rowWidth = Math.max(MIN_ROW_WIDTH, Math.sqrt(widths.length - placed.size) * 90);
  let y = 0;
  for (const box of placed.values()) {
    rowWidth = Math.max(rowWidth, box.x + box.width);
    y = Math.max(y, box.y + box.height + 2 * NODE_GAP);
  }
  let x = 0;
  return widths.map((width, node) => {
    const box = placed.get(node);
    if (box) return box;
    if (x > 0 && x + width > rowWidth) [x, y] = [0, y + NODE_HEIGHT + NODE_GAP];
    const loner = { x, y, width, height: NODE_HEIGHT };
    x += width + LOOP_WIDTH;
    return loner;
  });
}
