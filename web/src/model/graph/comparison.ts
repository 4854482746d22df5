import type { Report, Success } from "../engine/report.ts";
import type { Basis, Location, Node, Score, Site } from "../../generated/wire.ts";
import { isLibraryPath } from "../engine/libraries.ts";
import { changedNodes, edgesOf, type Change } from "../engine/patch.ts";

/**
 * What an edge is to one algorithm. Against a truth: right, false, missing or unjudged.
 * Against a run: confirmed, missed, untaken (its call site ran), unreached (it did not), optional or unjudged.
 * Without either: agreed (all found it), disputed (it did, another did not) or absent (only others did).
 * Against a pinned version, whatever else there is: kept, added or removed.
 */
export type Mark =
  | "right"
  | "false"
  | "missing"
  | "confirmed"
  | "missed"
  | "untaken"
  | "unreached"
  | "optional"
  | "unjudged"
  | "agreed"
  | "disputed"
  | "absent"
  | "kept"
  | Change;

const UNCONFIRMED: (Mark | undefined)[] = ["false", "untaken", "unreached"];

export type WeakBasis = Exclude<Basis, "flow">;

export interface ComparedEdge {
  /** `caller->callee` */
  key: string;
  caller: string;
  callee: string;
  /** Every site that any algorithm gave. */
  sites: Site[];
  /** By algorithm. One that rightly has no such edge has no mark. */
  marks: Partial<Record<string, Mark>>;
  /** By algorithm, where the edge rests on less than flow. */
  bases?: Partial<Record<string, WeakBasis>>;
}

/** The union of several graphs and a truth. */
export interface Comparison {
  algorithms: string[];
  scored: boolean;
  /** Whether the scores are against a run. */
  ran: boolean;
  /** Whether the marks are against a pinned version. Then neither of the above holds. */
  patched: boolean;
  /** By algorithm. */
  changedNodes: Map<string, Map<string, Change>>;
  nodes: Map<string, Node>;
  /** Sorted by key. */
  edges: ComparedEdge[];
  /** For each algorithm, how many edges have each mark. */
  counts: Map<string, Map<Mark, number>>;
}

export function isMissing(mark: Mark | undefined): boolean {
  return mark === "missing" || mark === "missed";
}

export function isFound(mark: Mark | undefined): boolean {
  return mark !== undefined && !isMissing(mark) && mark !== "absent" && mark !== "removed";
}

/** Whether the algorithms differ on an edge, from each other or from the truth. */
export function isDisagreement({ marks }: ComparedEdge, algorithms: string[]): boolean {
  const given = algorithms.map((id) => marks[id]);
  if (given.some((mark) => mark === "added" || mark === "removed")) return new Set(given).size > 1;
  return given.some((mark) => !isFound(mark) || UNCONFIRMED.includes(mark));
}

/** Where an edge is in the source. One that no algorithm found has no site, so its caller stands in. */
export function placesOf(edge: ComparedEdge, { nodes }: Comparison): Location[] {
  const caller = nodes.get(edge.caller)?.location;
  return edge.sites.length > 0 || !caller ? edge.sites : [caller];
}

export function isChanged({ marks }: ComparedEdge): boolean {
  return Object.values(marks).some((mark) => mark === "added" || mark === "removed");
}

export function countMarks(edges: ComparedEdge[], algorithm: string): Map<Mark, number> {
  const counts = new Map<Mark, number>();
  for (const { marks } of edges) {
    const mark = marks[algorithm];
    if (mark) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }
  return counts;
}

export function compare({ outcomes }: Report): Comparison {
  const runs = [...outcomes].filter((entry): entry is [string, Success] => "graph" in entry[1]);
  const algorithms = runs.map(([algorithm]) => algorithm);
  const patched = runs.length > 0 && runs.every(([, { patch }]) => patch);
  const scored = !patched && runs.length > 0 && runs.every(([, { score }]) => score);
  const nodes = new Map<string, Node>();
  const edges: ComparedEdge[] = [];
  const byEnds = new Map<string, Map<string, ComparedEdge>>();
  const edge = (caller: string, callee: string): ComparedEdge => {
    let leaving = byEnds.get(caller);
    if (!leaving) byEnds.set(caller, (leaving = new Map<string, ComparedEdge>()));
    let found = leaving.get(callee);
    if (!found) {
      leaving.set(callee, (found = { key: `${caller}->${callee}`, caller, callee, sites: [], marks: {} }));
      edges.push(found);
    }
    return found;
  };

  for (const [algorithm, { graph, score, patch }] of runs) {
    for (const node of graph.nodes) nodes.set(node.name, node);
    for (const { caller, callee, basis, sites } of graph.edges) {
      const found = edge(graph.nodes[caller]?.name ?? "", graph.nodes[callee]?.name ?? "");
      found.marks[algorithm] = patch ? "kept" : "unjudged";
      if (basis !== "flow") (found.bases ??= {})[algorithm] = basis;
      for (const index of sites) {
        const site = graph.sites[index];
        if (site && !found.sites.some((other) => isSamePlace(site, other))) found.sites.push(site);
      }
    }
    if (patch)
      for (const change of ["added", "removed"] as const)
        for (const pair of edgesOf(patch.diff[change])) edge(...pair).marks[algorithm] = change;
    if (!scored || !score) continue;
    for (const [mark, pairs] of verdicts(score)) for (const pair of pairs) edge(...pair).marks[algorithm] = mark;
  }

  const changes = new Map(runs.flatMap(([id, { patch }]) => (patch ? [[id, changedNodes(patch.diff)]] : [])));
  // A place in the pinned text means nothing in the editor.
  for (const node of runs.flatMap(([, { patch }]) => patch?.oldNodes ?? []))
    if (!nodes.has(node.name))
      nodes.set(node.name, isLibraryPath(node.location?.file) ? node : { ...node, location: undefined });

  for (const { caller, callee, marks } of edges) {
    for (const name of [caller, callee]) if (!nodes.has(name)) nodes.set(name, nodeOfTruth(name, nodes));
    if (scored || patched) continue;
    const agreed = algorithms.every((algorithm) => marks[algorithm]);
    for (const algorithm of algorithms) marks[algorithm] = agreed ? "agreed" : marks[algorithm] ? "disputed" : "absent";
  }
  edges.sort((a, b) => (a.key < b.key ? -1 : 1));
  const counts = new Map(algorithms.map((algorithm) => [algorithm, countMarks(edges, algorithm)]));
  const ran = scored && runs.every(([, { score }]) => score?.run);
  return { algorithms, scored, ran, patched, changedNodes: changes, nodes, edges, counts };
}

export function verdicts({ correct, extra, missing, run }: Score): [Mark, Score["correct"]][] {
  if (!run)
    return [
      ["right", correct],
      ["false", extra],
      ["missing", missing],
    ];
  return [
    ["confirmed", correct],
    ["missed", missing],
    ["untaken", run.notTaken],
    ["unreached", run.neverReached],
    ["optional", run.optional],
  ];
}

function isSamePlace(a: Location, b: Location): boolean {
  return a.line === b.line && a.column === b.column && a.endColumn === b.endColumn && a.file === b.file;
}

/** A name that only the truth has: its spelling tells where it belongs. */
function nodeOfTruth(name: string, known: Map<string, Node>): Node {
  if (name.startsWith("<")) return { name, kind: "builtin" };
  for (let end = name.lastIndexOf("."); end > 0; end = name.lastIndexOf(".", end - 1)) {
    const module = known.get(name.slice(0, end))?.module;
    if (module !== undefined) return { name, kind: "function", module };
  }
  return { name, kind: "external" };
}
