import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { Benchmark } from "../../../generated/wire.ts";
import { captionLines } from "./caption.ts";
import { colourOf, drawMarker, isBaseline, isIncomplete, ratiosOf, titleOfColumn, type Series } from "./columns.ts";
import { placeLabels, type Point } from "./labels.ts";

/** As wide as a phone shows it, so that its text is never shrunk. */
const [WIDTH, HEIGHT] = [344, 334];
const AREA = { x: 48, y: 36, width: 277, height: 256 };
const LINE = 16;
const CONTOUR_LABEL_WIDTH = 46;

interface Axis {
  from: number;
  to: number;
  ticks: number[];
}

/** In percent, up to 100. It starts at a round number below the lowest value, since scores crowd towards 100. */
function axisFor(values: number[]): Axis {
  const span = 100 - Math.min(91, ...values) + 1;
  const step = span > 60 ? 20 : span > 30 ? 10 : span > 10 ? 5 : 2;
  const steps = Math.min(100 / step, Math.ceil(span / step));
  return {
    from: 100 - steps * step,
    to: 100,
    ticks: Array.from({ length: steps + 1 }, (_, index) => 100 - index * step),
  };
}

/** Whole powers of ten, in milliseconds. Its numbers are the exponents. */
function timeAxisFor(exponents: number[]): Axis {
  const from = Math.floor(Math.min(...exponents, 3));
  const to = Math.max(from + 1, Math.ceil(Math.max(...exponents, 0)));
  return { from, to, ticks: Array.from({ length: to - from + 1 }, (_, index) => from + index) };
}

function timeTick(exponent: number): string {
  return exponent < 3 ? `${10 ** exponent} ms` : `${10 ** (exponent - 3)} s`;
}

/**
 * Precision against time, or else against recall, over curves of equal F1. An arrow leads from a published profile to
 * the full one.
 */
export function plot(benchmark: Benchmark, all: Series[], against?: "time", hasCaption = false): TemplateResult {
  const scored = all.flatMap(({ columns }) =>
    columns.flatMap((column) => {
      const [{ precision, recall }, { milliseconds }] = [ratiosOf(column.run.totals, benchmark), column.run.totals];
      const other = against ? milliseconds && Math.log10(Math.max(milliseconds, 1)) : recall && 100 * recall;
      return precision === null || other === null ? [] : { column, precision, other };
    }),
  );
  const [across, up] = [
    (against ? timeAxisFor : axisFor)(scored.map(({ other }) => other)),
    axisFor(scored.map(({ precision }) => 100 * precision)),
  ];
  const at = (other: number, precision: number): Point => ({
    x: AREA.x + (AREA.width * (other - across.from)) / (across.to - across.from),
    y: AREA.y + (AREA.height * (100 - precision)) / (100 - up.from),
  });
  const dots = scored.map(({ column, precision, other }) => {
    const { written } = column.run.totals;
    const second = against ? written.time : `recall ${written.recall}%`;
    return {
      column,
      text: `${titleOfColumn(column)}: precision ${written.precision}%, ${second}`,
      ...at(other, 100 * precision),
    };
  });
  const lines = all.flatMap((series) => {
    const [from, to] = dots.filter(({ column }) => column.series === series);
    return from && to ? { series, from, to } : [];
  });
  const named = dots.filter(({ column }, index) => dots[index + 1]?.column.series !== column.series);
  const labels = placeLabels(
    named.map(({ x, y, column }) => ({ x, y, width: widthOf(labelOf(column.series)), height: 15 })),
    { markers: dots, lines: lines.map(({ from, to }) => [from, to]), bounds: AREA },
  );
  const mean = benchmark.mean === "pooled" ? "pooled" : "mean per project";
  const bottom = AREA.y + AREA.height;
  const keyed = named.filter((_, index) => !labels[index]).map(({ column }) => column.series);
  const caption = hasCaption
    ? captionLines(
        benchmark,
        all.flatMap(({ columns }) => columns),
        WIDTH - 16,
      )
    : [];
  const height = HEIGHT + LINE * (keyed.length + caption.length) + (hasCaption ? LINE : 0);

  return html`<svg
    class="chart plot"
    width=${WIDTH}
    height=${height}
    viewBox="0 0 ${WIDTH} ${height}"
    role="img"
    aria-label="Precision against ${against ?? "recall"}. ${dots.map(({ text }) => text).join(". ")}"
  >
    <rect class="paper" width=${WIDTH} height=${height} />
    ${across.ticks.map((tick) => {
      const { x } = at(tick, 100);
      return svg`<path class="grid" d="M${x} ${AREA.y}V${bottom}" /><text class="tick" x=${x} y=${bottom + 17} text-anchor="middle">${against ? timeTick(tick) : tick}</text>`;
    })}
    ${up.ticks.map((tick) => {
      const { y } = at(100, tick);
      return svg`<path class="grid" d="M${AREA.x} ${y}h${AREA.width}" /><text class="tick" x=${AREA.x - 8} y=${y + 4} text-anchor="end">${tick}</text>`;
    })}
    ${against ? nothing : drawContours(across, up, at)}
    <path class="axis" d="M${AREA.x} ${AREA.y}V${bottom}h${AREA.width}" />
    <text class="axis-title" x=${AREA.x + AREA.width / 2} y=${HEIGHT - 6} text-anchor="middle">
      ${against ? "Time for the whole suite (log scale)" : `Recall (%, ${mean})`}
    </text>
    <text class="axis-title" transform="translate(13 ${AREA.y + AREA.height / 2}) rotate(-90)" text-anchor="middle">
      ${`Precision (%, ${benchmark.lowerBound ? "lower bound" : mean})`}
    </text>
    ${lines.map(({ series, from, to }) => drawArrow(series, from, to))}
    ${labels.map((label, index) => {
      const dot = named[index];
      if (!dot || !label) return nothing;
      const { x, y, width, height, isFar } = label;
      const { series } = dot.column;
      const end = [Math.min(Math.max(dot.x, x), x + width), Math.min(Math.max(dot.y, y), y + height)];
      return svg`${isFar ? svg`<path class="leader" d="M${dot.x} ${dot.y}L${end.join(" ")}" />` : nothing}
        <text class="name ${colourOf(series)}" x=${x + width / 2} y=${y + 12} text-anchor="middle">${labelOf(series)}</text>`;
    })}
    ${dots.map(
      ({ column, text, x, y }) =>
        svg`<g transform="translate(${x} ${y})"><title>${text}</title>${drawMarker(column.series, isBaseline(column))}</g>`,
    )}
    ${lines.length > 0 ? drawKey() : nothing}
    ${keyed.map(
      (series, index) =>
        svg`<g transform="translate(16 ${HEIGHT + (index + 0.4) * LINE})">${drawMarker(series)}<text class="name ${colourOf(series)}" x="12" y="4">${labelOf(series)}</text></g>`,
    )}
    ${caption.map((line, index) => svg`<text class="tick" x="8" y=${HEIGHT + (keyed.length + index + 1) * LINE}>${line}</text>`)}
  </svg>`;
}

