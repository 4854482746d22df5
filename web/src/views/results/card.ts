// One algorithm's element: a pane, which holds its graph or its chain, or a card with only its scores.

import { html, nothing, type TemplateResult } from "lit";
import { duration, percent, plural } from "../../base/text.ts";
import { countedMarks, MARKS, precisionOf, swatch } from "../../drawing/marks.ts";
import { entrantsOf } from "../../drawing/strips.ts";
import type { AlgorithmInfo } from "../../generated/wire.ts";
import { isCutShort, successOf, type Success } from "../../model/engine/report.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { icon, iconButton } from "../ui/icons.ts";
import type { Board } from "./board.ts";
import { chainView, reachVerdict } from "./chain.ts";
import type { EdgeHooks } from "./edge-hooks.ts";
import { shownIn } from "./entrants.ts";
import { evaluationBar } from "./evaluation-bar.ts";
import "./graph-view.ts";

export interface CardContext {
  session: Session;
  hooks: EdgeHooks;
  configure: Configure;
  showDetails: (algorithm: string) => void;
}

interface State {
  picture?: Picture;
  success?: Success;
  showDetails: () => void;
}

/** With its graph on the board. */
export function graphPane(context: CardContext, algorithm: AlgorithmInfo, board: Board): TemplateResult {
  const { session } = context;
  const { id, title } = algorithm;
  return element(context, algorithm, "pane", false, (state) => {
    const { picture, success } = state;
    const lens = { own: [id], among: picture?.comparison.algorithms ?? [] };
    return html`<header>
        ${paneTitle(algorithm, state)}${twinOf(session, id, picture)}<span class="spacer"></span>${scores(state)}
        ${iconButton("expand", `Enlarge ${title}`, () => session.look({ shown: [id] }))}
      </header>
      ${
        success && picture?.subgraph.nodes.length
          ? html`<callscope-graph .session=${session} .board=${board} .lens=${lens} .hooked=${id}></callscope-graph>`
          : placeholder(session, id)
      }
      ${footer(session, algorithm, state)}`;
  });
}

/** With its answer to the question of reach. */
export function chainPane(context: CardContext, algorithm: AlgorithmInfo): TemplateResult {
  const { session, configure } = context;
  return element(context, algorithm, "pane", true, (state) => {
    const { picture, success } = state;
    return html`<header>
        ${paneTitle(algorithm, state)}<span class="spacer"></span>${success ? reachVerdict(success) : nothing}
      </header>
      ${success && picture ? chainView(session, success, picture, configure) : placeholder(session, algorithm.id)}
      ${success?.graph.finished === false ? html`<footer>${incompleteBadge(state)}</footer>` : nothing}`;
  });
}

/** A click shows its verdicts alone, or all again. */
export function scoreCard(context: CardContext, algorithm: AlgorithmInfo): TemplateResult {
  const { session } = context;
  const { id, title } = algorithm;
  return element(context, algorithm, "score-card", true, (state) => {
    const { picture, success, showDetails } = state;
    const shown = shownIn(session, picture);
    const isShown = shown.includes(id);
    const toggle = (): void => session.look({ shown: isShown ? shown.filter((other) => other !== id) : [id] });
    const [first] = (session.view.shown ?? []).filter((other) => shown.includes(other));
    const letter = entrantsOf(session.lettered).find((entrant) => entrant.id === id)?.letter;
    return html`<header>
        <h2>
          <button type="button" class="quiet" aria-pressed=${isShown} title="Show ${title}’s verdicts" @click=${toggle}>
            <span class="letter" aria-hidden="true">${letter}</span><span class="name">${title}</span>
          </button>
        </h2>
        ${
          first === undefined || isShown || !success
            ? iconButton("info", `About ${title}`, showDetails)
            : iconButton("beside", `Put ${title} beside ${session.titleOf(first)}`, () =>
                session.look({ shown: [first, id] }),
              )
        }
      </header>
      ${success ? scores(state) : placeholder(session, id)}
      ${footer(session, algorithm, state, twinOf(session, id, picture))}`;
  });
}

