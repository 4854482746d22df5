import { html, nothing, type TemplateResult } from "lit";
import { saveButton } from "../../../views/export/buttons.ts";
import type { Case, Finding } from "../../../generated/wire.ts";
import { activity } from "../../../views/running/activity.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { iconButton } from "../../../views/ui/icons.ts";
import type { Auditor, Checked } from "./auditor.ts";
import { caseRow } from "./case-list.ts";
import { edgeList } from "./edge-list.ts";

/** In the order that they are listed. */
const FINDINGS: Record<Finding, { word: string; style: string }> = {
  contradicted: { word: "contradicted", style: "count false" },
  inconclusive: { word: "inconclusive", style: "problem" },
  notRun: { word: "not run", style: "hint" },
  confirmed: { word: "confirmed", style: "count right" },
};

/** The truths that a run does not confirm. */
export function auditCard(auditor: Auditor, notices: Notices, open: (one: Case) => void): unknown {
  const { source, checked, phase, isBusy } = auditor;
  if (!source) return nothing;
  const total = source.suite.cases.length;
  const groups = Object.entries(FINDINGS).map(([finding, look]) => ({
    ...look,
    cases: checked.filter(({ audit }) => (audit?.finding ?? "notRun") === finding),
  }));
  const counts = groups.map(({ word, style, cases }) =>
    cases.length > 0 || word === "contradicted"
      ? html`<span class=${cases.length > 0 ? style : "hint"}>${cases.length} ${word}</span>`
      : nothing,
  );
  const row = ({ case: one, audit, problem }: Checked, verdict: TemplateResult): TemplateResult =>
    caseRow(
      one.name,
      audit ? `${audit.reason.replace(/^./, (letter) => letter.toUpperCase())}.` : (problem ?? ""),
      one,
      open,
      verdict,
      [
        audit?.undefined?.map((name) => html`<p class="problem">Not defined: <code>${name}</code></p>`),
        edgeList("missed", audit?.unlisted ?? [], "ran, not listed"),
        edgeList("untaken", audit?.refuted ?? [], "listed, not taken"),
        edgeList("unreached", audit?.unconfirmed ?? [], "listed, not seen"),
      ],
    );
  const runs = (): Blob =>
    new Blob([
      JSON.stringify(
        Object.fromEntries(
          checked.flatMap(({ case: { name }, audit, json }) => (audit && json ? [[name, JSON.parse(json)]] : [])),
        ),
      ),
    ]);

  return html`<section class="card audit" aria-label="Truths against runs" data-run=${phase.name}>
    <header>
      <h2>Truths against runs</h2>
      <div class="run-status" role="status" aria-busy=${isBusy}>
        ${isBusy ? activity(phase, `Running case ${Math.min(total, checked.length + 1)} of ${total}`, checked.length / total) : checked.length > 0 ? counts : nothing}
        ${phase.name === "failed" ? html`<span class="problem">${phase.cause} ${checked.length} of ${total} were checked.</span>` : nothing}
      </div>
      ${
        isBusy
          ? html`<button type="button" @click=${() => auditor.stop()}>Stop</button>`
          : html`<div class="actions">
              ${saveButton(notices, "Runs", "JSON", "runs.json", runs)}
              ${iconButton("close", "Close the check", () => auditor.clear())}
            </div>`
      }
    </header>
    <ul class="cases">
      ${groups.slice(0, -1).flatMap(({ word, style, cases }) => cases.map((one) => row(one, html`<span class=${style}>${word}</span>`)))}
    </ul>
  </section>`;
}