function labelOf({ title, columns }: Series): string {
  // There is little room, and the textbook's names are short.
  const short = title.replace(/^Andersen \(k-(call|object|type)=(\d+)\)$/, "$2-$1");
  return columns.some(isIncomplete) ? `${short} (incomplete)` : short;
}

/** At most this, in the labels' type. */
function widthOf(label: string): number {
  const of = (letter: string): number =>
    /[MWmw@%]|[^ -~]/.test(letter) ? 13 : /[A-Z]/.test(letter) ? 9.4 : /[ .,()ijlt]/.test(letter) ? 4.8 : 8;
  return Array.from(label, of).reduce((sum, width) => sum + width, 2);
}

function drawKey(): SVGTemplateResult {
  return svg`<g class="profile-key" transform="translate(${AREA.x + 5} 9)">
    <path class="marker hollow" d="M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" /><text class="tick" x="9" y="4">published profile</text>
    <path class="marker" d="M118 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" /><text class="tick" x="131" y="4">full profile</text>
  </g>`;
}

function drawArrow(series: Series, from: Point, to: Point): unknown {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  if (length < 22) return nothing;
  return svg`<path class="arrow ${colourOf(series)}" transform="translate(${from.x} ${from.y}) rotate(${degrees})"
    d="M8 0H${length - 9}m-5 -3.5l5 3.5l-5 3.5" />`;
}

function drawContours(across: Axis, up: Axis, at: (recall: number, precision: number) => Point): SVGTemplateResult[] {
  const step = Math.min(across.from, up.from) < 30 ? 20 : Math.min(across.from, up.from) < 70 ? 10 : 5;
  const scores = Array.from({ length: 100 / step - 1 }, (_, index) => 100 - (index + 1) * step);
  const labelled: Point[] = [];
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
    const place = first > across.from ? start : end;
    if (!label || labelled.some(({ x, y }) => Math.hypot(x - place.x, y - place.y) < CONTOUR_LABEL_WIDTH)) return [];
    labelled.push(place);
    return svg`<path class="contour" d="M${curve.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}" />
      <text class="contour-label" transform=${label} text-anchor="middle">F1 = ${f1}</text>`;
  });
}
