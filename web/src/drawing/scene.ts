import type { Node } from "../generated/wire.ts";
import type { LayoutInput } from "./layout/types.ts";
import {
  countMarks,
  isFound,
  type ComparedEdge,
  type Comparison,
  type Mark,
  type WeakBasis,
} from "../model/graph/comparison.ts";
import { applyFilter, type Filter } from "../model/graph/filter.ts";
import { COLLAPSE_ABOVE, nest, openAtFirst, type Group } from "../model/graph/groups.ts";
import { captionOf, type Caption } from "./labels.ts";
import { commonPrefix, shortName } from "../model/graph/names.ts";

export interface View extends Filter {
  /** The ids of the groups that the user opened, or all of them. */
  opened: readonly string[] | "all";
}

/** One box: a node, or a collapsed group of nodes. */
export interface SceneNode {
  label: string;
  caption: Caption;
  members: Node[];
  group?: Group;
}

/** One arrow: an edge, or all the edges between two boxes. */
export interface SceneLink {
  from: number;
  to: number;
  edges: ComparedEdge[];
}

/** What all panes draw. Each edge that passes the filter is in one link, or inside one group. */
export interface Scene {
  nodes: SceneNode[];
  links: SceneLink[];
  edges: ComparedEdge[];
  /** What labels leave out at the start of the project's names. */
  prefix: string;
  collapsible: boolean;
  focus?: string;
}

export function buildScene(comparison: Comparison, view: View): Scene {
  // While its name is being retyped, the focus matches nothing; the whole graph is better than none.
  const focus = view.focus !== undefined && comparison.nodes.has(view.focus) ? view.focus : undefined;
  const { nodes, edges } = applyFilter(comparison, { ...view, focus });
  const prefix = commonPrefix(comparison.nodes.values());
  const collapsible = nodes.length > COLLAPSE_ABOVE;
  const { opened } = view;
  const nesting = nest(
    collapsible && opened !== "all" ? nodes.filter(({ name }) => name !== focus) : [],
    comparison.nodes,
  );
  const open = new Set([...openAtFirst(nesting), ...(opened === "all" ? [] : opened)]);

  const boxes: SceneNode[] = [];
  const indexOf = new Map<string, number>();
  for (const node of nodes) {
    if (indexOf.has(node.name)) continue;
    const group = nesting.get(node.name)?.find(({ id }) => !open.has(id));
    const members = group?.members ?? [node];
    for (const { name } of members) indexOf.set(name, boxes.length);
    const label = shortName((group ?? node).name, prefix);
    boxes.push({ label, caption: captionOf(label, group ? undefined : node.kind), members, group });
  }

  const links = new Map<number, SceneLink>();
  for (const edge of edges) {
    const [from = 0, to = 0] = [indexOf.get(edge.caller), indexOf.get(edge.callee)];
    if (from === to && boxes[from]?.group) continue;
    const link = links.get(from * boxes.length + to) ?? { from, to, edges: [] };
    link.edges.push(edge);
    links.set(from * boxes.length + to, link);
  }
  const ordered = [...links].sort(([a], [b]) => a - b).map(([, link]) => link);
  return { nodes: boxes, links: ordered, edges, prefix, collapsible, focus };
}

export function layoutInput({ nodes, links }: Scene): LayoutInput {
  return {
    shapes: nodes.map(({ caption: { width, height } }) => ({ width, height })),
    links: links.map(({ from, to }) => ({ from, to, kind: String(to) })),
  };
}

/** How one algorithm's pane draws a link: by its commonest verdict, or else by who has any edge in it. */
export function markOfLink(
  { edges }: SceneLink,
  algorithm: string,
  { scored, patched, algorithms }: Comparison,
): Mark | undefined {
  // One change in a bundle must show.
  if (patched)
    return (["added", "removed", "kept"] as const).find((mark) => edges.some(({ marks }) => marks[algorithm] === mark));
  if (scored) return [...countMarks(edges, algorithm)].sort(([, a], [, b]) => b - a)[0]?.[0];
  const has = (one: string): boolean => edges.some(({ marks }) => isFound(marks[one]));
  return !has(algorithm) ? "absent" : algorithms.every(has) ? "agreed" : "disputed";
}

/** The firmest basis among the edges of a link that the algorithm found, unless that is flow. */
export function basisOfLink({ edges }: SceneLink, algorithm: string): WeakBasis | undefined {
  const bases = edges.filter(({ marks }) => isFound(marks[algorithm])).map(({ bases }) => bases?.[algorithm]);
  if (bases.includes(undefined)) return undefined;
  return bases.includes("annotation") ? "annotation" : bases[0];
}
