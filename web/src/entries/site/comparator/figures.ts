import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Benchmark, Case, Language } from "../../../generated/wire.ts";
import { segmented } from "../../../views/ui/controls.ts";
import { iconButton } from "../../../views/ui/icons.ts";
import { caseList } from "./case-list.ts";
import { isBaseline, marker, seriesOf, titleOfColumn, type Series } from "./columns.ts";
import { categoryTitle, heatMap, heatScale, SHOWN, shownOf, totalsOf } from "./heat-map.ts";
import type { Plan } from "./measurer.ts";
import { plot } from "./plot.ts";
import type { Study } from "./study.ts";
import { totalsTable } from "./totals.ts";

type OpenCase = (one: Case, language?: Language) => void;

/** The totals, the plot, the heat map, and the cases of its open cell. */
export function figures(
  study: Study,
  { plan, benchmark }: { plan: Plan; benchmark: Benchmark },
  open: OpenCase,
): TemplateResult {
  const series = seriesOf(benchmark, study.algorithms);
  const { choices } = study;
  return html`<div class="figures">
    <section class="card" aria-label="Totals">
      <header><h2>Totals</h2></header>
      <div class="sideways" tabindex="0">${totalsTable(benchmark, series)}</div>
      <footer class="hint">
        The best of each column is in bold. Times are this browser’s for the whole suite, without parsing.
      </footer>
    </section>
    <section class="card" aria-label="Precision and recall">
      <header><h2>Precision and recall</h2></header>
      ${plot(benchmark, series)}
    </section>
    <section class="card categories" aria-label="By category">
      <header>
        <h2>By category</h2>
        ${segmented(
          "Heat map",
          SHOWN,
          (show) => show === shownOf(choices, benchmark),
          (show) => study.choose({ show }),
        )}
      </header>
      <div class="sideways">${heatMap(benchmark, series, choices, (cell) => study.choose(cell))}</div>
      <footer>${heatScale()}</footer>
    </section>
    ${cellCard(study, plan, series, open)}
  </div>`;
}

function cellCard(study: Study, { source }: Plan, series: Series[], open: OpenCase): TemplateResult {
  const { column: key, category } = study.choices;
  const column = series.flatMap(({ columns }) => columns).find((one) => one.key === key);
  const totals = column && totalsOf(column, category);
  const close = (): void => {
    document.querySelector<HTMLElement>(".heat-map [aria-pressed=true]")?.focus();
    study.choose({ column: undefined, category: undefined });
  };
  if (!column || !totals)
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
        <p class="hint">
          ${marker(column.series, isBaseline(column))}${titleOfColumn(column)}: ${totals.exact} of ${totals.cases} exact
        </p>
      </div>
      ${iconButton("close", "Close the cases", close)}
    </header>
    ${keyed(
      `${key} ${category}`,
      caseList(column, category, source.suite, (one) => open(one, column.run.language)),
    )}
  </section>`;
}
