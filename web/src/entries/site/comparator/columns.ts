import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { AlgorithmInfo, Benchmark, BenchmarkRun, Ratios, Totals } from "../../../generated/wire.ts";
import { percent } from "../../../base/text.ts";

/** Shapes tell the series apart where colour is lost, as in print. */
const SHAPES = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  "M-4.5-4.5h9v9h-9z",
  "M0-6 5.8 4.4H-5.8z",
  "M0-6.3 6.3 0 0 6.3-6.3 0z",
  "M0-7 2-2.5 6.8-2.1 3.2 1.2 4.2 5.9 0 3.4-4.2 5.9-3.2 1.2-6.8-2.1-2-2.5z",
  "M0 6 5.8-4.4H-5.8z",
  "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
  "M-3-5.2H3L6 0 3 5.2H-3L-6 0z",
];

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
    const id = run.tool ? `tool:${run.algorithm}` : run.algorithm;
    const series = all.get(id) ?? {
      title: known[index]?.title ?? run.label,
      style: (index < 0 ? nextStyle++ : index) % SHAPES.length,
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

/** A percentage with one decimal and no sign. Like `percent`, it never rounds to 0 or 100. */
export function points(ratio: number | null): string {
  if (ratio === null) return percent(ratio);
  return (100 * (ratio > 0 && ratio < 1 ? Math.min(0.999, Math.max(0.001, ratio)) : ratio)).toFixed(1);
}

export function drawMarker({ style }: Series, isHollow = false): SVGTemplateResult {
  return svg`<path class="marker series-${style} ${isHollow ? "hollow" : ""}" d=${SHAPES[style]} />`;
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
