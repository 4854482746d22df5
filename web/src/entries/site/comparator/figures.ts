import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Benchmark } from "../../../generated/wire.ts";
import { segmented } from "../../../views/ui/controls.ts";
import { iconButton } from "../../../views/ui/icons.ts";
import { caseList, type OpenCase } from "./case-list.ts";
import { isBaseline, marker, seriesOf, titleOfColumn, type Column } from "./columns.ts";
import { DIFFERENCE, differenceList, pairChoice, pairOf } from "./difference.ts";
import { categoryTitle, hasProjects, heatMap, heatScale, SHOWN, shownOf, totalsOf } from "./heat-map.ts";
import type { Plan } from "./measurer.ts";
import { plot } from "./plot.ts";
import type { Study } from "./study.ts";
import { totalsTable } from "./totals.ts";

const ACROSS = [
  { value: undefined, label: "recall" },
  { value: "time" as const, label: "time" },
];

/** The totals, the plot, the heat map, and the cases of its open cell. */
export function figures(
  study: Study,
  { plan, benchmark }: { plan: Plan; benchmark: Benchmark },
  open: OpenCase,
): TemplateResult {
  const series = seriesOf(benchmark, study.algorithms);
  const { choices } = study;
  const [columns, shown] = [series.flatMap((one) => one.columns), shownOf(choices, benchmark)];
  const heading = hasProjects(benchmark) ? "By project" : "By category";
  return html`<div class="figures">
    <section class="card" aria-label="Totals">
      <header><h2>Totals</h2></header>
      <div class="sideways" tabindex="0">${totalsTable(benchmark, series)}</div>
      <footer class="hint">
        The best of each column is in bold. Below a ratio is its 95% interval. Times are this browser’s for the whole
        suite, without parsing.
      </footer>
    </section>
    <section class="card" aria-label="Precision and ${choices.across ?? "recall"}">
      <header>
        <h2>Precision and</h2>
        ${segmented(
          "Plot precision against",
          ACROSS,
          (across) => across === choices.across,
          (across) => study.choose({ across }),
        )}
      </header>
      ${plot(benchmark, series, choices.across)}
    </section>
    <section class="card categories" aria-label=${heading}>
      <header>
        <h2>${heading}</h2>
        ${pairChoice(choices, columns, shown, (change) => study.choose(change))}
        ${segmented(
          "Heat map",
          SHOWN,
          (show) => show === shown,
          (show) => study.choose({ show }),
        )}
      </header>
      <div class="sideways">
        ${heatMap(benchmark, series, choices, pairOf(choices, columns), (cell) => study.choose(cell))}
      </div>
      <footer>${heatScale()}</footer>
    </section>
    ${cellCard(study, { plan, benchmark }, columns, open)}
  </div>`;
}

function cellCard(
  study: Study,
  result: { plan: Plan; benchmark: Benchmark },
  columns: Column[],
  open: OpenCase,
): TemplateResult {
  const { column: key, category } = study.choices;
  const content = cellContent(study, result, columns, open);
  const close = (): void => {
    document.querySelector<HTMLElement>(".heat-map [aria-pressed=true]")?.focus();
    study.choose({ column: undefined, category: undefined });
  };
  if (!content)
    return html`<section class="card cell-cases empty" aria-label="Cases">
      <p class="placeholder">Choose a cell to see its cases, with their false and missing edges.</p>
    </section>`;
  return html`<section
    class="card cell-cases"
    aria-label="Cases"
    @keydown=${({ key }: KeyboardEvent) => (key === "Escape" ? close() : nothing)}
  >
    <header>
      <div aria-live="polite">
        <h2>${categoryTitle(category)}</h2>
        <p class="hint">${content.about}</p>
      </div>
      ${iconButton("close", "Close the cases", close)}
    </header>
    ${keyed(`${key} ${category}`, content.list)}
  </section>`;
}

function cellContent(
  { choices }: Study,
  { plan: { source }, benchmark }: { plan: Plan; benchmark: Benchmark },
  columns: Column[],
  open: OpenCase,
): { about: unknown; list: TemplateResult } | undefined {
  const { column: key, category } = choices;
  const [column, pair] = [columns.find((one) => one.key === key), pairOf(choices, columns)];
  if (pair && key === DIFFERENCE.key) {
    const list = differenceList(pair, shownOf(choices, benchmark), category, source.suite, open);
    return { about: pair.map(titleOfColumn).join(" minus "), list };
  }
  const totals = column && totalsOf(column, category);
  if (!column || !totals) return undefined;
  const about = html`${marker(column.series, isBaseline(column))}${titleOfColumn(column)}: ${totals.exact} of
  ${totals.cases} exact`;
  return { about, list: caseList(column, category, source.suite, open) };
}
