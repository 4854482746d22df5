// Gets from a session all that an exercise needs, or the reason why it cannot be set.

import { successOf, type TruthStatus } from "../../model/engine/report.ts";
import { hintOf, type Doubt } from "../../model/engine/truth-names.ts";
import type { Analysis, Score } from "../../generated/wire.ts";
import type { Session } from "../../model/session/session.ts";
import { algorithmOf, offered } from "../../model/work/variants.ts";
import type { Work } from "../../model/work/work.ts";
import type { Evidence } from "./feedback.ts";
import { mark, type Call } from "./marking.ts";
import { callsOf, questionOf, TRUTH, trueCallsOf } from "./question.ts";

/** It follows no values, so which names it lists depends on the text alone. */
const OUTLINER = "cha";

/** For a session that has finished its analysis. Throws a message for the reader if there is nothing to ask. */
export async function prepare(session: Session, target: string): Promise<Evidence> {
  const { work, chosen, algorithms, analyser } = session;
  const { report } = analyser;
  const ids = offered(algorithms, chosen).map(({ id }) => id);
  if (target !== TRUTH && !algorithmOf(target, algorithms))
    throw new Error(`There is no algorithm “${target}” to predict. Choose ${TRUTH}, or one of ${ids.join(", ")}.`);
  const scores = chosen.flatMap(({ id }) => successOf(report, id)?.score ?? []);
  const score = report.truth.state === "current" ? scores[0] : undefined;
  if (target === TRUTH && !score) throw new Error(whyNoTruth(report.truth, session));

  const analyse = async (of: Work, id: string): Promise<Analysis> =>
    JSON.parse(await analyser.export(of, id, "json")) as Analysis;
  const outline = await analyse({ ...work, settings: { language: "full" } }, OUTLINER);
  const doubts =
    target === TRUTH ? (report.resolved?.doubts.filter((doubt) => isMisleading(doubt, outline)) ?? []) : [];
  if (doubts[0]) throw new Error(`The truth cannot be used yet. ${hintOf(doubts[0])}`);
  const wanted = target === TRUTH ? [...new Set([...chosen.map(({ id }) => id), ...ids])] : [target];
  // What a run did not get to says nothing about its algorithm.
  const graphs = (await Promise.all(wanted.map((id) => analyse(work, id)))).filter(({ finished }) => finished);
  if (target !== TRUTH && graphs.length === 0)
    throw new Error(
      `The run of ${session.titleOf(target)} was cut short, so its graph is incomplete and cannot be the answer.`,
    );

  const calls = target === TRUTH && score ? trueCallsOf(score) : graphs.flatMap(callsOf);
  const question = questionOf(outline, calls, target, work.truth);
  if (question.callees.length === 0 && question.answer.counted === "project")
    throw new Error("This program defines no function, so there is no edge to predict.");
  return {
    target,
    question,
    graphs,
    isTrue: score ? verdicts(outline, score, work) : () => undefined,
    isRun: score?.run !== undefined,
    titleOf: (id) => session.titleOf(id),
  };
}

/** Asking the graphs a question, such as one of reach, is new work too, but must not undo the marking. */
export function haveSameAnswers(a: Work, b: Work): boolean {
  const choices = ({ settings }: Work): string => JSON.stringify({ ...settings, reach: undefined });
  return a.files === b.files && a.truth === b.truth && choices(a) === choices(b);
}

/** A short name that is not understood would mark the right answer wrong. A full one is only left out of the question. */
function isMisleading({ name, candidates }: Doubt, { nodes }: Analysis): boolean {
  const isFull = nodes.some(({ module }) => module && name.startsWith(`${module}.`));
  return !isFull && (candidates.length > 0 || !name.includes("."));
}

function verdicts(outline: Analysis, score: Score, { truth }: Work): Evidence["isTrue"] {
  const { answer } = questionOf(outline, trueCallsOf(score), TRUTH, truth);
  return (call: Call) => {
    const { right, unjudged } = mark([call], answer);
    return unjudged.length > 0 ? undefined : right.length > 0;
  };
}

function whyNoTruth(status: TruthStatus, session: Session): string {
  const failure = session.chosen.map(({ id }) => session.errorOf(id)).find((error) => error);
  if (status.state === "unusable") return `The truth cannot be used: ${status.problem}`;
  if (status.state === "stale" || status.state === "outgrown")
    return "The code has changed, so its truth may no longer hold. Undo the change to go on with the exercise.";
  if (session.work.truth && failure) return failure;
  return "This exercise asks for the true edges, but it was given no truth. Add one, or name an algorithm to predict.";
}
