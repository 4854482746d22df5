import { html, nothing, type TemplateResult } from "lit";
import { successOf, type Success } from "../../model/engine/report.ts";
import type { AlgorithmInfo, Doubt, DoubtfulSite, EntryPoint, Location, Loss, Score } from "../../generated/wire.ts";
import { verdicts } from "../../model/graph/verdicts.ts";
import { withoutPrefix } from "../../model/engine/libraries.ts";
import type { Session } from "../../model/session/session.ts";
import { percent, plural } from "../../base/text.ts";
import { closeDialog } from "../ui/controls.ts";
import { LOWER_BOUND, MARKS } from "../../drawing/marks.ts";

const LISTED = 200;

export const CUT_SHORT = html`<p class="callout">
  <b>Incomplete.</b> The run was cut short, so edges may be missing.
</p>`;

/** What an algorithm says about itself, and about its last run. */
export function details(session: Session, { id, summary, properties, citation }: AlgorithmInfo): TemplateResult {
  const report = session.explorer.picture?.report;
  const success = report && successOf(report, id);
  return html`<p>${summary}</p>
    <dl class="facts">
      ${properties.map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
    <p class="hint">${citation}</p>
    ${success ? run(session, success) : nothing}`;
}

function run(session: Session, { graph, score, patch }: Success): TemplateResult {
  const { unresolved, losses, notes, finished, language } = graph;
  return html`<h3>This run</h3>
    <p>
      ${plural(graph.edges.length, "edge")}${graph.tool ? "" : `, with the ${language} language profile`}.
      ${score ? verdict(score) : nothing}
    </p>
    ${finished ? nothing : CUT_SHORT}
    ${finished && patch?.diff.finished === false ? html`<p class="callout">The run of the pinned version was cut short, so edges may be wrongly shown as added.</p>` : nothing}
    ${notes.map((note) => html`<p class="callout">${note}</p>`)} ${entryPoints(session, graph.entryPoints)}
    ${losses.length > 0 ? html`<h3>Where edges may be missing</h3>` : nothing}${doubtList(session, losses)}
    ${unresolved.length > 0 ? html`<h3>${plural(unresolved.length, "unresolved call")}</h3>` : nothing}
    ${siteRows(session, unresolved)}`;
}

/** Losses, or the doubts about an answer. Each opens to its sites. */
export function doubtList(session: Session, doubts: (Doubt | Loss)[], isOpen = false): TemplateResult[] {
  return doubts.map((doubt) => {
    const { code, explanation, sites } = doubt;
    const through = "through" in doubt ? doubt.through : undefined;
    // Its first word may be a name.
    const sentence = `${explanation.replace(/^(a|an|the|some) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;
    const way = through?.length ? html`<p class="hint">Through <code>${through.join(" → ")}</code></p>` : nothing;
    if (sites.length === 0)
      return html`<div data-doubt=${code}>
        <p class="hint">${sentence}</p>
        ${way}
      </div>`;
    return html`<details data-doubt=${code} ?open=${isOpen}>
      <summary>${sentence} <span class="hint">${plural(sites.length, "place")}</span></summary>
      ${siteRows(session, sites)}${way}
    </details>`;
  });
}

function entryPoints(session: Session, entries: EntryPoint[]): unknown {
  const rows = entries.map(({ name, kind, framework, location }) => {
    return { caller: name, text: name, explanation: `${framework}: ${kind}`, location };
  });
  return rows.length > 0
    ? html`<h3>${plural(rows.length, "entry point")}</h3>
        ${siteRows(session, rows)}`
    : nothing;
}

/** `whole` is what has the rows that are too many to show. */
export function siteRows(
  session: Session,
  sites: (DoubtfulSite & { explanation?: string })[],
  whole = "The JSON export",
): TemplateResult {
  return html`<ul class="rows">
      ${sites.slice(0, LISTED).map(
        ({ text, explanation, location }) =>
          html`<li>
            <span><code>${text}</code><small>${explanation}</small></span>
            <span @click=${closeDialog}>${placeButton(session, location)}</span>
          </li>`,
      )}
    </ul>
    ${sites.length > LISTED ? html`<p class="hint">These are the first ${LISTED}. ${whole} has them all.</p>` : nothing}`;
}

function verdict(score: Score): string {
  const { truePositives, falsePositives, falseNegatives, f1, complete, sound } = score;
  if (score.run)
    return `${verdicts(score)
      .map(([mark, { length }]) => `${length} ${MARKS[mark].word}`)
      .join(", ")}. ${LOWER_BOUND}`;
  const counts = `${truePositives} right, ${falsePositives} false and ${falseNegatives} missing: F1 is ${percent(f1)}.`;
  return `${counts} It is ${complete ? "" : "not "}complete (no false edge) and ${sound ? "" : "not "}sound (no missing edge).`;
}

/** Where the file goes without saying, the line is enough. */
export function placeButton(session: Session, place: Location, isShort = false): TemplateResult {
  const whole = `${withoutPrefix(place.file)}:${place.line}`;
  return html`<button
    type="button"
    class="text place"
    aria-label=${isShort ? whole : nothing}
    title=${isShort ? whole : nothing}
    @click=${() => session.reveal(place)}
  >
    ${isShort ? `:${place.line}` : whole}
  </button>`;
}
