// The marked answer: the figures, then each mistake with its reason.

import { html, nothing, type TemplateResult } from "lit";
import { shortName } from "../../model/graph/names.ts";
import { swatch } from "../../drawing/marks.ts";
import { percent, plural } from "../../base/text.ts";
import { withCode } from "../ui/code.ts";
import type { Mistake } from "./feedback.ts";
import { keyOf, type Call, type Marks } from "./marking.ts";
import type { Question } from "./question.ts";

/** The lines that the panes draw for the same verdicts. */
const LINES = { right: "right", false: "false", missed: "missing" } as const;

export function figures(marks: Marks): TemplateResult {
  const count = (kind: keyof typeof LINES): TemplateResult =>
    html`<span class="count ${LINES[kind]}">${swatch(LINES[kind])}<b>${marks[kind].length}</b> ${kind}</span> `;
  const mistakes = marks.false.length + marks.missed.length;
  return html`<p class="figures" tabindex="-1">
    <strong>${marks.exact ? "Exactly right." : `${plural(mistakes, "mistake")}.`}</strong>
    ${count("right")} ${count("false")} ${count("missed")}
    <span>Precision <b>${percent(marks.precision)}</b></span> <span>Recall <b>${percent(marks.recall)}</b></span>
  </p>`;
}

export function mistakeRow(mistake: Mistake, question: Question, explanation: unknown): TemplateResult {
  const { kind, call, sentence } = mistake;
  return html`<li class=${LINES[kind]} data-mistake=${kind} data-call=${keyOf(call)}>
    <p><b class="count ${LINES[kind]}">${kind}</b> ${arrow(call, question)}</p>
    <p>${withCode(sentence)}</p>
    ${explanation}
  </li>`;
}

export function otherEdges({ right, unjudged }: Marks, question: Question): TemplateResult {
  const list = (label: string, calls: Call[]): unknown =>
    calls.length > 0
      ? html`<p class="edges"><span class="hint">${label}</span> ${calls.map((call) => arrow(call, question))}</p>`
      : nothing;
  const { unaskable } = question;
  return html`${list("Right:", right)} ${list("Counted neither for nor against:", unjudged)}
  ${
    unaskable > 0
      ? html`<p class="hint">
          Not marked: ${plural(unaskable, "edge")} of the answer, with an end that was not among the choices.
        </p>`
      : nothing
  }`;
}

function arrow([caller, callee]: Call, { prefix }: Question): TemplateResult {
  return html`<code class="call">${shortName(caller, prefix)} → ${shortName(callee, prefix)}</code> `;
}
