import { html, nothing, render, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import { isCutShort, successOf } from "../model/engine/report.ts";
import type { AlgorithmInfo } from "../generated/wire.ts";
import type { Picture } from "../model/graph/explorer.ts";
import { frameOf } from "./frame.ts";
import { BASES, basesInUse, drawBadge } from "./basis.ts";
import { drawLinks, drawNodes } from "./shapes.ts";
import { legendMarks, MARKS, precisionOf } from "./marks.ts";
import { percent, plural } from "../base/text.ts";

const HEADING = 34;
const GAP = 16;
const LEGEND = 26;
const LEGEND_STEP = 128;
const NARROWEST = 400;
/** Canvases much larger than this fail in some browsers. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "opacity",
  "fill-opacity",
  "stroke-opacity",
];
const TYPE = ["font-family", "font-size", "font-weight", "text-decoration"];

/**
 * The whole picture, with a titled panel for each algorithm, as SVG that needs no stylesheet.
 * It takes its colours from `host`.
 */
export function figure(picture: Picture, algorithms: AlgorithmInfo[], host: HTMLElement): SVGSVGElement {
  const frame = frameOf(picture.layout);
  const cell = { width: Math.max(NARROWEST, frame.width) + GAP, height: HEADING + frame.height + GAP };
  const columns = Math.ceil(Math.sqrt(algorithms.length));
  const marks = legendMarks(picture.comparison);
  const bases = basesInUse(picture.comparison);
  const width = Math.ceil(GAP + Math.max(columns * cell.width, (marks.length + bases.length) * LEGEND_STEP));
  const height = Math.ceil(GAP + Math.ceil(algorithms.length / columns) * cell.height + LEGEND);

  const panel = ({ id, title }: AlgorithmInfo, index: number): SVGTemplateResult => svg`
    <g transform="translate(${GAP + (index % columns) * cell.width} ${GAP + Math.floor(index / columns) * cell.height})">
      <rect class="panel" width=${cell.width - GAP} height=${cell.height - GAP} rx="8" />
      <text class="heading" x="12" y="22">${title}</text>
      <text class="caption" x=${cell.width - GAP - 12} y="22" text-anchor="end">${caption(picture, id)}</text>
      <g transform="translate(${(cell.width - GAP - picture.layout.width) / 2} ${HEADING - frame.y})">
        ${drawLinks(picture, id)}${drawNodes(picture, id)}
      </g>
    </g>`;
  const legend = marks.map(
    (
      mark,
      index,
    ) => svg`<g class="link ${mark}" transform="translate(${GAP + index * LEGEND_STEP} ${height - LEGEND + 6})">
      <path class="line" d="M0 0H24" /><text class="caption" x="30" y="4">${MARKS[mark].word}</text>
    </g>`,
  );
  const badges = bases.map((basis, index) => {
    const [x, y] = [GAP + (marks.length + index) * LEGEND_STEP + 6, height - LEGEND + 6];
    return svg`<g class="agreed">${drawBadge(basis, { x, y })}<text class="caption" x=${x + 12} y=${y + 4}>${BASES[basis].word}</text></g>`;
  });

  return standalone(
    html`<svg class="graph figure" width=${width} height=${height} viewBox="0 0 ${width} ${height}">
      <rect class="paper" width=${width} height=${height} />
      ${algorithms.map(panel)}${legend}${badges}
    </svg>`,
    host,
  );
}

/** Draws an `<svg>` with the styles that it would have in `host`. */
export function standalone(drawing: TemplateResult, host: HTMLElement): SVGSVGElement {
  const stage = host.appendChild(document.createElement("div"));
  stage.hidden = true;
  render(drawing, stage);
  const styled = inlineStyles(stage.firstElementChild as SVGSVGElement);
  render(nothing, stage);
  stage.remove();
  return styled;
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

/** Drawing programs and LaTeX know neither CSS variables nor the page's classes. */
function inlineStyles(drawing: SVGSVGElement): SVGSVGElement {
  for (const target of drawing.querySelectorAll(".reach")) target.remove();
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const shapes = "path, rect, text, tspan";
  const copies = copy.querySelectorAll(shapes);
  drawing.querySelectorAll(shapes).forEach((shape, index) => {
    const style = getComputedStyle(shape);
    for (const name of shape.tagName === "text" ? [...PAINT, ...TYPE] : PAINT)
      copies[index]?.setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}

export function svgBlob(drawing: SVGSVGElement): Blob {
  const markup = new XMLSerializer().serializeToString(drawing).replace(/<!--.*?-->/g, "");
  // A file's name may hold characters that XML cannot, even escaped.
  return new Blob([markup.replace(/[^\t\n\r -\ufffd]/g, "\ufffd")], { type: "image/svg+xml" });
}

export async function pngBlob(drawing: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(drawing));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
