import { html, nothing, type TemplateResult } from "lit";
import { isCutShort, successOf, type Success } from "../../model/engine/report.ts";
import type { AlgorithmInfo } from "../../generated/wire.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { duration, percent, plural } from "../../base/text.ts";
import { icon, iconButton } from "../ui/icons.ts";
import { chainView, reachVerdict } from "./chain.ts";
import { evaluationBar } from "./evaluation-bar.ts";
import "./graph-view.ts";
import { MARKS, marksInUse, precisionOf, swatch } from "../../drawing/marks.ts";

export interface PaneActions {
  /** The algorithm whose pane fills the view, if any. */
  enlarged: string | undefined;
  /** Whether the pane answers the question of reach, in place of its graph. */
  showsChain: boolean;
  configure: Configure;
  enlarge(algorithm: string | undefined): void;
  showDetails(algorithm: string): void;
}

export function pane(
  session: Session,
  { id, title, summary, evaluates }: AlgorithmInfo,
  actions: PaneActions,
): TemplateResult {
  const { picture } = session.explorer;
  const status = session.statusOf(id);
  const success = status === "error" ? undefined : picture && successOf(picture.report, id);
  const notes = success?.graph.notes.length ?? 0;
  const showDetails = (): void => actions.showDetails(id);
  const isEnlarged = actions.enlarged === id;
  return html`<section
    role="group"
    class="pane card"
    data-algorithm=${id}
    data-status=${status}
    aria-label=${title}
    aria-busy=${status === "running"}
    ?hidden=${actions.enlarged !== undefined && !isEnlarged}
  >
    <header>
      <h2>
        <button type="button" class="quiet" title=${summary} @click=${showDetails}>${title}${icon("info")}</button>
      </h2>
      ${notes > 0 ? html`<button type="button" class="text remarks" @click=${showDetails}>${plural(notes, "note")}</button>` : nothing}
      <span class="spacer"></span>
      ${!success || !picture ? nothing : actions.showsChain ? reachVerdict(success) : scores(success, picture)}
      ${iconButton(isEnlarged ? "shrink" : "expand", isEnlarged ? "Show all panes" : `Enlarge ${title}`, () =>
        actions.enlarge(isEnlarged ? undefined : id),
      )}
    </header>
    ${
      success && picture && picture.scene.nodes.length > 0
        ? html`<callscope-graph .session=${session} .algorithm=${id} ?hidden=${actions.showsChain}></callscope-graph>
            ${actions.showsChain ? chainView(session, success, picture, actions.configure) : nothing}`
        : html`<div class="placeholder">${placeholder(session, id)}</div>`
    }
    ${actions.showsChain && success?.graph.finished === false ? html`<footer>${incompleteBadge(showDetails)}</footer>` : nothing}
    ${success && evaluates && !actions.showsChain ? evaluationBar(session, success) : nothing}
    ${success && picture && !actions.showsChain ? footer(success, picture, showDetails) : nothing}
  </section>`;
}

function placeholder(session: Session, id: string): unknown {
  const status = session.statusOf(id);
  if (status === "running") return session.analyser.current === id ? "Analysing…" : "Waiting…";
  if (status === "done")
    return session.work.pinned && session.explorer.view.changesOnly ? "No changes." : "No functions or calls yet.";
  return html`<p role="alert">${session.errorOf(id)}</p>
    <button type="button" @click=${() => session.analyse()}>Try again</button>`;
}

function scores({ score, graph }: Success, { report }: Picture): TemplateResult {
  if (!score)
    return html`<p class="scores">
      <span><b>${graph.edges.length.toLocaleString("en")}</b> ${graph.edges.length === 1 ? "edge" : "edges"}</span>
    </p>`;
  const isStale = report.truth.state === "stale";
  const doubt = isStale ? "?" : "";
  return html`<p class="scores ${isStale ? "stale" : ""}" title=${isStale ? "The truth may be out of date" : nothing}>
    <span>Precision <b>${precisionOf(score)}${doubt}</b></span>
    <span>Recall <b>${percent(score.recall)}${doubt}</b></span>
  </p>`;
}

function footer(success: Success, { comparison }: Picture, showDetails: () => void): TemplateResult {
  const { graph } = success;
  const counts = comparison.counts.get(graph.algorithm);
  const unresolved = graph.unresolved.length;
  // All panes have the same number of agreed edges, so it says nothing here.
  const marks = marksInUse(comparison).filter((mark) => mark !== "agreed" && counts?.has(mark));
  return html`<footer class=${comparison.ran && marks.length > (unresolved > 0 ? 2 : 3) ? "crowded" : ""}>
    ${marks.map(
      (mark) =>
        html`<span class="count ${mark}" title=${MARKS[mark].word}
          >${swatch(mark)}${counts?.get(mark)?.toLocaleString("en")} <span class="word">${MARKS[mark].word}</span></span
        >`,
    )}
    <span class="spacer"></span>
    ${isCutShort(success) ? incompleteBadge(showDetails) : nothing}
    ${unresolved > 0 ? html`<button type="button" class="text remarks" @click=${showDetails}>${unresolved.toLocaleString("en")} unresolved</button>` : nothing}
    ${time(success)}
  </footer>`;
}

function incompleteBadge(showDetails: () => void): TemplateResult {
  return html`<button type="button" class="badge" @click=${showDetails}>${icon("warning")}Incomplete</button>`;
}

function time({ milliseconds, reanalysed }: Success): TemplateResult {
  if (reanalysed === undefined)
    return html`<span class="time" title="Time to analyse, without parsing">${duration(milliseconds)}</span>`;
  return html`<span
    class="time"
    data-reanalysed=${reanalysed}
    title="Incremental: after the last edit, it analysed ${plural(reanalysed, "function")} again"
    >${reanalysed.toLocaleString("en")} updated in ${duration(milliseconds)}</span
  >`;
}
