import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { AlgorithmInfo, Benchmark, BenchmarkRun, Ratios, Totals } from "../../../generated/wire.ts";
import { toolId } from "../../../model/work/tools.ts";

/** Shapes tell the series apart where colour is lost, as in print. */
const SHAPES = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  "M-4.5-4.5h9v9h-9z",
  "M0-6 5.8 4.4H-5.8z",
  "M0-6.3 6.3 0 0 6.3-6.3 0z",
  "M0-7 2-2.5 6.8-2.1 3.2 1.2 4.2 5.9 0 3.4-4.2 5.9-3.2 1.2-6.8-2.1-2-2.5z",
  "M0 6 5.8-4.4H-5.8z",
  "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
  "M-3.6-5.8 0-2.2 3.6-5.8 5.8-3.6 2.2 0 5.8 3.6 3.6 5.8 0 2.2-3.6 5.8-5.8 3.6-2.2 0-5.8-3.6z",
  "M-6 0 4.4-5.8V5.8z",
  "M6 0-4.4-5.8V5.8z",
  "M-5-5.5H5L1 0 5 5.5H-5L-1 0z",
  "M-6 3a6 6.5 0 0 1 12 0z",
];
const COLOURS = 12;

/** After the list, stars with ever more points. */
function shapeOf(style: number): string {
  const corners = 2 * (style - SHAPES.length + 6);
  const corner = (_: unknown, index: number): string => {
    const [radius, angle] = [index % 2 ? 3 : 7, (2 * Math.PI * index) / corners];
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  };
  return SHAPES[style] ?? `M${Array.from({ length: corners }, corner).join("L")}z`;
}

export function colourOf({ style }: Series): string {
  return `series-${style % COLOURS}`;
}

export interface Column {
  /** Names it in a link. */
  key: string;
  run: BenchmarkRun;
  series: Series;
}

/** An algorithm or a tool, with one column, or one for each language profile. */
export interface Series {
  title: string;
  /** Picks its shape and colour, which stay the same whatever else is shown. */
  style: number;
  columns: Column[];
}

export function seriesOf({ algorithms: runs }: Benchmark, known: AlgorithmInfo[]): Series[] {
  const all = new Map<string, Series>();
  let nextStyle = known.length;
  for (const run of runs) {
    const index = run.tool ? -1 : known.findIndex(({ id }) => id === run.algorithm);
    const id = run.tool ? toolId(run.algorithm) : run.algorithm;
    const series = all.get(id) ?? {
      title: run.tool ? run.label : run.title,
      style: index < 0 ? nextStyle++ : index,
      columns: [],
    };
    series.columns.push({ key: series.columns.length > 0 ? `${id}:${run.language}` : id, run, series });
    all.set(id, series);
  }
  return [...all.values()];
}

/** Whether this is the first of an algorithm's two profiles. */
export function isBaseline(column: Column): boolean {
  return column !== column.series.columns.at(-1);
}

export function titleOfColumn({ series, run }: Column): string {
  return series.columns.length > 1 ? `${series.title}, ${run.language}` : series.title;
}

export function ratiosOf(totals: Totals, { mean }: Benchmark): Ratios {
  return mean === "pooled" ? totals : totals.perProject;
}

/** A figure as the core wrote it, with its unit. */
export function withSign(points: string): string {
  return /\d$/.test(points) ? `${points}%` : points;
}

/** The value of such a figure, unless it is 0/0. */
export function numberIn(points: string): number | undefined {
  return /\d/.test(points) ? Number(points.replace("≥", "")) : undefined;
}

export function drawMarker(series: Series, isHollow = false): SVGTemplateResult {
  return svg`<path class="marker ${colourOf(series)} ${isHollow ? "hollow" : ""}" d=${shapeOf(series.style)} />`;
}

export function marker(series: Series, isHollow = false): TemplateResult {
  return html`<svg class="series-key" viewBox="-8 -8 16 16" aria-hidden="true">${drawMarker(series, isHollow)}</svg>`;
}

/** An image stands without the table that counts these cases. */
export function isIncomplete({ run }: Column): boolean {
  return failuresOf(run.totals).length > 0;
}

/** How many cases gave no whole graph, by cause. */
export function failuresOf({ crashed, timedOut, noOutput, unfinished }: Totals): string[] {
  const counts = { crashed, "timed out": timedOut, "without a graph": noOutput, "cut short": unfinished };
  return Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []));
}
