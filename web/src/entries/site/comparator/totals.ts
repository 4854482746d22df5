import { html, nothing, type TemplateResult } from "lit";
import type { Benchmark, BenchmarkRun, Interval } from "../../../generated/wire.ts";
import { colourOf, failuresOf, isBaseline, marker, numberIn, type Column, type Series } from "./columns.ts";

interface Figure {
  title: string;
  hint: string;
  text(run: BenchmarkRun): string;
  interval?(run: BenchmarkRun): Interval | undefined;
  countsCases?: boolean;
}

const ratio = (key: "precision" | "recall" | "f1", title: string, hint: string): Figure => ({
  title: `${title} %`,
  hint,
  text: ({ totals }) => totals.written[key],
  interval: (run) => (key === "f1" ? undefined : run[`${key}Interval`]),
});

const count = (key: "complete" | "sound" | "exact", title: string, hint: string): Figure => ({
  title,
  hint,
  text: ({ totals }) => String(totals[key]),
  countsCases: true,
});

const FIGURES = [
  ratio("precision", "Precision", "The share of the edges found that are true"),
  ratio("recall", "Recall", "The share of the true edges that are found"),
  ratio("f1", "F1", "The harmonic mean of precision and recall"),
  count("complete", "Complete", "Cases with no false edge"),
  count("sound", "Sound", "Cases with no missing edge"),
  count("exact", "Exact", "Cases that are both complete and sound"),
];

/** One row for each column of the benchmark, with the best of each figure in bold. */
export function totalsTable({ algorithms: runs }: Benchmark, all: Series[]): TemplateResult {
  const hasExact = runs.some(({ totals }) => totals.exact > 0);
  // As written, so that two that look the same are the same. Where all are, none is the best.
  const best = FIGURES.map((figure) => {
    const values = runs.map((run) => numberIn(figure.text(run)) ?? 0);
    return Math.min(...values) === Math.max(...values) ? undefined : Math.max(...values);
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
      ${FIGURES.map((figure, at) => {
        const [text, interval] = [figure.text(run), figure.interval?.(run)];
        const whole = figure.countsCases ? html`<span class="whole">/${totals.cases}</span>` : nothing;
        const range = interval
          ? html`<small class="interval" title="95% interval">${interval.written}</small>`
          : nothing;
        return html`<td class=${best[at] !== undefined && numberIn(text) === best[at] ? "best" : ""}>
          ${text}${whole}${range}
        </td>`;
      })}
      ${
        hasExact
          ? html`<td class="bar" aria-hidden="true">
              <span
                class="${colourOf(series)} ${isBaseline(column) ? "hollow" : ""}"
                style="--share: ${totals.exact / totals.cases}"
              ></span>
            </td>`
          : nothing
      }
      <td class="hint">${totals.written.time}</td>
    </tr>`;
  };

  return html`<table class="totals" aria-label="Totals">
    <thead>
      <tr>
        <th scope="col">Algorithm</th>
        ${FIGURES.map(({ title, hint }) => html`<th scope="col" title=${hint}>${title}</th>`)}
        ${hasExact ? html`<td class="bar" aria-hidden="true"></td>` : nothing}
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
