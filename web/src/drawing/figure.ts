// What is on show, as one drawing for a slide or a paper.

import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import { atOnce } from "../base/slices.ts";
import { percent, plural } from "../base/text.ts";
import { isCutShort, successOf } from "../model/engine/report.ts";
import type { Picture } from "../model/graph/explorer.ts";
import { mapOf } from "../model/graph/module-map.ts";
import { BASES, drawBadge } from "./basis.ts";
import { drawChain } from "./chain.ts";
import { inkOf, type Ink } from "./ink.ts";
import type { Size } from "./layout/types.ts";
import { MARKS, precisionOf, wordsFor, type Lens } from "./marks.ts";
import { drawMatrix } from "./matrix.ts";
import { buildScene } from "./scene.ts";
import { drawLinks, drawNodes, shift } from "./shapes.ts";
import { drawCells, stripSize, type Entrant } from "./strips.ts";

const GAP = 16;
const LINE = 22;
const LEGEND_STEP = 128;
const NARROWEST = 400;
/** A figure has no screen to fit, so its graphs keep their natural shape. */
const ROOM = { width: 4000, height: 900 };

interface Panel extends Size {
  /** The algorithms whose titles and scores head it. */
  about: Entrant[];
  content: unknown;
}

/** A panel for each of `drawn`, compared with `among`. */
export function panesFigure(
  picture: Picture,
  entrants: Entrant[],
  drawn: readonly string[],
  among: readonly string[],
): TemplateResult {
  const scene = buildScene(picture, false, ROOM);
  const lenses = drawn.map((id): Lens => ({ own: [id], among }));
  const panels = lenses.map((lens) => ({
    ...scene.layout,
    about: entrants.filter(({ id }) => lens.own.includes(id)),
    content: [drawLinks(scene, lens, entrants, lens.own[0]), drawNodes(scene, lens, entrants)],
  }));
  return figure(picture, panels, legendOf(inkOf(picture, lenses, false), entrants));
}

/** One graph for all algorithms, with strips. */
export function jointFigure(picture: Picture, entrants: Entrant[], lens: Lens): TemplateResult {
  const scene = buildScene(picture, true, ROOM);
  const content = [drawLinks(scene, lens, entrants), drawNodes(scene, lens, entrants)];
  const legend = legendOf(inkOf(picture, [lens], true), entrants);
  return figure(picture, [{ ...scene.layout, about: entrants, content }], legend);
}

export function mapFigure(picture: Picture, about: Entrant[], within: string | undefined): TemplateResult {
  const map = atOnce(
    mapOf(
      picture.subgraph,
      about.map(({ id }) => id),
      within,
    ),
  );
  const { state } = wordsFor(picture.comparison);
  const matrix = drawMatrix(map, within === undefined ? picture.comparison.prefix : `${within}.`, state);
  const key = (looks: string, word: string): Entry => ({
    sign: svg`<g class="matrix"><rect class=${looks} x="12" y="-6" width="12" height="12" /></g>`,
    word,
  });
  const content = svg`<g class="matrix">${matrix.content}</g>`;
  return figure(picture, [{ ...matrix, content, about }], [key("calm", "calls"), key("hot", state)]);
}

/** Each algorithm's answer to the question of reach. */
export function chainsFigure(picture: Picture, entrants: Entrant[]): TemplateResult {
  const panels = entrants.map((entrant) => ({ ...drawChain(picture, entrant.id), about: [entrant] }));
  return figure(picture, panels, []);
}

/** `width` is the sign's, if it is wider than a line's. */
interface Entry {
  sign: SVGTemplateResult;
  word: string;
  width?: number;
}

function legendOf({ lines, bases, disputed }: Ink, entrants: Entrant[]): Entry[] {
  const all = entrants.map(({ id }) => id);
  const strip = disputed && svg`<g class="strip" transform="translate(0 -7)">${drawCells(disputed, entrants, all)}</g>`;
  return [
    ...lines.map((line) => ({
      sign: svg`<g class="link ${line}"><path class="line" d="M0 0H24" /></g>`,
      word: MARKS[line].word,
    })),
    ...bases.map((basis) => ({
      sign: svg`<g class="agreed">${drawBadge(basis, { x: 17, y: 0 })}</g>`,
      word: BASES[basis].word,
    })),
    ...(strip ? [{ sign: strip, word: "who has it: the filled letters", width: stripSize(all.length).width }] : []),
  ];
}

function figure(picture: Picture, panels: Panel[], legend: Entry[]): TemplateResult {
  const most = (of: (panel: Panel) => number): number => Math.max(0, ...panels.map(of));
  const heading = most(({ about }) => about.length) * LINE + GAP;
  const inner = Math.max(NARROWEST, most(({ width }) => width) + 2 * GAP);
  const cell = { width: inner + GAP, height: heading + most(({ height }) => height) + 2 * GAP };
  const columns = Math.ceil(Math.sqrt(panels.length)) || 1;
  const legendWidth = (legend.length + (legend.at(-1)?.width ? 2 : 0)) * LEGEND_STEP;
  const width = Math.ceil(GAP + Math.max(columns * cell.width, legendWidth));
  const bottom = GAP + Math.ceil(panels.length / columns) * cell.height;
  const height = Math.ceil(bottom + (legend.length > 0 ? LINE : 0));

  const title = ({ id, title, letter }: Entrant, index: number, { length }: Entrant[]): SVGTemplateResult => svg`
    <text class="heading" x="12" y=${(index + 1) * LINE}>${length > 1 ? `${letter}: ` : nothing}${title}</text>
    <text class="caption" x=${inner - 12} y=${(index + 1) * LINE} text-anchor="end">${caption(picture, id)}</text>`;
  const panel = ({ about, content, width: own }: Panel, index: number): SVGTemplateResult => svg`
    <g transform=${shift({ x: GAP + (index % columns) * cell.width, y: GAP + Math.floor(index / columns) * cell.height })}>
      <rect class="panel" width=${inner} height=${cell.height - GAP} rx="8" />
      ${about.map(title)}
      <g transform=${shift({ x: (inner - own) / 2, y: heading })}>${content}</g>
    </g>`;
  const entry = ({ sign, word, width: own = 24 }: Entry, index: number): SVGTemplateResult => svg`
    <g transform=${shift({ x: GAP + index * LEGEND_STEP, y: bottom + 4 })}>
      ${sign}<text class="caption" x=${own + 6} y="4">${word}</text>
    </g>`;
  return html`<svg class="graph figure" width=${width} height=${height} viewBox="0 0 ${width} ${height}">
    <rect class="paper" width=${width} height=${height} />
    ${panels.map(panel)}${legend.map(entry)}
  </svg>`;
}

function caption({ report }: Picture, algorithm: string): string {
  const success = successOf(report, algorithm);
  if (!success) return "No result";
  const { score, graph } = success;
  const figures = score
    ? `Precision ${precisionOf(score)} · Recall ${percent(score.recall)}`
    : plural(graph.edges.length, "edge");
  return [
    figures,
    report.truth.state === "stale" && "old truth",
    score?.run?.partial && "partial run",
    isCutShort(success) && "incomplete",
  ]
    .filter(Boolean)
    .join(" · ");
}
