import type { Node } from "../generated/wire.ts";
import type { Picture } from "../model/graph/explorer.ts";
import { shortName } from "../model/graph/names.ts";
import { isDisputed, type ComparedEdge } from "../model/graph/verdicts.ts";
import { captionOf, type Caption } from "./labels.ts";
import { layOut } from "./layout/layout.ts";
import type { Layout, Link, Size } from "./layout/types.ts";
import { signatureOf, stripSize } from "./strips.ts";

/** A phone has room for two columns, and folding a graph into those would hide its shape. */
const NARROW = 480;

export interface SceneNode {
  node: Node;
  caption: Caption;
  /** Its disputed calls. Those with the same verdicts leave from one strip. */
  strips: ComparedEdge[][];
}

export interface SceneLink extends Link {
  edge: ComparedEdge;
}

/** A picture as boxes and arrows, placed for some room. */
export interface Scene {
  picture: Picture;
  nodes: SceneNode[];
  links: SceneLink[];
  layout: Layout;
}

/** Without strips, it is for panes that each show one algorithm. `last` saves the layout if nothing has moved. */
export function buildScene(picture: Picture, hasStrips: boolean, room: Size, last?: LayoutMemo): Scene {
  const { comparison, subgraph } = picture;
  const { algorithms, prefix } = comparison;
  const nodes = subgraph.nodes
    .toSorted(bySourceOrder)
    .map((node): SceneNode => ({ node, caption: captionOf(shortName(node.name, prefix), node.kind), strips: [] }));
  const indexOf = new Map(nodes.map(({ node }, index) => [node.name, index]));

  const links = [...subgraph.edges, ...subgraph.handovers]
    .map((edge): SceneLink => {
      const [from = 0, to = 0] = [indexOf.get(edge.caller), indexOf.get(edge.callee)];
      const kind = signatureOf(edge, algorithms);
      const strips = nodes[from]?.strips;
      if (!hasStrips || !strips || !isDisputed(edge, algorithms)) return { from, to, kind, edge };
      let tag = strips.findIndex(([other]) => other && signatureOf(other, algorithms) === kind);
      if (tag < 0) tag = strips.push([]) - 1;
      strips[tag]?.push(edge);
      return { from, to, kind, tag, edge };
    })
    .sort((a, b) => a.from - b.from || a.to - b.to);

  const input = {
    shapes: nodes.map(({ caption: { width, height }, strips }) => ({
      width,
      height,
      tags: strips.map(() => stripSize(algorithms.length)),
    })),
    links: links.map(({ from, to, kind, tag }) => ({ from, to, kind, tag })),
  };
  const key = JSON.stringify([input, room]);
  const layout = last?.key === key && last.layout ? last.layout : layOut(input, room, hasStrips && room.width < NARROW);
  if (last) Object.assign(last, { key, layout });
  return { picture, nodes, links, layout };
}

export interface LayoutMemo {
  key?: string;
  layout?: Layout;
}

/** The layout keeps this order where it can, so the picture reads like the code. */
function bySourceOrder(a: Node, b: Node): number {
  const [first, second] = [a.module ?? `~${a.name}`, b.module ?? `~${b.name}`];
  if (first !== second) return first < second ? -1 : 1;
  return (a.location?.line ?? 0) - (b.location?.line ?? 0) || (a.name < b.name ? -1 : 1);
}
