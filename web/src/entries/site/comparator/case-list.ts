import { html, nothing, type TemplateResult } from "lit";
import type { Case, CaseResult, Outcome, Suite } from "../../../generated/wire.ts";
import { withCode } from "../../../views/ui/code.ts";
import { icon } from "../../../views/ui/icons.ts";
import { withSign, type Column } from "./columns.ts";
import { edgeList, type Edge } from "./edge-list.ts";

/** In the playground, as a column scored it, and perhaps with one of its edges explained. */
export type OpenCase = (one: Case, column?: Column, edge?: Edge) => void;

const OUTCOMES: Record<Outcome, string | undefined> = {
  finished: undefined,
  cutShort: "cut short",
  crashed: "crashed",
  timedOut: "timed out",
  noOutput: "no graph",
};

function isExact({ complete, sound }: CaseResult): boolean {
  return complete && sound;
}

/** The cases of one cell, with the wrong ones first. */
export function caseList(column: Column, category: string | undefined, suite: Suite, open: OpenCase): TemplateResult {
  const cases = new Map(suite.cases.map((one) => [one.name, one]));
  const results = column.run.cases
    .filter((result) => category === undefined || result.category === category)
    .sort((a, b) => Number(isExact(a)) - Number(isExact(b)));
  const row = (result: CaseResult): unknown => {
    const found = cases.get(result.name);
    if (!found) return nothing;
    const { extra, missing, outcome, message, warning, written } = result;
    const explain = (edge: Edge): void => open(found, column, edge);
    const hasGraph = outcome === "finished" || outcome === "cutShort";
    const verdict = OUTCOMES[outcome]
      ? html`<span class="problem">${OUTCOMES[outcome]}</span>`
      : isExact(result)
        ? html`<span class="count right">${icon("check")}exact</span>`
        : html`<span class="hint" title="Precision and recall"
            >P ${withSign(written.precision)} · R ${withSign(written.recall)}</span
          >`;
    const name = category === undefined ? result.name : result.name.replace(`${category}/`, "");
    return caseRow(name, found.description, found, (one) => open(one, column), verdict, [
      [message, warning].map((text) => (text ? html`<p class="problem">${text}</p>` : nothing)),
      edgeList("false", extra, result.lowerBound ? "not seen" : undefined, explain),
      hasGraph ? edgeList("missing", missing, undefined, explain) : nothing,
    ]);
  };
  return html`<ul class="cases">
    ${results.map(row)}
  </ul>`;
}

export function caseRow(
  name: string,
  about: string,
  one: Case,
  open: (one: Case) => void,
  verdict: unknown,
  findings: unknown,
): TemplateResult {
  return html`<li data-case=${one.name}>
    <div class="case-head">
      <button type="button" class="text" title="Open in the playground" @click=${() => open(one)}>${name}</button>
      ${verdict}
    </div>
    <p class="hint">${withCode(about)}</p>
    ${findings}
  </li>`;
}
