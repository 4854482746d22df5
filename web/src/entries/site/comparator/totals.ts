import { html, nothing, type TemplateResult } from "lit";
import type { Benchmark, Totals } from "../../../generated/wire.ts";
import { duration } from "../../../base/text.ts";
import { failuresOf, isBaseline, marker, points, ratiosOf, type Column, type Series } from "./columns.ts";

interface Figure {
  title: string;
  hint: string;
  of(totals: Totals): number | null;
  write(value: number | null): string;
  countsCases?: boolean;
}

function figuresOf(benchmark: Benchmark): Figure[] {
  const ratio = (key: "precision" | "recall" | "f1", title: string, hint: string): Figure => ({
    title: `${title} %`,
    hint,
    of: (totals) => ratiosOf(totals, benchmark)[key],
    write: (value) => (benchmark.lowerBound && key !== "recall" && value !== null ? "≥" : "") + points(value),
  });
  const count = (key: "complete" | "sound" | "exact", title: string, hint: string): Figure => ({
    title,
    hint,
    of: (totals) => totals[key],
    write: String,
    countsCases: true,
  });
  return [
    ratio("precision", "Precision", "The share of the edges found that are true"),
    ratio("recall", "Recall", "The share of the true edges that are found"),
    ratio("f1", "F1", "The harmonic mean of precision and recall"),
    count("complete", "Complete", "Cases with no false edge"),
    count("sound", "Sound", "Cases with no missing edge"),
    count("exact", "Exact", "Cases that are both complete and sound"),
  ];
}

/** One row for each column of the benchmark, with the best of each figure in bold. */
export function totalsTable(benchmark: Benchmark, all: Series[]): TemplateResult {
  const figures = figuresOf(benchmark);
  // As written, so that two that look the same are the same. Where all are, none is the best.
  const best = figures.map((figure) => {
    const values = benchmark.algorithms.map(({ totals }) => figure.of(totals) ?? 0);
    const [lowest, highest] = [Math.min(...values), Math.max(...values)].map((value) => figure.write(value));
    return lowest === highest ? undefined : highest;
  });
  const hasProfiles = all.some(({ columns }) => columns.length > 1);

  const row = (column: Column): TemplateResult => {
    const { series, run } = column;
    const { totals } = run;
    const failures = failuresOf(totals);
    return html`<tr data-column=${column.key}>
      <th scope="row">
        ${marker(series, isBaseline(column))}${series.title}
        ${hasProfiles ? html`<span class="hint">${run.language}</span>` : nothing}
        ${failures.length > 0 ? html`<small class="problem">${failures.join(", ")}</small>` : nothing}
      </th>
      ${figures.map((figure, at) => {
        const value = figure.of(totals);
        const whole = figure.countsCases ? html`<span class="whole">/${totals.cases}</span>` : nothing;
        return html`<td class=${figure.write(value) === best[at] ? "best" : ""}>${figure.write(value)}${whole}</td>`;
      })}
      <td class="bar" aria-hidden="true">
        <span
          class="series-${series.style} ${isBaseline(column) ? "hollow" : ""}"
          style="--share: ${totals.exact / totals.cases}"
        ></span>
      </td>
      <td class="hint">${totals.milliseconds === null ? "–" : duration(totals.milliseconds)}</td>
    </tr>`;
  };

  return html`<table class="totals" aria-label="Totals">
    <thead>
      <tr>
        <th scope="col">Algorithm</th>
        ${figures.map(({ title, hint }) => html`<th scope="col" title=${hint}>${title}</th>`)}
        <td class="bar" aria-hidden="true"></td>
        <th scope="col" title="For the whole suite, in this browser, without parsing">Time</th>
      </tr>
    </thead>
    ${all.map(
      ({ columns }) =>
        html`<tbody>
          ${columns.map(row)}
        </tbody>`,
    )}
  </table>`;
}
