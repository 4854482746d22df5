// A run's state at one step, as cards that the page or the slide then places.

import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { PanelShape, Recording, StatePanel } from "../../generated/wire.ts";
import { successOf } from "../../model/engine/report.ts";
import { commonPrefix, shortName } from "../../model/graph/names.ts";
import type { Session } from "../../model/session/session.ts";
import "./diagram.ts";
import type { Functions } from "./diagram.ts";
import { extent, replay, type Moment } from "./replay.ts";
import { listing, queue, table } from "./tables.ts";

export interface Shown {
  recording: Recording;
  /** How many of its steps have been taken. */
  count: number;
  moment: Moment;
}

export interface Cards {
  queues: unknown[];
  listings: unknown[];
  /** Tables and graphs. */
  others: unknown[];
  callGraph: unknown;
}

export function cardsOf(session: Session, shown: Shown, isOnSlide: boolean): Cards {
  const { panels } = shown.recording;
  const of = (...shapes: PanelShape[]): unknown[] =>
    panels.flatMap((panel, index) =>
      shapes.includes(panel.shape) ? [keyed(panel.title, card(panel, index, shown, isOnSlide))] : [],
    );
  return {
    queues: of("list"),
    listings: of("code"),
    others: of("graph", "table"),
    callGraph: callGraph(session, shown, isOnSlide),
  };
}

/** The slide has no other room for a panel's hint. */
function emptiness(hint: string, isOnSlide: boolean): TemplateResult {
  return html`<p class="hint empty">${isOnSlide ? hint : ""} It is empty.</p>`;
}

function card({ title, hint, shape, lines }: StatePanel, index: number, shown: Shown, isOnSlide: boolean): unknown {
  const { recording, count, moment } = shown;
  const rows = moment.panels[index] ?? [];
  if (shape === "list")
    return html`<div class="queue" role="group" aria-label=${title} tabindex="0">
      <b title=${hint}>${title}</b>${queue(rows, isOnSlide)}
    </div>`;
  if (shape === "graph")
    return html`<callscope-diagram
      class="state card"
      data-panel=${title}
      .heading=${title}
      .hint=${hint}
      .isOnSlide=${isOnSlide}
      .moment=${moment}
      .content=${guard([hint], () => emptiness(hint, isOnSlide))}
      .extent=${guard([moment], () => extent(recording, index, count))}
      .rows=${rows}
    ></callscope-diagram>`;
  const content = (): TemplateResult => {
    if (shape === "code") return listing(lines, rows, moment.step?.line);
    return rows.length > 0 ? table(rows, moment.step?.group) : emptiness(hint, isOnSlide);
  };
  return html`<callscope-panel
    class="state card as-${shape}"
    data-panel=${title}
    .heading=${title}
    .hint=${hint}
    .moment=${moment}
    .content=${guard([moment], content)}
  ></callscope-panel>`;
}

function callGraph(session: Session, { recording, moment }: Shown, isOnSlide: boolean): TemplateResult {
  const comparison = session.explorer.picture?.comparison;
  const graph = successOf(session.analyser.report, recording.algorithm)?.graph;
  const functions = (): Functions => {
    const nodes = graph?.nodes ?? [];
    const [prefix, kinds] = [commonPrefix(nodes), new Map(nodes.map(({ name, kind }) => [name, kind]))];
    const edges = comparison?.scored ? comparison.edges : [];
    const marks = new Map(edges.map(({ key, marks }) => [key, marks[recording.algorithm]]));
    return {
      labelOf: (name) => shortName(name, prefix),
      kindOf: (name) => kinds.get(name) ?? "function",
      markOf: (caller, callee) => marks.get(`${caller}->${callee}`),
    };
  };
  return html`<callscope-diagram
    class="state card"
    data-panel="Call graph"
    heading="Call graph"
    hint="The edges so far."
    .isOnSlide=${isOnSlide}
    .moment=${moment}
    .content=${guard([], () => html`<p class="hint empty">No edge yet.</p>`)}
    .extent=${guard([recording], () => replay(recording, recording.steps.length).calls)}
    .rows=${moment.calls}
    .functions=${guard([recording, graph, comparison], functions)}
  ></callscope-diagram>`;
}
