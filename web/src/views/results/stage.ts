// What lies under the score cards: one graph, two, a map or a focus, with a bar that says what it is.

import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../base/text.ts";
import { wordsFor } from "../../drawing/marks.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { parentsOf } from "../../model/graph/names.ts";
import { isDisagreement } from "../../model/graph/verdicts.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { nodeActions } from "../scope/summary.ts";
import { checkbox } from "../ui/controls.ts";
import { icon, iconButton, type Icon } from "../ui/icons.ts";
import type { Arrangement } from "./arrangement.ts";
import type { Board } from "./board.ts";
import { placeholder } from "./card.ts";
import { lensOf, shownIn } from "./entrants.ts";
import "./focus-view.ts";
import "./graph-view.ts";
import { withinOf } from "./map-view.ts";

export interface StageContext {
  session: Session;
  board: Board;
  configure: Configure;
  isEnlarged: boolean;
  enlarge: (isEnlarged: boolean) => void;
}

export function stage(context: StageContext, arrangement: Arrangement): TemplateResult {
  const { session, isEnlarged, enlarge } = context;
  const { picture } = session.explorer;
  const isEmpty = !picture?.subgraph.nodes.length;
  const first = picture?.comparison.algorithms[0];
  const empty = first === undefined ? html`<div class="placeholder"></div>` : placeholder(session, first);
  return html`<section class="stage card" data-arrangement=${arrangement.kind} aria-label="Graph">
    <header>
      <div class="tools">
        ${travel(session)} ${picture && !isEmpty ? heading(context, picture, arrangement) : nothing}
      </div>
      ${isEnlarged ? iconButton("shrink", "Shrink", () => enlarge(false)) : iconButton("expand", "Enlarge", () => enlarge(true))}
    </header>
    ${picture && !isEmpty ? body(context, picture, arrangement) : empty}
  </section>`;
}

function body({ session, board }: StageContext, picture: Picture, arrangement: Arrangement): TemplateResult {
  const lens = lensOf(session, picture);
  switch (arrangement.kind) {
    case "focus":
      return html`<callscope-focus .session=${session}></callscope-focus>`;
    case "map":
      return html`<callscope-map .session=${session}></callscope-map>`;
    case "pair":
      return html`<div class="pair ${arrangement.columns > 1 ? "beside" : ""}">
        ${lens.own.map(
          (id) =>
            html`<div>
              <h3>${session.titleOf(id)}</h3>
              <callscope-graph .session=${session} .board=${board} .lens=${{ ...lens, own: [id] }}></callscope-graph>
            </div>`,
        )}
      </div>`;
    default:
      return html`<callscope-graph .session=${session} .board=${board} .lens=${lens}></callscope-graph>`;
  }
}

function travel(session: Session): unknown {
  const { trail } = session;
  if (!trail.peek(-1) && !trail.peek(1)) return nothing;
  const button = (steps: number, label: string, name: Icon): TemplateResult =>
    html`<button
      type="button"
      class="quiet square"
      aria-label=${label}
      title=${label}
      aria-disabled=${!trail.peek(steps)}
      @click=${() => session.travel(steps)}
    >
      ${icon(name)}
    </button>`;
  return html`<span class="travel">${button(-1, "Back", "back")}${button(1, "Forward", "forward")}</span>`;
}

function heading(context: StageContext, picture: Picture, { kind }: Arrangement): unknown[] {
  const { session } = context;
  const shown = shownIn(session, picture);
  const whose = html`<span class="whose"
    ><b>${shown.map((id) => session.titleOf(id)).join(" and ")}</b>
    ${textButton("Show all", () => session.look({ shown: undefined }))}</span
  >`;
  return [
    shown.length > 0 ? whose : nothing,
    kind === "map" ? crumbs(session, picture) : nothing,
    kind === "together" || kind === "pair" ? disagreements(session, picture) : nothing,
    focusTools(session, picture, context.configure),
  ];
}

/** Also for the bar above panes and the table. */
export function focusTools(session: Session, { subgraph: { focus } }: Picture, configure: Configure): unknown {
  if (focus === undefined) return nothing;
  return html`${textButton("Show everything", () => session.focus(undefined))}
  ${checkbox("Whole chains", session.view.wholeChains ?? false, (wholeChains) => session.look({ wholeChains }))}
  ${nodeActions(session, focus, configure)}`;
}

/** The way from the whole project to the part on the map. */
function crumbs(session: Session, picture: Picture): TemplateResult {
  const { comparison, subgraph } = picture;
  const within = withinOf(session.view.within, picture);
  const steps = within === undefined ? [] : [...parentsOf(within), within];
  const crumb = (label: string, name: string | undefined): unknown =>
    name === within ? html`<b>${label}</b>` : textButton(label, () => session.enter(name));
  return html`<nav class="crumbs" aria-label="Part on the map">
      ${crumb(comparison.prefix.slice(0, -1) || "Project", undefined)}
      ${steps
        .filter((name) => name.length >= comparison.prefix.length)
        .map((name) => html`${icon("next")}${crumb(name.slice(name.lastIndexOf(".") + 1), name)}`)}
    </nav>
    ${within === undefined ? html`<span class="hint">${plural(subgraph.nodes.length, "name")} and ${plural(subgraph.edges.length, "edge")}</span>` : nothing}`;
}

/** Goes from one to the next, in the order of the code. */
function disagreements(session: Session, picture: Picture): TemplateResult {
  const { own } = lensOf(session, picture);
  const { edges } = picture.subgraph;
  const { noun } = wordsFor(picture.comparison);
  const found = edges
    .filter((edge) => isDisagreement(edge, own))
    .sort(
      ({ sites: [a] }, { sites: [b] }) =>
        (a?.file ?? "").localeCompare(b?.file ?? "") || (a?.line ?? 0) - (b?.line ?? 0),
    );
  if (found.length === 0) return html`<span class="hint">No ${noun} on ${plural(edges.length, "edge")}</span>`;
  const at = found.findIndex(({ key }) => key === session.attention.state.selected[0]);
  const go = (index: number) => () => {
    const edge = found.at(index % found.length);
    session.select(edge ? [edge] : [], own.length === 1 ? own[0] : undefined);
  };
  return html`<span class="stepper">
    ${iconButton("previous", `Previous ${noun}`, go(Math.max(0, at) - 1))}
    ${iconButton("next", `Next ${noun}`, go(at + 1))}
    <span>${at < 0 ? "" : `${at + 1} of `}${plural(found.length, noun)}</span>
  </span>`;
}

function textButton(label: string, click: () => void): TemplateResult {
  return html`<button type="button" class="text" @click=${click}>${label}</button>`;
}