/** What scripts rely on. It is done only once it has all of its edges. */
function element(
  { session, hooks, showDetails }: CardContext,
  { id, title }: AlgorithmInfo,
  kind: string,
  listsEdges: boolean,
  content: (state: State) => unknown,
): TemplateResult {
  const { picture } = session.explorer;
  const own = session.statusOf(id);
  const success = own === "error" ? undefined : picture && successOf(picture.report, id);
  const list = listsEdges && success && picture ? hooks.of(id, picture) : undefined;
  const status = list?.isWhole === false ? "running" : own;
  return html`<section
    role="group"
    class="${kind} card"
    data-algorithm=${id}
    data-status=${status}
    aria-label=${title}
    aria-busy=${status === "running"}
  >
    ${content({ picture, success, showDetails: () => showDetails(id) })}${list?.element}
  </section>`;
}

function paneTitle({ title, summary }: AlgorithmInfo, { showDetails }: State): TemplateResult {
  return html`<h2>
    <button type="button" class="quiet" title=${summary} @click=${showDetails}>${title}${icon("info")}</button>
  </h2>`;
}

/** Names the first algorithm that gave the same graph, unless this is the first. */
function twinOf(session: Session, id: string, picture: Picture | undefined): TemplateResult | undefined {
  const { algorithms = [], twins } = picture?.comparison ?? {};
  const first = algorithms.find((other) => other === id || twins?.get(id)?.includes(other));
  if (first === undefined || first === id) return undefined;
  return html`<span class="twin" title="The same graph as ${session.titleOf(first)}"
    >= ${session.titleOf(first)}</span
  >`;
}

export function placeholder(session: Session, id: string): TemplateResult {
  const { work, view, analyser } = session;
  const content = {
    running: analyser.progress.running.has(id) ? "Analysing…" : "Waiting…",
    done: work.pinned && view.changesOnly ? "No changes." : "No functions or calls yet.",
    error: html`<p role="alert">${session.errorOf(id)}</p>
      <button type="button" @click=${() => session.analyse()}>Try again</button>`,
  };
  return html`<div class="placeholder">${content[session.statusOf(id)]}</div>`;
}

function scores({ success, picture }: State): unknown {
  if (!success) return nothing;
  const { score, graph } = success;
  if (!score)
    return html`<p class="scores">
      <span><b>${graph.edges.length.toLocaleString("en")}</b> ${graph.edges.length === 1 ? "edge" : "edges"}</span>
    </p>`;
  const isStale = picture?.report.truth.state === "stale";
  const doubt = isStale ? "?" : "";
  return html`<p class="scores ${isStale ? "stale" : ""}" title=${isStale ? "The truth may be out of date" : nothing}>
    <span class="score"><span class="measure">Precision</span> <b>${precisionOf(score)}${doubt}</b></span>
    <span class="score"><span class="measure">Recall</span> <b>${percent(score.recall)}${doubt}</b></span>
  </p>`;
}

/** A twin's counts are those of the algorithm that it names. */
function footer(session: Session, { id, evaluates }: AlgorithmInfo, state: State, twin?: TemplateResult): unknown {
  const { success, picture, showDetails } = state;
  if (!success || !picture) return nothing;
  const { unresolved, notes, entryPoints } = success.graph;
  const counts = picture.comparison.counts.get(id);
  const marks = countedMarks(picture.comparison).filter((mark) => counts?.has(mark));
  const remark = (text: string): TemplateResult =>
    html`<button type="button" class="text remarks" @click=${showDetails}>${text}</button>`;
  return html`<footer>
    <p class="counts">
      ${
        twin ??
        marks.map(
          (mark) =>
            html`<span class="count ${mark}" title="${MARKS[mark].word}: ${MARKS[mark].meaning}"
              >${swatch(mark)}${counts?.get(mark)?.toLocaleString("en")}
              <span class="word">${MARKS[mark].word}</span></span
            >`,
        )
      }
    </p>
    <div class="run">
      ${isCutShort(success) ? incompleteBadge(state) : nothing}
      ${entryPoints.length > 0 ? remark(plural(entryPoints.length, "entry point")) : nothing}
      ${unresolved.length > 0 ? remark(`${unresolved.length.toLocaleString("en")} unresolved`) : nothing}
      ${notes.length > 0 ? remark(plural(notes.length, "note")) : nothing}
      ${success.graph.tool ? nothing : time(success)} ${evaluates ? evaluationBar(session, success) : nothing}
    </div>
  </footer>`;
}

function incompleteBadge({ showDetails }: State): TemplateResult {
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
