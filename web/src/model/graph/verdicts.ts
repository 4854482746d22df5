// What an edge is to each algorithm, and to several together.

import type { Basis, Score, Site } from "../../generated/wire.ts";
import type { Change } from "../engine/patch.ts";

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

/** The marks that set an algorithm apart from the truth, from the others or from its pinned graph. */
const NOTABLE = new Set<Mark | undefined>([
  "false",
  "missing",
  "missed",
  "untaken",
  "unreached",
  "disputed",
  "absent",
  "added",
  "removed",
]);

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
  /** By algorithm, where it has a hand-over: what may make the call. That is no edge, and gives no mark. */
  takers?: Partial<Record<string, string>>;
}

export function isMissing(mark: Mark | undefined): boolean {
  return mark === "missing" || mark === "missed";
}

export function isFound(mark: Mark | undefined): boolean {
  return mark !== undefined && !isMissing(mark) && mark !== "absent" && mark !== "removed";
}

/** Whether these algorithms differ from each other on an edge. */
export function isDisputed({ marks }: ComparedEdge, algorithms: readonly string[]): boolean {
  const first = marks[algorithms[0] ?? ""];
  return algorithms.some((id) => marks[id] !== first);
}

/**
 * Whether they differ from each other or from the truth. One algorithm alone is also held against the others.
 * With a pinned version, the disagreement that matters is with that.
 */
export function isDisagreement(edge: ComparedEdge, algorithms: readonly string[]): boolean {
  const mark = jointMark(edge, algorithms);
  if (algorithms.length === 1 || mark === "added" || mark === "removed" || mark === "kept") return NOTABLE.has(mark);
  const isAgainstOthers = mark === "disputed" || mark === "absent";
  return isDisputed(edge, algorithms) || (NOTABLE.has(mark) && !isAgainstOthers);
}

/** Whether some algorithm or the truth has it as a call, and not only as a hand-over. */
export function isEdge({ marks }: ComparedEdge): boolean {
  return Object.keys(marks).length > 0;
}

export function isChanged({ marks }: ComparedEdge): boolean {
  return Object.values(marks).some((mark) => mark === "added" || mark === "removed");
}

/** The mark of one line for all these algorithms: what the edge is to those that have it. A change always shows. */
export function jointMark({ marks }: ComparedEdge, algorithms: readonly string[]): Mark | undefined {
  let joint: Mark | undefined;
  for (const id of algorithms) {
    const mark = marks[id];
    if (mark === "added" || mark === "removed") return mark;
    if (mark && !isFound(joint)) joint = mark;
  }
  return joint;
}

/** The firmest basis that these algorithms have for an edge, unless that is flow. */
export function jointBasis({ marks, bases }: ComparedEdge, algorithms: readonly string[]): WeakBasis | undefined {
  const given = algorithms.filter((id) => isFound(marks[id])).map((id) => bases?.[id]);
  if (given.includes(undefined)) return undefined;
  return given.includes("annotation") ? "annotation" : given[0];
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
