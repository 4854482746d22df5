// What an exercise asks: the names to choose from, and the answer that it keeps to itself.

import type { Analysis, Node, Score } from "../../generated/wire.ts";
import { commonPrefix } from "../../model/graph/names.ts";
import type { Work } from "../../model/work/work.ts";
import { isCounted, type Answer, type Call } from "./marking.ts";

export const TRUTH = "truth";

export interface Question {
  /** In the order of the source, with class bodies last. */
  callers: Node[];
  callees: Node[];
  /** What labels leave out. */
  prefix: string;
  answer: Answer;
  /** How many edges were left out of the answer, because the program does not define one of their ends. */
  unaskable: number;
}

export function callsOf({ edges }: Analysis): Call[] {
  return edges.map(({ caller, callee }) => [caller, callee]);
}

/** The core has already chosen the true edges that count. */
export function trueCallsOf({ correct, missing }: Score): Call[] {
  return [...correct, ...missing];
}

/**
 * The choices are all that `outline` defines, called or not, so they tell nothing of `calls`.
 * For the same reason no built-in or library is offered: the student types those.
 */
export function questionOf(outline: Analysis, calls: Call[], target: string, truth: Work["truth"]): Question {
  const defined = outline.nodes.filter(({ location }) => location).sort(inSourceOrder);
  // A class body seldom calls anything.
  const callers = defined.toSorted((a, b) => Number(a.kind === "class") - Number(b.kind === "class"));
  const callees = callers.filter(({ kind }) => kind === "function");
  const own = new Set(callers.map(({ name }) => name));
  const modules = callers.filter(({ kind }) => kind === "module").map(({ name }) => `${name}.`);
  const scope = { own, counted: truth?.counted ?? "project" };
  const isOutside = (name: string): boolean => !own.has(name) && !modules.some((module) => name.startsWith(module));
  const counted = calls.filter(([, callee]) => !isOutside(callee) || isCounted(callee, scope));
  const offered = new Set(callees.map(({ name }) => name));
  const askable = counted.filter(([caller, callee]) => own.has(caller) && (offered.has(callee) || isOutside(callee)));
  // An algorithm's graph is whole: it has no edge that is optional, or beyond what it covers.
  const conventions = target === TRUTH ? { optional: truth?.optional, judged: truth?.judged } : {};
  return {
    callers,
    callees,
    prefix: commonPrefix(callers),
    answer: { calls: askable, ...scope, ...conventions },
    unaskable: counted.length - askable.length,
  };
}

function inSourceOrder({ location: a, kind }: Node, { location: b, kind: otherKind }: Node): number {
  if (!a || !b) return 0;
  const byFile = Number(b.file === "main.py") - Number(a.file === "main.py") || a.file.localeCompare(b.file, "en");
  return byFile || Number(otherKind === "module") - Number(kind === "module") || a.line - b.line || a.column - b.column;
}
