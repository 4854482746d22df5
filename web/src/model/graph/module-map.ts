// A graph that is too large to draw, summed up: the calls between its parts, and where the disagreement is.

import { forEach, type Pausable } from "../../base/slices.ts";
import type { Node } from "../../generated/wire.ts";
import type { Subgraph } from "./filter.ts";
import { parentsOf } from "./names.ts";
import { isDisagreement, isFound, type ComparedEdge } from "./verdicts.ts";

/** As many rows as a screen shows at a readable size. Any further parts share one. */
const MOST_PARTS = 24;
const FEWEST_PARTS = 3;

export interface Tally {
  calls: number;
  disputed: number;
}

/** A row and a column of the map. Its tally is of the calls that it makes. */
export interface Part extends Tally {
  /** The last four stand for many names, and have no `name`. */
  kind: "package" | "module" | "class" | "function" | "others" | "outside" | "libraries" | "builtins";
  name: string;
  /** How many names are in it. */
  size: number;
}

export interface ModuleMap {
  /** Callers come before their callees as far as they can, so most calls lie above the diagonal. */
  parts: Part[];
  /** By caller's part, then by callee's. */
  cells: Tally[][];
  /** By name, the index of its part. */
  partOf: Map<string, number>;
}

/** Whether an edge matters to a comparison of these algorithms. */
export function concerns(edge: ComparedEdge, algorithms: readonly string[]): boolean {
  return algorithms.some((id) => isFound(edge.marks[id])) || isDisagreement(edge, algorithms);
}

/** `within` is a package, a module or a class. Without it, the map is of everything. */
export function* mapOf(
  { nodes, edges }: Subgraph,
  algorithms: readonly string[],
  within?: string,
): Pausable<ModuleMap> {
  const isInside = ({ name, module }: Node): boolean =>
    module !== undefined && (within === undefined || name === within || name.startsWith(`${within}.`));
  const groups = yield* divide(nodes.filter(isInside), within);

  const disputedOf = new Map<string, number>();
  yield* forEach(edges, (edge) => {
    if (isDisagreement(edge, algorithms)) disputedOf.set(edge.caller, (disputedOf.get(edge.caller) ?? 0) + 1);
  });
  const weights = new Map(
    groups.map((group) => [group, group.members.reduce((sum, { name }) => sum + (disputedOf.get(name) ?? 0), 0)]),
  );
  groups.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0) || b.members.length - a.members.length);
  const others = groups.length > MOST_PARTS ? groups.splice(MOST_PARTS - 1).flatMap(({ members }) => members) : [];
  const named = groups.length;
  const rest = Map.groupBy(
    nodes.filter((node) => !isInside(node)),
    ({ kind, module }) => (module !== undefined ? "outside" : kind === "builtin" ? "builtins" : "libraries"),
  );
  groups.push({ kind: "others", name: "", members: others });
  for (const kind of ["outside", "libraries", "builtins"] as const)
    groups.push({ kind, name: "", members: rest.get(kind) ?? [] });

  const groupOf = new Map<string, number>();
  groups.forEach(({ members }, index) => members.forEach(({ name }) => groupOf.set(name, index)));
  const cells = groups.map(() => groups.map((): Tally => ({ calls: 0, disputed: 0 })));
  yield* forEach(edges, (edge) => {
    const [from = -1, to = -1] = [groupOf.get(edge.caller), groupOf.get(edge.callee)];
    const cell = cells[from]?.[to];
    // Calls that neither start nor end in what is mapped are no part of the map.
    if (!cell || (from > named && to > named) || !concerns(edge, algorithms)) return;
    cell.calls++;
    if (isDisagreement(edge, algorithms)) cell.disputed++;
  });

  const order = [...inLayers(cells, named), ...[...groups.keys()].slice(named)].filter(
    (index) => groups[index]?.members.length,
  );
  const ordered = order.map((from) => order.flatMap((to) => cells[from]?.[to] ?? []));
  const parts = order
    .flatMap((index) => groups[index] ?? [])
    .map(({ kind, name, members }, row) => ({ kind, name, size: members.length, ...sum(ordered[row] ?? []) }));
  const partOf = new Map([...groupOf].map(([name, group]) => [name, order.indexOf(group)]));
  return { parts, cells: ordered, partOf };
}

export function sum(tallies: Tally[]): Tally {
  return tallies.reduce((a, b) => ({ calls: a.calls + b.calls, disputed: a.disputed + b.disputed }), {
    calls: 0,
    disputed: 0,
  });
}

interface Group extends Pick<Part, "kind" | "name"> {
  members: Node[];
}

/** Opens the largest packages as long as their insides fit, and modules only where there would be too few parts. */
function* divide(nodes: Node[], within: string | undefined): Pausable<Group[]> {
  let groups = split(within, nodes);
  const insides = new Map<Group, Group[]>();
  const insideOf = (group: Group): Group[] =>
    insides.get(group) ?? insides.set(group, split(group.name, group.members)).get(group) ?? [];
  for (;;) {
    yield;
    const closed = groups
      .filter(({ name, members }) => members.some((member) => member.name !== name) && !isOpened(name))
      .sort((a, b) => b.members.length - a.members.length);
    const next =
      closed.find((group) => group.kind === "package" && groups.length + insideOf(group).length <= MOST_PARTS + 1) ??
      (groups.length < FEWEST_PARTS ? closed[0] : undefined);
    if (!next) return groups;
    groups = groups.flatMap((group) => (group === next ? insideOf(group) : group));
  }

  /** An opened package leaves its `__init__` module behind, under the same name. */
  function isOpened(name: string): boolean {
    return groups.length > 1 && groups.some((other) => other.name.startsWith(`${name}.`));
  }
}

/** The parts directly inside `outer`. In a package, those are its modules and packages. */
function split(outer: string | undefined, nodes: Node[]): Group[] {
  const depth = outer === undefined ? 0 : parentsOf(outer).length + 1;
  const isPackage = nodes.some(({ module }) => module !== undefined && module.length > (outer?.length ?? 0));
  const keyOf = ({ name, module = name }: Node): string => {
    const path = isPackage ? module : name;
    return parentsOf(path)[depth] ?? path;
  };
  return [...Map.groupBy(nodes, keyOf)].map(([name, members]) => ({ name, members, kind: kindOf(name, members) }));
}

function kindOf(name: string, members: Node[]): Group["kind"] {
  if (members.some(({ module = "" }) => module.length > name.length)) return "package";
  if (members.some(({ module }) => module === name)) return "module";
  return members.some((member) => member.name === name && member.kind === "function") ? "function" : "class";
}

/** Orders the first `count` parts: each time, the one whose calls to the rest most outweigh theirs to it. */
function inLayers(cells: Tally[][], count: number): number[] {
  const left = new Set(Array(count).keys());
  const calls = (from: number, to: number): number => cells[from]?.[to]?.calls ?? 0;
  const outwardness = (part: number): number => {
    const others = [...left].filter((other) => other !== part);
    const made = others.reduce((total, other) => total + calls(part, other), 0);
    return (made + 1) / (others.reduce((total, other) => total + calls(other, part), 0) + 1);
  };
  return Array.from({ length: count }, () => {
    const next = [...left].reduce((best, part) => (outwardness(part) > outwardness(best) ? part : best));
    left.delete(next);
    return next;
  });
}
