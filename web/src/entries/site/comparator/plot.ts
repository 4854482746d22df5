import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { Benchmark } from "../../../generated/wire.ts";
import { drawMarker, isBaseline, isIncomplete, points, ratiosOf, titleOfColumn, type Series } from "./columns.ts";
import { placeLabels, type Point } from "./labels.ts";

/** As wide as a phone shows it, so that its text is never shrunk. */
const [WIDTH, HEIGHT] = [344, 334];
const AREA = { x: 48, y: 36, width: 277, height: 256 };
const LETTER_WIDTH = 7.8;

interface Axis {
  /** In percent. Each axis ends at 100. */
  from: number;
  ticks: number[];
}

/** Starts at a round number below the lowest value, since scores crowd towards 100. */
function axisFor(values: number[]): Axis {
  const span = 100 - Math.min(91, ...values) + 1;
  const step = span > 60 ? 20 : span > 30 ? 10 : span > 10 ? 5 : 2;
  const steps = Math.min(100 / step, Math.ceil(span / step));
  return { from: 100 - steps * step, ticks: Array.from({ length: steps + 1 }, (_, index) => 100 - index * step) };
}

/** Precision against recall, over curves of equal F1. An arrow leads from a published profile to the full one. */
export function plot(benchmark: Benchmark, all: Series[]): TemplateResult {
  const scored = all.flatMap(({ columns }) =>
    columns.flatMap((column) => {
      const { precision, recall } = ratiosOf(column.run.totals, benchmark);
      return precision === null || recall === null ? [] : { column, precision, recall };
    }),
  );
  const [across, up] = [
    axisFor(scored.map(({ recall }) => 100 * recall)),
    axisFor(scored.map(({ precision }) => 100 * precision)),
  ];
  const at = (recall: number, precision: number): Point => ({
    x: AREA.x + (AREA.width * (recall - across.from)) / (100 - across.from),
    y: AREA.y + (AREA.height * (100 - precision)) / (100 - up.from),
  });
  const dots = scored.map(({ column, precision, recall }) => ({
    column,
    text: `${titleOfColumn(column)}: precision ${points(precision)}%, recall ${points(recall)}%`,
    ...at(100 * recall, 100 * precision),
  }));
  const lines = all.flatMap((series) => {
    const [from, to] = dots.filter(({ column }) => column.series === series);
    return from && to ? { series, from, to } : [];
  });
  const named = dots.filter(({ column }, index) => dots[index + 1]?.column.series !== column.series);
  const labels = placeLabels(
    named.map(({ x, y, column }) => ({ x, y, width: labelOf(column.series).length * LETTER_WIDTH + 2, height: 15 })),
    { markers: dots, lines: lines.map(({ from, to }) => [from, to]), bounds: AREA },
  );
  const mean = benchmark.mean === "pooled" ? "pooled" : "mean per project";
  const bottom = AREA.y + AREA.height;

  return html`<svg
    class="chart plot"
    width=${WIDTH}
    height=${HEIGHT}
    viewBox="0 0 ${WIDTH} ${HEIGHT}"
    role="img"
    aria-label="Precision against recall. ${dots.map(({ text }) => text).join(". ")}"
  >
    <rect class="paper" width=${WIDTH} height=${HEIGHT} />
    ${across.ticks.map((tick) => {
      const { x } = at(tick, 100);
      return svg`<path class="grid" d="M${x} ${AREA.y}V${bottom}" /><text class="tick" x=${x} y=${bottom + 17} text-anchor="middle">${tick}</text>`;
    })}
    ${up.ticks.map((tick) => {
      const { y } = at(100, tick);
      return svg`<path class="grid" d="M${AREA.x} ${y}h${AREA.width}" /><text class="tick" x=${AREA.x - 8} y=${y + 4} text-anchor="end">${tick}</text>`;
    })}
    ${drawContours(across, up, at)}
    <path class="axis" d="M${AREA.x} ${AREA.y}V${bottom}h${AREA.width}" />
    <text class="axis-title" x=${AREA.x + AREA.width / 2} y=${HEIGHT - 6} text-anchor="middle">
      Recall (%, ${mean})
    </text>
    <text class="axis-title" transform="translate(13 ${AREA.y + AREA.height / 2}) rotate(-90)" text-anchor="middle">
      ${`Precision (%, ${benchmark.lowerBound ? "lower bound" : mean})`}
    </text>
    ${lines.map(({ series, from, to }) => drawArrow(series, from, to))}
    ${labels.map(({ x, y, width, height, isFar }, index) => {
      const dot = named[index];
      if (!dot) return nothing;
      const { series } = dot.column;
      const end = [Math.min(Math.max(dot.x, x), x + width), Math.min(Math.max(dot.y, y), y + height)];
      return svg`${isFar ? svg`<path class="leader" d="M${dot.x} ${dot.y}L${end.join(" ")}" />` : nothing}
        <text class="name series-${series.style}" x=${x + width / 2} y=${y + 12} text-anchor="middle">${labelOf(series)}</text>`;
    })}
    ${dots.map(
      ({ column, text, x, y }) =>
        svg`<g transform="translate(${x} ${y})"><title>${text}</title>${drawMarker(column.series, isBaseline(column))}</g>`,
    )}
    ${lines.length > 0 ? drawKey() : nothing}
  </svg>`;
}

function labelOf({ title, columns }: Series): string {
  return columns.some(isIncomplete) ? `${title} (incomplete)` : title;
}

function drawKey(): SVGTemplateResult {
  return svg`<g class="profile-key" transform="translate(${AREA.x + 5} 9)">
    <path class="marker hollow" d="M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" /><text class="tick" x="9" y="4">published profile</text>
    <path class="marker" d="M118 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" /><text class="tick" x="131" y="4">full profile</text>
  </g>`;
}

function drawArrow({ style }: Series, from: Point, to: Point): unknown {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  if (length < 22) return nothing;
  return svg`<path class="arrow series-${style}" transform="translate(${from.x} ${from.y}) rotate(${degrees})"
    d="M8 0H${length - 9}m-5 -3.5l5 3.5l-5 3.5" />`;
}

function drawContours(across: Axis, up: Axis, at: (recall: number, precision: number) => Point): SVGTemplateResult[] {
  const step = Math.min(across.from, up.from) < 30 ? 20 : Math.min(across.from, up.from) < 70 ? 10 : 5;
  const scores = Array.from({ length: 100 / step - 1 }, (_, index) => 100 - (index + 1) * step);
  return scores.flatMap((f1) => {
    // F1 is symmetric, so this also gives the recall at a precision.
    const other = (one: number): number => (2 * one > f1 ? (f1 * one) / (2 * one - f1) : Infinity);
    const [first, last] = [Math.max(across.from, other(100)), Math.min(100, other(up.from))];
    if (first >= last) return [];
    const curve = Array.from({ length: 41 }, (_, index) => first + (last - first) * (index / 40) ** 2).map((recall) =>
      at(recall, other(recall)),
    );
    // Its label stands outside the frame, where it can cover nothing. One that leaves by neither edge gets no curve.
    const [start, end] = [at(first, 100), at(100, other(last))];
    const label =
      first > across.from
        ? `translate(${start.x} ${start.y - 5})`
        : last === 100 && `translate(${end.x + 5} ${end.y}) rotate(90)`;
    if (!label) return [];
    return svg`<path class="contour" d="M${curve.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}" />
      <text class="contour-label" transform=${label} text-anchor="middle">F1 = ${f1}</text>`;
  });
}
