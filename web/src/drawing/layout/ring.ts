import type { Placement } from "./routes.ts";
import { NODE_HEIGHT, type Box } from "./types.ts";

const SHORTEST = 240;

/**
 * Two facing arcs, with the links between them. Where most nodes call most others, as a
 * package's modules do, layers would be far too wide to read.
 */
export function placeRing(nodes: number[], widths: number[]): Placement {
  const rows = Math.ceil(nodes.length / 2);
  const pitch = Math.max(NODE_HEIGHT + 3, SHORTEST / rows);
  const height = (rows - 1) * pitch + NODE_HEIGHT;
  const radius = height * 0.45;
  const centre = radius + Math.max(...nodes.slice(0, rows).map((node) => widths[node] ?? 0));

  const boxes = new Map<number, Box>();
  nodes.forEach((node, index) => {
    const row = index % rows;
    const width = widths[node] ?? 0;
    const latitude = (2 * row + 1) / rows - 1;
    const reach = radius * Math.sqrt(1 - 0.85 * latitude ** 2);
    boxes.set(node, {
      x: index < rows ? centre - reach - width : centre + reach,
      y: row * pitch,
      width,
      height: NODE_HEIGHT,
    });
  });
  return { boxes, lanes: [], height, hub: centre };
}
