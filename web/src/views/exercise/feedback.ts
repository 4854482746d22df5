// Says why a guess was a mistake, and picks the algorithm whose record shows it best.

import type { Analysis, Edge } from "../../generated/wire.ts";
import { shortName } from "../../model/graph/names.ts";
import { keyOf, type Call, type Marks } from "./marking.ts";
import { callsOf, TRUTH, type Question } from "./question.ts";

export interface Evidence {
  target: string;
  question: Question;
  /** Every algorithm's graph, those that the reader is studying first. */
  graphs: Analysis[];
  /** What the truth says of an edge, if anything. */
  isTrue: (call: Call) => boolean | undefined;
  /** The truth is one run, which cannot show that a call never happens. */
  isRun: boolean;
  titleOf: (algorithm: string) => string;
}

export interface Mistake {
  kind: "false" | "missed";
  call: Call;
  /** With names in backticks. */
  sentence: string;
  /** The algorithm whose explanation goes with it, and the words that offer it. */
  witness?: { algorithm: string; offer: string };
}

export function mistakesOf(marks: Marks, evidence: Evidence): Mistake[] {
  const describe = evidence.target === TRUTH ? againstTruth : againstAlgorithm;
  return (["false", "missed"] as const).flatMap((kind) =>
    marks[kind].map((call) => ({ kind, call, ...describe(kind, call, evidence) })),
  );
}

type Description = Pick<Mistake, "sentence" | "witness">;

function againstTruth(kind: Mistake["kind"], call: Call, evidence: Evidence): Description {
  const { graphs, question, titleOf, isRun } = evidence;
  const [caller, callee] = call.map((name) => quoted(name, question));
  const finders = graphs.filter((graph) => edgeIn(graph, call));
  // A guess by name that happens to be right shows nothing of how the callee gets there.
  const byFlow = kind === "missed" ? finders.find((graph) => edgeIn(graph, call)?.basis === "flow") : undefined;
  const finder = byFlow ?? finders[0];
  const algorithm = (finder ?? closestTo(question.answer.calls, graphs))?.algorithm;
  const title = titleOf(algorithm ?? "");
  const offering = (offer: string): Mistake["witness"] => (algorithm ? { algorithm, offer } : undefined);

  if (kind === "missed") {
    const fact = `${caller} does call ${callee}`;
    return finder
      ? { sentence: `${fact}${placeOf(edgeIn(finder, call), question)}.`, witness: offering(`How ${title} finds it`) }
      : { sentence: `${fact}, and every algorithm misses it too.`, witness: offering(`Where ${title} loses it`) };
  }
  const fact = isRun ? `${caller} did not call ${callee} in the run.` : `${caller} never calls ${callee}.`;
  return {
    sentence: `${fact} ${contrast(call, question, isRun ? "In that run" : "In this program")}`,
    witness: offering(finder ? `${title} makes the same mistake: see how` : `What ${title} sees ${caller} call`),
  };
}

function againstAlgorithm(kind: Mistake["kind"], call: Call, evidence: Evidence): Description {
  const { graphs, question, target, titleOf } = evidence;
  const title = titleOf(target);
  const [caller, callee] = call.map((name) => quoted(name, question));
  const isTrue = evidence.isTrue(call);
  if (kind === "missed") {
    const graph = graphs.find(({ algorithm }) => algorithm === target);
    const fact = `${title} reports that ${caller} calls ${callee}${placeOf(graph && edgeIn(graph, call), question)}`;
    const verdict = isTrue === undefined ? "" : isTrue ? ", and it is right" : ", although the program does not";
    return { sentence: `${fact}${verdict}.`, witness: { algorithm: target, offer: `How ${title} gets there` } };
  }
  return {
    sentence: isTrue
      ? `${caller} really does call ${callee}, but ${title} misses it.`
      : `${title} has no edge from ${caller} to ${callee}. ${contrast(call, question, "In its graph")}`,
    witness: { algorithm: target, offer: `Why ${title} does not have it` },
  };
}

/** What the answer has in place of a false edge. The first two are the usual misreadings of a call graph. */
function contrast([caller, callee]: Call, question: Question, where: string): string {
  const { calls } = question.answer;
  const has = (from: string, to: string): boolean => calls.some((call) => call[0] === from && call[1] === to);
  const callers = calls.filter(([, to]) => to === callee).map(([from]) => from);
  const between = callers.find((other) => has(caller, other));
  const name = (full: string): string => quoted(full, question);
  if (has(callee, caller)) return `${where}, it is ${name(callee)} that calls: an edge points from caller to callee.`;
  if (between) return `${where}, ${name(between)} stands between the two, and an edge is one direct call.`;
  // A partial truth does not know all of a function's callers.
  if (question.answer.judged) return "";
  if (callers.length === 0) return `${where}, nothing calls ${name(callee)}.`;
  return `${where}, ${name(callee)} is called only by ${new Intl.ListFormat("en-GB").format(callers.map(name))}.`;
}

function closestTo(calls: Call[], graphs: Analysis[]): Analysis | undefined {
  const expected = new Set(calls.map(keyOf));
  const agreement = (graph: Analysis): number =>
    callsOf(graph).reduce((sum, call) => sum + (expected.has(keyOf(call)) ? 1 : -1), 0);
  return graphs.toSorted((a, b) => agreement(b) - agreement(a))[0];
}

function edgeIn({ edges }: Analysis, [caller, callee]: Call): Edge | undefined {
  return edges.find((edge) => edge.caller === caller && edge.callee === callee);
}

/** Only a lone site: of several, the algorithm may have some wrong. */
function placeOf(edge: Edge | undefined, { callers }: Question): string {
  const site = edge?.sites[0];
  if (!site || edge.sites.some(({ line }) => line !== site.line)) return "";
  const hasOtherFiles = callers.some(({ location }) => location?.file !== site.file);
  return ` on line ${site.line}${hasOtherFiles ? ` of ${site.file}` : ""}`;
}

function quoted(name: string, { prefix }: Question): string {
  return `\`${shortName(name, prefix)}\``;
}
