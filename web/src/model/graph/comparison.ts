import { forEach, type Pausable } from "../../base/slices.ts";
import type { Location, Node } from "../../generated/wire.ts";
import { isLibraryPath } from "../engine/libraries.ts";
import { changedNodes, edgesOf, type Change } from "../engine/patch.ts";
import type { Report, Success } from "../engine/report.ts";
import { commonPrefix } from "./names.ts";
import { isEdge, verdicts, type ComparedEdge, type Mark } from "./verdicts.ts";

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
  /** What labels leave out at the start of the project's names. */
  prefix: string;
  /** Sorted by caller, then by callee. */
  edges: ComparedEdge[];
  /** The links that are only hand-overs, in the same order. */
  handovers: ComparedEdge[];
  /** Both by caller, by callee, and by the file that they are in. */
  leaving: Map<string, ComparedEdge[]>;
  arriving: Map<string, ComparedEdge[]>;
  inFile: Map<string, ComparedEdge[]>;
  /** For each algorithm, how many edges have each mark. */
  counts: Map<string, Map<Mark, number>>;
  /** For each algorithm, the others that gave the same graph. */
  twins: Map<string, string[]>;
}

/** Where an edge is in the source. One that no algorithm found has no site, so its caller stands in. */
export function placesOf(edge: ComparedEdge, { nodes }: Pick<Comparison, "nodes">): Location[] {
  if (edge.sites.length > 0) return edge.sites;
  const caller = nodes.get(edge.caller)?.location;
  return caller ? [caller] : [];
}

export function edgeOf({ leaving }: Comparison, key: string): ComparedEdge | undefined {
  return leaving.get(key.slice(0, key.indexOf("->")))?.find((edge) => edge.key === key);
}

type Runs = [algorithm: string, Success][];
type Union = Map<string, Map<string, ComparedEdge>>;

export function* compare({ outcomes }: Report): Pausable<Comparison> {
  const runs: Runs = [...outcomes].filter((entry): entry is [string, Success] => "graph" in entry[1]);
  const algorithms = runs.map(([algorithm]) => algorithm);
  const patched = runs.length > 0 && runs.every(([, { patch }]) => patch);
  const scored = !patched && runs.length > 0 && runs.every(([, { score }]) => score);
  const ran = scored && runs.every(([, { score }]) => score?.run);
  const nodes = yield* nodesOf(runs);
  const union = yield* unite(runs, scored);

  const links: ComparedEdge[] = [];
  const [leaving, arriving, inFile] = [new Map(), new Map(), new Map()] as [Index, Index, Index];
  yield* forEach([...union.keys()].sort(), (caller) => {
    const own = [...(union.get(caller)?.values() ?? [])].sort((a, b) => (a.callee < b.callee ? -1 : 1));
    leaving.set(caller, own);
    for (const edge of own) links.push(edge);
  });

  const counts = new Map(algorithms.map((algorithm) => [algorithm, new Map<Mark, number>()]));
  const twins = new Map(algorithms.map((one) => [one, algorithms.filter((other) => other !== one)]));
  const [edges, handovers]: [ComparedEdge[], ComparedEdge[]] = [[], []];
  yield* forEach(links, (edge) => {
    const { caller, callee, marks, sites } = edge;
    for (const name of [caller, callee]) if (!nodes.has(name)) nodes.set(name, nodeOfTruth(name, nodes));
    sites.sort((a, b) => a.line - b.line || a.column - b.column);
    append(arriving, callee, edge);
    for (const { file } of placesOf(edge, { nodes })) append(inFile, file, edge);
    (isEdge(edge) ? edges : handovers).push(edge);
    if (!isEdge(edge)) return;
    if (!scored && !patched) vote(edge, algorithms);
    for (const [algorithm, count] of counts) {
      const mark = marks[algorithm];
      if (mark) count.set(mark, (count.get(mark) ?? 0) + 1);
    }
    for (const [one, others] of twins) {
      const isAlike = (other: string): boolean => marks[other] === marks[one];
      if (!others.every(isAlike)) twins.set(one, others.filter(isAlike));
    }
  });

  const changes = new Map(runs.flatMap(([id, { patch }]) => (patch ? [[id, changedNodes(patch)]] : [])));
  const prefix = commonPrefix(nodes.values());
  const indexes = { handovers, leaving, arriving, inFile };
  return { algorithms, scored, ran, patched, changedNodes: changes, nodes, prefix, edges, ...indexes, counts, twins };
}

function* nodesOf(runs: Runs): Pausable<Map<string, Node>> {
  const nodes = new Map<string, Node>();
  for (const [, { graph }] of runs) yield* forEach(graph.nodes, (node) => nodes.set(node.name, node));
  for (const [, { patch }] of runs)
    yield* forEach(patch?.removed.nodes ?? [], (node) => {
      // A place in the pinned text means nothing in the editor.
      if (!nodes.has(node.name))
        nodes.set(node.name, isLibraryPath(node.location?.file) ? node : { ...node, location: undefined });
    });
  return nodes;
}

function* unite(runs: Runs, scored: boolean): Pausable<Union> {
  const union: Union = new Map();
  const edge = (caller: string, callee: string): ComparedEdge => {
    let leaving = union.get(caller);
    if (!leaving) union.set(caller, (leaving = new Map<string, ComparedEdge>()));
    let found = leaving.get(callee);
    if (!found) leaving.set(callee, (found = { key: `${caller}->${callee}`, caller, callee, sites: [], marks: {} }));
    return found;
  };
  for (const [algorithm, { graph, score, patch }] of runs) {
    yield* forEach(graph.edges, ({ caller, callee, basis, sites }) => {
      const found = edge(graph.nodes[caller]?.name ?? "", graph.nodes[callee]?.name ?? "");
      found.marks[algorithm] = patch ? "kept" : "unjudged";
      if (basis !== "flow") (found.bases ??= {})[algorithm] = basis;
      for (const index of sites) {
        const site = graph.sites[index];
        if (site && !found.sites.some((other) => isSamePlace(site, other))) found.sites.push(site);
      }
    });
    yield* forEach(graph.handovers, ({ from, to, via = "code without source", location }) => {
      const found = edge(from, to);
      (found.takers ??= {})[algorithm] ??= via;
      if (!found.sites.some((other) => isSamePlace(location, other)))
        found.sites.push({ ...location, kind: "callback" });
    });
    const changes = patch
      ? ([
          ["added", edgesOf(patch.diff.added)],
          ["removed", patch.removed.edges],
        ] as const)
      : [];
    for (const [mark, pairs] of scored && score ? verdicts(score) : changes)
      yield* forEach(pairs, (pair) => (edge(...pair).marks[algorithm] = mark));
  }
  return union;
}

/** With no truth, the algorithms judge each other. */
function vote({ marks }: ComparedEdge, algorithms: string[]): void {
  const agreed = algorithms.every((algorithm) => marks[algorithm]);
  for (const algorithm of algorithms) marks[algorithm] = agreed ? "agreed" : marks[algorithm] ? "disputed" : "absent";
}

type Index = Map<string, ComparedEdge[]>;

function append(index: Index, key: string, edge: ComparedEdge): void {
  const list = index.get(key);
  if (!list) index.set(key, [edge]);
  else if (list.at(-1) !== edge) list.push(edge);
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
