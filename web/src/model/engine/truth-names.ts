// A truth may use the names on screen. What they mean depends on the program alone, never on an algorithm's edges.

import { distance } from "fastest-levenshtein";
import type { Node, PycgGraph, SourceFile } from "../../generated/wire.ts";
import { builtinCalled } from "./builtins.ts";

export interface Program {
  /** Each of its modules, classes and functions. */
  definitions: Node[];
  files: SourceFile[];
  /** The paths of the libraries' files. */
  libraries: string[];
}

/** A name that stays as it was written, though it can hardly be meant so. */
export interface Doubt {
  name: string;
  /** A `module` is listed as a callee, though no call goes to one. */
  kind: "ambiguous" | "unknown" | "module";
  /** Full names. */
  candidates: string[];
}

export interface ResolvedTruth {
  /** With full names. */
  edges: PycgGraph;
  hasShortNames: boolean;
  doubts: Doubt[];
}

type Role = "caller" | "callee";

/** Looking for near names is slow, and the truth of another program has thousands of unknown ones. */
export const DOUBTS_LISTED = 5;
const CANDIDATES_LISTED = 4;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([^\s.]+)|import[ \t]+((?:\\\r?\n|[^#;\r\n])+))/gm;

export function resolveTruth(typed: PycgGraph, program: Program): ResolvedTruth {
  const names = new Names(program);
  const doubts = new Map<string, Doubt>();
  let hasShortNames = false;
  const resolve = (name: string, role: Role, hasEdge: boolean): string => {
    const meaning = names.meaningOf(name, role);
    if (typeof meaning === "string") {
      hasShortNames ||= meaning !== name;
      return meaning;
    }
    if (hasEdge && !doubts.has(name)) {
      const isListed = meaning.kind === "unknown" && doubts.size < DOUBTS_LISTED;
      doubts.set(name, isListed ? { ...meaning, candidates: names.near(name, role) } : meaning);
    }
    return name;
  };
  const edges = new Map<string, string[]>();
  for (const [name, callees] of Object.entries(typed)) {
    // PyCG's format lists callees as keys too, with no edges.
    const caller = callees.length > 0 ? resolve(name, "caller", true) : resolve(name, "callee", false);
    const resolved = callees.map((callee) => resolve(callee, "callee", true));
    edges.set(caller, [...new Set([...(edges.get(caller) ?? []), ...resolved])]);
  }
  return { edges: Object.fromEntries(edges), hasShortNames, doubts: [...doubts.values()] };
}

/** A sentence or two, with names in backticks. */
export function hintOf({ name, kind, candidates }: Doubt): string {
  const unlisted = candidates.length - CANDIDATES_LISTED;
  const listed = candidates.slice(0, CANDIDATES_LISTED).map((candidate) => `\`${candidate}\``);
  const choice = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    unlisted > 0 ? [...listed, `${unlisted} more`] : listed,
  );
  if (kind === "ambiguous") return `\`${name}\` could be ${choice}. Write the one that you mean.`;
  const problem = kind === "module" ? `\`${name}\` is a module, not a function.` : `The program has no \`${name}\`.`;
  return choice ? `${problem} Did you mean ${choice}?` : problem;
}

class Names {
  readonly #program: Program;
  readonly #byName: Map<string, Node>;
  readonly #byLastPart = new Map<string, Node[]>();
  /** Each ends in a dot. */
  readonly #modules: string[];
  readonly #packages: Set<string>;
  #imported: Set<string> | undefined;

  constructor(program: Program) {
    this.#program = program;
    this.#byName = new Map(program.definitions.map((node) => [node.name, node]));
    this.#modules = [...new Set(program.definitions.map(({ module }) => `${module}.`))];
    this.#packages = new Set(this.#modules.map(firstPart));
    for (const node of program.definitions) {
      const namesakes = this.#byLastPart.get(lastPart(node.name));
      if (namesakes) namesakes.push(node);
      else this.#byLastPart.set(lastPart(node.name), [node]);
    }
  }

  /** A full name comes first, then a name as it is on screen, then any other ending of a full name. */
  meaningOf(name: string, role: Role): string | Doubt {
    const defined = this.#byName.get(name);
    if (defined && fits(defined, role)) return name;
    const endings = (this.#byLastPart.get(lastPart(name)) ?? [])
      .filter((node) => node.name.endsWith(`.${name}`) && fits(node, role))
      .map((node) => node.name);
    if (defined) return endings.length > 0 ? { name, kind: "module", candidates: endings } : name;
    if (this.#isOutside(name)) return name;

    // Labels leave out the longest beginning that all modules share.
    const isShared = (start: string): boolean => this.#modules.every((module) => module.startsWith(start));
    const [label] = endings.filter((full) => isShared(full.slice(0, -name.length))).sort((a, b) => b.length - a.length);
    const builtin = role === "callee" ? builtinCalled(name) : undefined;
    if (label && builtin && this.#hidesBuiltin(name)) return label;
    const onScreen = [label, builtin].filter((full) => full !== undefined);
    const candidates = onScreen.length > 0 ? onScreen : endings;
    const [only, another] = candidates;
    return only && !another ? only : { name, kind: only ? "ambiguous" : "unknown", candidates };
  }

  /** The definitions that are the fewest slips of the hand away. */
  near(name: string, role: Role): string[] {
    const slips = (full: string): number => distance(lastPart(full).toLowerCase(), lastPart(name).toLowerCase());
    const all = this.#program.definitions
      .filter((node) => fits(node, role))
      .map((node) => ({ full: node.name, slips: slips(node.name) }));
    const { length } = lastPart(name);
    // Two swapped letters are two slips.
    const most = Math.min(length - 1, Math.max(2, length / 3));
    const fewest = all.reduce((least, one) => Math.min(least, one.slips), most);
    return all.filter((one) => one.slips === fewest).map(({ full }) => full);
  }

  /** Whether it is the full name of something that the program does not define. */
  #isOutside(name: string): boolean {
    if (name.startsWith("<")) return !name.startsWith("<lambda");
    return name.includes(".") && !this.#packages.has(firstPart(name)) && this.#imports().has(firstPart(name));
  }

  /** As in Python, a definition hides the built-in of its name, but only in its own module, and until deleted. */
  #hidesBuiltin(name: string): boolean {
    if (this.#modules.length > 1 || this.#imports().has("builtins")) return false;
    const deletions = this.#program.files.flatMap(({ text }) => text.match(/\bdel\b.*/g) ?? []);
    return !deletions.some((line) => line.split(/[\s,;()]+/).includes(name));
  }

  #imports(): Set<string> {
    const { files, libraries } = this.#program;
    const importedBy = ({ text }: SourceFile): string[] =>
      [...text.matchAll(IMPORT)].flatMap(([, from, list = ""]) => from ?? list.split(","));
    return (this.#imported ??= new Set(
      [...files.flatMap(importedBy), ...libraries].flatMap((path) => /[^\s\\./]+/.exec(path) ?? []),
    ));
  }
}

function fits({ kind }: Node, role: Role): boolean {
  return role === "caller" || kind !== "module";
}

function firstPart(name: string): string {
  return name.split(".", 1).join("");
}

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}
