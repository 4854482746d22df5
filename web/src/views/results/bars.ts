import { html, nothing, type TemplateResult } from "lit";
import { inRunningOrder } from "../../model/engine/analyser.ts";
import { isFound, placesOf, type ComparedEdge, type Mark } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { shortName } from "../../model/graph/names.ts";
import { nodeActions, scopeSummary } from "../scope/summary.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure, Mode } from "../../model/work/work.ts";
import { plural } from "../../base/text.ts";
import { checkbox } from "../ui/controls.ts";
import { badge, BASES, basesInUse } from "../../drawing/basis.ts";
import { placeButton } from "./details.ts";
import { legendMarks, LOWER_BOUND, MARKS, swatch } from "../../drawing/marks.ts";

const PLACES_LISTED = 3;
/** More edges than this, in every pane at once, would freeze the tab. Groups still open one by one. */
const MOST_EXPANDED = 6000;

const REACH_LEGEND = html`<span class="hint"
  >A dotted step runs an import or a class body. A dashed box is in a library.</span
>`;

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
export function scopeBar(session: Session, { scene, comparison }: Picture, mode: Mode, configure: Configure): unknown {
  const { explorer } = session;
  const { opened, wholeChains } = explorer.view;
  const groups = scene.nodes.filter(({ group }) => group).length;
  const hidden = comparison.edges.length - scene.edges.length;
  const button = (label: string, click: () => void): TemplateResult =>
    html`<button type="button" class="text" @click=${click}>${label}</button>`;
  const hasEdges = mode === "graphs" || mode === "table";
  const parts = scopeSummary(session, configure);
  if (scene.focus !== undefined && hasEdges) {
    parts.push(
      html`<span>Callers and callees of <code>${scene.focus}</code></span>`,
      checkbox("Whole chains", wholeChains, (on) => session.look({ wholeChains: on })),
      nodeActions(session, scene.focus, configure),
      button("Show everything", () => session.focus(undefined)),
    );
  }
  if (scene.collapsible && mode === "graphs") {
    const names = scene.nodes.reduce((sum, { members }) => sum + members.length, 0);
    const size = `${plural(names, "name")} and ${plural(scene.edges.length, "edge")}`;
    parts.push(
      html`<span
        >${groups > 0 ? `${size}, collapsed into ${plural(groups, "group")}. Click one to open it.` : size}</span
      >`,
    );
    if (opened !== "all" && scene.edges.length <= MOST_EXPANDED)
      parts.push(button("Expand all", () => explorer.adjust({ opened: "all" })));
    if (opened.length > 0) parts.push(button("Collapse", () => explorer.adjust({ opened: [] })));
  }
  const { basis = "name" } = session.settings;
  if (basis !== "name")
    parts.push(
      html`<span
        >Edges ${basis === "flow" ? "by annotation or " : ""}by name are left out, and not scored. See Settings.</span
      >`,
    );
  if (hidden > 0 && hasEdges) parts.push(html`<span class="hint">${plural(hidden, "edge")} hidden</span>`);
  return parts.length > 0 ? html`<div class="scope-bar">${parts}</div>` : nothing;
}

/** Progress on long work; otherwise the selected edge; otherwise the legend. */
export function statusBar(session: Session, mode: Mode): TemplateResult {
  const { picture } = session.explorer;
  const { selected } = session.attention.state;
  const edges = picture && selected.length > 0 ? session.attention.pick(picture.comparison).edges : [];
  return html`<div class="status-bar" ?hidden=${mode === "steps" && session.analyser.pending.size === 0}>
    <div class="status" aria-live="polite">
      ${mode === "reach" ? REACH_LEGEND : !picture || mode === "steps" ? nothing : edges.length > 0 ? selection(session, edges, picture) : legend(picture)}
    </div>
    ${session.analyser.pending.size > 0 ? progress(session) : nothing}
  </div>`;
}

function progress(session: Session): TemplateResult {
  const { analyser, chosen } = session;
  const step = inRunningOrder(chosen.map(({ id }) => id)).findIndex((id) => id === analyser.current) + 1;
  const doing = analyser.current
    ? `Running ${session.titleOf(analyser.current)}`
    : `Parsing ${plural(session.work.files.length, "file")}`;
  return html`<div class="progress">
    <progress aria-label="Analysis" max=${chosen.length + 1} value=${step + 0.5}></progress>${doing}…
    <button type="button" class="text" @click=${() => analyser.cancel()}>Cancel</button>
  </div>`;
}

function legend({ comparison, report }: Picture): unknown[] {
  const entries = legendMarks(comparison).map(
    (mark) =>
      html`<span class="count ${mark}"
        >${swatch(mark)}<b>${MARKS[mark].word}</b><span class="hint">${MARKS[mark].meaning}</span></span
      >`,
  );
  const bases = basesInUse(comparison).map(
    (basis) =>
      html`<span class="count agreed"
        >${badge(basis)}<b>${BASES[basis].word}</b><span class="hint">${BASES[basis].meaning}</span></span
      >`,
  );
  const partial = report.trace?.partial ? html`<b class="problem">Partial run.</b> ` : nothing;
  return [entries, bases, comparison.ran ? html`<span>${partial}${LOWER_BOUND}</span>` : nothing];
}

function selection(session: Session, edges: ComparedEdge[], { comparison, scene }: Picture): TemplateResult {
  const [edge] = edges;
  if (!edge || edges.length > 1)
    return html`<span>${plural(edges.length, "edge")}. Open a group or the Table view to see each.</span>`;
  const finders = comparison.algorithms
    .filter((algorithm) => isFound(edge.marks[algorithm]))
    .map((id) => {
      const basis = edge.bases?.[id];
      return session.titleOf(id) + (basis ? ` (${BASES[basis].word})` : "");
    });
  const verdict = Object.values(edge.marks).flatMap((mark) => (mark && VERDICTS[mark]) ?? [])[0] ?? "Found";
  const places = placesOf(edge, comparison);
  return html`<code>${shortName(edge.caller, scene.prefix)} → ${shortName(edge.callee, scene.prefix)}</code>
    <span>${comparison.patched ? changesOf(session, edge) : `${verdict} by ${finders.join(", ") || "none"}`}</span>
    <span class="hint">${[...new Set(edge.sites.map(({ kind }) => kind))].join(", ")}</span>
    ${places.slice(0, PLACES_LISTED).map((place) => placeButton(session, place))}
    ${places.length > PLACES_LISTED ? html`<span class="hint">and ${places.length - PLACES_LISTED} more</span>` : nothing}`;
}

function changesOf(session: Session, { marks }: ComparedEdge): string {
  const clauses = (["added", "removed", "kept"] as const).flatMap((mark) => {
    const titles = Object.keys(marks).flatMap((id) => (marks[id] === mark ? session.titleOf(id) : []));
    return titles.length > 0 ? `${mark} in ${titles.join(", ")}` : [];
  });
  return clauses.join("; ");
}
