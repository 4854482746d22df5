import { html, nothing, type TemplateResult } from "lit";
import type { Case, CaseResult, Outcome, Suite } from "../../../generated/wire.ts";
import type { Mark } from "../../../model/graph/verdicts.ts";
import { withCode } from "../../../views/ui/code.ts";
import { MARKS, precisionOf, swatch } from "../../../drawing/marks.ts";
import { percent, plural } from "../../../base/text.ts";
import { icon } from "../../../views/ui/icons.ts";
import type { Column } from "./columns.ts";

const EDGES_LISTED = 6;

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
export function caseList(
  { run }: Column,
  category: string | undefined,
  suite: Suite,
  open: (one: Case) => void,
): TemplateResult {
  const cases = new Map(suite.cases.map((one) => [one.name, one]));
  const results = run.cases
    .filter((result) => category === undefined || result.category === category)
    .sort((a, b) => Number(isExact(a)) - Number(isExact(b)));
  const row = (result: CaseResult): unknown => {
    const found = cases.get(result.name);
    if (!found) return nothing;
    const { extra, missing, outcome, message, warning } = result;
    const hasGraph = outcome === "finished" || outcome === "cutShort";
    const verdict = OUTCOMES[outcome]
      ? html`<span class="problem">${OUTCOMES[outcome]}</span>`
      : isExact(result)
        ? html`<span class="count right">${icon("check")}exact</span>`
        : html`<span class="hint" title="Precision and recall"
            >P ${precisionOf(result)} · R ${percent(result.recall)}</span
          >`;
    const name = category === undefined ? result.name : result.name.replace(`${category}/`, "");
    return caseRow(name, found.description, found, open, verdict, [
      [message, warning].map((text) => (text ? html`<p class="problem">${text}</p>` : nothing)),
      edgeList("false", extra, result.lowerBound ? "not seen" : undefined),
      hasGraph ? edgeList("missing", missing) : nothing,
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

export function edgeList(mark: Mark, pairs: [string, string][], word = MARKS[mark].word): unknown[] {
  const short = (name: string): string => name.replace(/^main\./, "");
  const unlisted = pairs.length - EDGES_LISTED;
  const line = (content: unknown): TemplateResult =>
    html`<p class="finding"><span class="count ${mark}">${swatch(mark)}${word}</span>${content}</p>`;
  return [
    pairs
      .slice(0, EDGES_LISTED)
      .map(([caller, callee]) => line(html`<code>${short(caller)} → ${short(callee)}</code>`)),
    unlisted > 0 ? line(html`<span class="hint">and ${plural(unlisted, "more edge")}</span>`) : nothing,
  ];
}
