import type { Node } from "../../generated/wire.ts";
import { parentsOf } from "./names.ts";

/** A graph with more nodes than this opens collapsed. */
export const COLLAPSE_ABOVE = 60;
/** Up to this many modules are each shown. With more, packages are opened only while the boxes stay readable. */
const MOST_MODULES = 40;
const READABLE_BOXES = 22;
const FEWEST_BOXES = 3;

export interface Group {
  /** Its kind and name: a package and its `__init__` module share a name. */
  id: string;
  kind: "package" | "module" | "class" | "builtins" | "libraries" | "library";
  name: string;
  members: Node[];
  /** The groups and nodes directly inside, by id or name. */
  children: Set<string>;
}

/** For each node's name, the groups around it from the outside in. Only a module may be a group of one. */
export type Nesting = Map<string, Group[]>;

export function nest(nodes: Node[], all: ReadonlyMap<string, Node>): Nesting {
  const packages = new Set([...new Set(nodes.map(({ module }) => module ?? ""))].flatMap(parentsOf));
  const groups = new Map<string, Group>();
  const group = (kind: Group["kind"], name: string): Group => {
    const id = `${kind}:${name}`;
    const found = groups.get(id) ?? { id, kind, name, members: [], children: new Set() };
    groups.set(id, found);
    return found;
  };
  const groupsAround = ({ name, kind, module }: Node): Group[] => {
    if (kind === "builtin") return [group("builtins", "built-ins")];
    if (module === undefined) return [group("libraries", "libraries"), group("library", name.split(".")[0] ?? name)];
    const owner = [...parentsOf(name), name].find((outer) => outer.length > module.length) ?? module;
    const ownsMethods = all.get(owner)?.kind === "class" || (owner !== name && !all.has(owner));
    return [
      ...[...parentsOf(module), module].filter((outer) => packages.has(outer)).map((outer) => group("package", outer)),
      group("module", module),
      ...(ownsMethods ? [group("class", owner)] : []),
    ];
  };

  const chains = nodes.map((node) => {
    const chain = groupsAround(node);
    chain.forEach(({ members, children }, depth) => {
      members.push(node);
      children.add(chain[depth + 1]?.id ?? node.name);
    });
    return { name: node.name, chain };
  });
  return new Map(
    chains.map(({ name, chain }) => [
      name,
      chain.filter(({ members, name: own, kind }) => members.length > 1 || (kind === "module" && own !== name)),
    ]),
  );
}

/** The groups that are open before the user opens any: packages as far as they fit, and so down to modules. */
export function openAtFirst(nesting: Nesting): Set<string> {
  const open = new Set<string>();
  const modules = new Set([...nesting.values()].flat().filter(({ kind }) => kind === "module"));
  const budget = modules.size <= MOST_MODULES ? Infinity : READABLE_BOXES;
  for (;;) {
    const boxes = new Set([...nesting].map(([name, chain]) => chain.find(({ id }) => !open.has(id)) ?? name));
    const closed = [...boxes]
      .filter((box) => typeof box !== "string")
      .sort((a, b) => b.members.length - a.members.length);
    const own = closed.filter(({ kind }) => kind === "package" || kind === "module");
    const ownBoxes = boxes.size - closed.filter(({ kind }) => kind === "builtins" || kind === "libraries").length;
    const next =
      own.find(({ kind, children }) => kind === "package" && boxes.size + children.size - 1 <= budget) ??
      (ownBoxes < FEWEST_BOXES ? own[0] : undefined);
    if (!next) return open;
    open.add(next.id);
  }
}
