import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../base/text.ts";
import { BASES } from "../../drawing/basis.ts";
import { arrowOf } from "../../drawing/shapes.ts";
import { edgeOf, placesOf } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { isFound, type ComparedEdge, type Mark } from "../../model/graph/verdicts.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { scopeSummary } from "../scope/summary.ts";
import type { Arrangement } from "./arrangement.ts";
import { chainLegend } from "./chain.ts";
import { placeButton } from "./details.ts";
import { legend } from "./legend.ts";
import { focusTools } from "./stage.ts";

const VERDICTS: Partial<Record<Mark, string>> = {
  right: "True, and found",
  missing: "True, and found",
  false: "False, but found",
  confirmed: "Ran, and found",
  missed: "Ran, and found",
  untaken: "Not taken though its call ran; found",
  unreached: "Never reached in this run; found",
  optional: "Ran through a library; found",
};

/** Says how the picture differs from the whole graph, so that nothing is cut silently. */
export function scopeBar(session: Session, picture: Picture, hasStage: boolean, configure: Configure): unknown {
  const { comparison, subgraph } = picture;
  const { mode } = session.view;
  const hasEdges = mode === "graphs" || mode === "table";
  const parts = scopeSummary(session, configure);
  if (subgraph.focus !== undefined && hasEdges && !(hasStage && subgraph.neighbours)) {
    parts.push(html`<span>Callers and callees of <code>${subgraph.focus}</code></span>`);
    if (!hasStage) parts.push(focusTools(session, picture, configure));
  }
  const { basis = "name" } = session.settings;
  if (basis !== "name")
    parts.push(
      html`<span
        >Edges ${basis === "flow" ? "by annotation or " : ""}by name are left out, and not scored. See Settings.</span
      >`,
    );
  const hidden = comparison.edges.length - subgraph.edges.length;
  if (hidden > 0 && hasEdges && (subgraph.focus === undefined || parts.length > 0))
    parts.push(html`<span class="hint">${plural(hidden, "edge")} hidden</span>`);
  return parts.length > 0 ? html`<div class="scope-bar">${parts}</div>` : nothing;
}

/** Progress on long work; otherwise the selected edge; otherwise the legend. */
export function statusBar(session: Session, kind: Arrangement["kind"] | undefined, tools: unknown): TemplateResult {
  const { picture } = session.explorer;
  const { mode } = session.view;
  const hasNoLegend = mode === "steps" || mode === "sets";
  const edge = picture && edgeOf(picture.comparison, session.attention.state.selected[0] ?? "");
  const status = (): unknown => {
    if (!picture || hasNoLegend) return nothing;
    if (mode === "reach") return chainLegend(picture);
    return edge ? selection(session, edge, picture) : legend(session, picture, kind);
  };
  return html`<div class="status-bar" ?hidden=${hasNoLegend && session.analyser.pending.size === 0}>
    <div class="status" aria-live="polite">${status()}</div>
    ${edge ? nothing : tools} ${session.analyser.pending.size > 0 ? progress(session) : nothing}
  </div>`;
}

function progress(session: Session): TemplateResult {
  const { analyser, chosen } = session;
  const { running, ended } = analyser.progress;
  const step = running.size > 0 ? ended + 1 : ended;
  const doing =
    running.size > 0
      ? `Running ${[...running].map((id) => session.titleOf(id)).join(", ")}`
      : `Parsing ${plural(session.work.files.length, "file")}`;
  return html`<div class="progress">
    <progress aria-label="Analysis" max=${chosen.length + 1} value=${step + 0.5}></progress>${doing}…
    <button type="button" class="text" @click=${() => analyser.cancel()}>Cancel</button>
  </div>`;
}

function selection(session: Session, edge: ComparedEdge, { comparison }: Picture): TemplateResult {
  const finders = comparison.algorithms
    .filter((algorithm) => isFound(edge.marks[algorithm]))
    .map((id) => {
      const basis = edge.bases?.[id];
      return session.titleOf(id) + (basis ? ` (${BASES[basis].word})` : "");
    });
  // A truth that tests recorded cannot refute an edge.
  const verdicts = session.work.truth?.judged ? { ...VERDICTS, false: "Not seen in the tests; found" } : VERDICTS;
  const verdict = Object.values(edge.marks).flatMap((mark) => (mark && verdicts[mark]) ?? [])[0] ?? "Found";
  const places = placesOf(edge, comparison);
  return html`<code>${arrowOf(edge, comparison)}</code>
    <span>${comparison.patched ? changesOf(session, edge) : `${verdict} by ${finders.join(", ") || "none"}`}</span>
    <span class="hint">${[...new Set(edge.sites.map(({ kind }) => kind))].join(", ")}</span>
    <span class="sites">
      ${places.map((place, index) => placeButton(session, place, place.file === places[index - 1]?.file))}
    </span>`;
}

function changesOf(session: Session, { marks }: ComparedEdge): string {
  const clauses = (["added", "removed", "kept"] as const).flatMap((mark) => {
    const titles = Object.keys(marks).flatMap((id) => (marks[id] === mark ? session.titleOf(id) : []));
    return titles.length > 0 ? `${mark} in ${titles.join(", ")}` : [];
  });
  return clauses.join("; ");
}
