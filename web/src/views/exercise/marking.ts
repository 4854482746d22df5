// Marks a student's edges against an answer, by the rules that score an algorithm.

import type { Counted, Judged, PycgGraph } from "../../generated/wire.ts";
import { shortName } from "../../model/graph/names.ts";

export type Call = [caller: string, callee: string];

/** The edges to predict, and which guesses it can call false. */
export interface Answer {
  calls: Call[];
  counted: Counted;
  /** The names that the program defines. */
  own: ReadonlySet<string>;
  optional?: PycgGraph;
  judged?: Judged;
}

export interface Marks {
  /** Predicted, and in the answer. */
  right: Call[];
  /** Predicted, but not in the answer. */
  false: Call[];
  /** In the answer, but not predicted. */
  missed: Call[];
  /** Predicted, and counted neither for nor against. */
  unjudged: Call[];
  /** From 0 to 1, or null if it is 0/0. */
  precision: number | null;
  recall: number | null;
  /** Nothing is false, and nothing is missed. */
  exact: boolean;
}

/** The `detail` of a `callscope-score` event. */
export interface ExerciseScore extends Marks {
  /** `truth`, or the id of the algorithm whose edges were predicted. */
  target: string;
  /** Counts from 1. After the first, the student has seen the answer. */
  attempt: number;
}

/** The built-in types that have methods, as a student writes them. */
const BUILTIN_TYPE = /^(str|bytes|bytearray|list|tuple|dict|set|frozenset|int|float|complex|object|type)\./;

export function keyOf([caller, callee]: Call): string {
  return `${caller}->${callee}`;
}

export function isCounted(callee: string, { counted, own }: Pick<Answer, "counted" | "own">): boolean {
  return counted === "all" || own.has(callee) || (counted === "builtins" && callee.startsWith("<"));
}

export function mark(guesses: Call[], answer: Answer): Marks {
  const expected = new Set(answer.calls.map(keyOf));
  const predicted = new Map(guesses.map((guess) => spelledAsIn(answer, guess)).map((call) => [keyOf(call), call]));
  const calls = [...predicted.values()].sort(byKey);
  const right = calls.filter((call) => expected.has(keyOf(call)));
  const others = calls.filter((call) => !expected.has(keyOf(call)));
  const wrong = others.filter((call) => isJudged(call, answer));
  const missed = answer.calls.filter((call) => !predicted.has(keyOf(call))).sort(byKey);
  const share = (rest: Call[]): number | null =>
    right.length + rest.length > 0 ? right.length / (right.length + rest.length) : null;
  return {
    right,
    false: wrong,
    missed,
    unjudged: others.filter((call) => !isJudged(call, answer)),
    precision: share(wrong),
    recall: share(missed),
    exact: wrong.length + missed.length === 0,
  };
}

function isJudged(call: Call, answer: Answer): boolean {
  const [caller, callee] = call;
  const { judged } = answer;
  const isCovered = !judged || (judged.callers.includes(caller) && judged.callees.includes(callee));
  const isOptional = optionalCalls(answer).some((other) => keyOf(other) === keyOf(call));
  return isCounted(callee, answer) && isCovered && !isOptional;
}

function optionalCalls({ optional = {} }: Answer): Call[] {
  return Object.entries(optional).flatMap(([caller, callees]) => callees.map((callee): Call => [caller, callee]));
}

/** A student types `len` or `str.join`, where a graph has `<builtin>.len` and `<**PyStr**>.join`. */
function spelledAsIn(answer: Answer, [caller, typed]: Call): Call {
  if (answer.own.has(typed) || typed.startsWith("<")) return [caller, typed];
  const named = [...answer.calls, ...optionalCalls(answer)].map(([, callee]) => callee);
  const known = [...named, ...(answer.judged?.callees ?? [])].find((name) => shortName(name, "") === typed);
  const isBuiltin = !typed.includes(".") || BUILTIN_TYPE.test(typed);
  return [caller, known ?? (isBuiltin ? `<builtin>.${typed}` : typed)];
}

function byKey(a: Call, b: Call): number {
  return keyOf(a) < keyOf(b) ? -1 : 1;
}
