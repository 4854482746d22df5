import { html, nothing, type TemplateResult } from "lit";
import type { Benchmark, Totals } from "../../../generated/wire.ts";
import { plural } from "../../../base/text.ts";
import type { Choice } from "../../../views/ui/controls.ts";
import type { Choices } from "./choices.ts";
import { failuresOf, marker, ratiosOf, titleOfColumn, withSign, type Column, type Series } from "./columns.ts";
import { DIFFERENCE, differenceIn, signed, type Pair } from "./difference.ts";

export type Shown = NonNullable<Choices["show"]>;

export const SHOWN: Choice<Shown>[] = [
  { value: "exact", label: "Exact", hint: "Cases with no false and no missing edge" },
  { value: "papers", label: "Complete, sound", hint: "Cases with no false edge, and cases with no missing edge" },
  { value: "ratios", label: "P and R", hint: "Precision and recall side by side" },
  { value: "precision", label: "Precision" },
  { value: "recall", label: "Recall" },
  { value: "f1", label: "F1" },
];

/** Each row is one project, as in a suite of real packages. */
export function hasProjects(benchmark: Benchmark): boolean {
  return categoriesOf(benchmark).length === benchmark.algorithms[0]?.totals.cases;
}

/** Of projects, a count of cases says little. */
export function shownOf({ show }: Choices, benchmark: Benchmark): Shown {
  return show ?? (hasProjects(benchmark) ? "ratios" : "exact");
}

/** What each cell has. */
export function namesOf(shown: Shown): ("exact" | "complete" | "sound" | "precision" | "recall" | "f1")[] {
  return shown === "papers" ? ["complete", "sound"] : shown === "ratios" ? ["precision", "recall"] : [shown];
}

export interface Patch {
  name: string;
  text: string;
  share: number | null;
}

export function patchesOf(totals: Totals, shown: Shown, benchmark: Benchmark): Patch[] {
  return namesOf(shown).map((name) =>
    name === "exact" || name === "complete" || name === "sound"
      ? { name, text: `${totals[name]}/${totals.cases}`, share: totals[name] / totals.cases }
      : { name, text: withSign(totals.written[name]), share: ratiosOf(totals, benchmark)[name] },
  );
}

/** One of six steps. The last is kept for a perfect score, which no near miss may resemble. */
export function heatOf(share: number | null): string {
  return share === null ? "" : `heat-${share === 1 ? 5 : Math.floor(share * 5)}`;
}

export function categoryTitle(category: string | undefined): string {
  return category?.replaceAll("_", " ") ?? "All cases";
}

export function categoriesOf({ algorithms }: Benchmark): string[] {
  return Object.keys(algorithms[0]?.categories ?? {});
}

export function totalsOf({ run }: Column, category: string | undefined): Totals | undefined {
  return category === undefined ? run.totals : run.categories[category];
}

export function heatMap(
  benchmark: Benchmark,
  all: Series[],
  choices: Choices,
  pair: Pair | undefined,
  open: (cell: Pick<Choices, "column" | "category">) => void,
): TemplateResult {
  const shown = shownOf(choices, benchmark);
  const columns = all.flatMap((series) => series.columns);
  const gap = (category?: string): number =>
    pair ? differenceIn(pair, shown, (column) => totalsOf(column, category)) : 0;
  const categories = categoriesOf(benchmark).sort((a, b) => gap(b) - gap(a));
  const [names, hasCosts] = [namesOf(shown), hasProjects(benchmark)];
  const isOpen = ({ key }: Pick<Column, "key">, category?: string): boolean =>
    key === choices.column && category === choices.category;
  const hasOpen = [...columns, ...(pair ? [DIFFERENCE] : [])].some((column) =>
    [...categories, undefined].some((category) => isOpen(column, category)),
  );
  const edge = (column: Column): string => (column === column.series.columns[0] ? "first" : "");

  const cell = (column: Column, category: string | undefined): TemplateResult => {
    const totals = totalsOf(column, category);
    if (!totals) return html`<td></td>`;
    const patches = patchesOf(totals, shown, benchmark);
    const failures = failuresOf(totals);
    const cost = hasCosts
      ? [plural(totals.edges, "edge"), ...(totals.milliseconds === null ? [] : [totals.written.time])]
      : [];
    const figures = [...patches.map(({ name, text }) => `${text} ${name}`), ...cost, ...failures].join(", ");
    const label = `${categoryTitle(category)}, ${titleOfColumn(column)}: ${figures}`;
    const isTabStop = hasOpen ? isOpen(column, category) : column === columns[0] && category === categories[0];
    return html`<td class=${edge(column)}>
      <button
        type="button"
        class=${failures.length > 0 ? "failed" : ""}
        title=${label}
        aria-label=${label}
        aria-pressed=${isOpen(column, category)}
        tabindex=${isTabStop ? 0 : -1}
        @click=${() => open({ column: column.key, category })}
      >
        ${patches.map(({ text, share }) => html`<span class=${heatOf(share)}>${text}</span>`)}
      </button>
      ${hasCosts ? html`<small aria-hidden="true">${cost.join(" · ")}</small>` : nothing}
    </td>`;
  };
  const difference = (category?: string): TemplateResult =>
    html`<td class="first difference">
      <button
        type="button"
        aria-label="${categoryTitle(category)}, difference: ${signed(gap(category), shown)}"
        aria-pressed=${isOpen(DIFFERENCE, category)}
        tabindex=${isOpen(DIFFERENCE, category) ? 0 : -1}
        @click=${() => open({ column: DIFFERENCE.key, category })}
      >
        <span>${signed(gap(category), shown)}</span>
      </button>
    </td>`;
  const row = (category?: string): TemplateResult =>
    html`<tr>
      <th scope="row">${categoryTitle(category)}</th>
      ${pair ? difference(category) : nothing} ${columns.map((column) => cell(column, category))}
    </tr>`;
  const subheadings = (content: (column: Column) => unknown): TemplateResult =>
    html`<tr class="subheadings">
      <td></td>
      ${pair ? html`<td></td>` : nothing}
      ${columns.map((column) => html`<th scope="col" class=${edge(column)}><div>${content(column)}</div></th>`)}
    </tr>`;

  return html`<table
    class="heat-map"
    aria-label="Categories"
    style="--columns: ${columns.length}"
    @keydown=${moveFocus}
  >
    <thead>
      <tr>
        <th scope="col">${hasCosts ? "Project" : "Category"}</th>
        ${pair ? html`<th scope="col" class="first">Difference</th>` : nothing}
        ${all.map((series) => html`<th scope="col" class="first" colspan=${series.columns.length}>${marker(series)}${series.title}</th>`)}
      </tr>
      ${columns.length > all.length ? subheadings(({ run }) => html`<span>${run.language}</span>`) : nothing}
      ${names.length > 1 ? subheadings(() => names.map((name) => html`<span>${name}</span>`)) : nothing}
    </thead>
    <tbody>
      ${categories.map(row)}
    </tbody>
    <tfoot>
      ${row()}
    </tfoot>
  </table>`;
}

export function heatScale(): TemplateResult {
  const steps = ["0+", "20+", "40+", "60+", "80+", "100%"];
  return html`<div class="heat-scale" aria-hidden="true">
    ${steps.map((label, step) => html`<span class="heat-${step}">${label}</span>`)}
  </div>`;
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The whole map is one tab stop, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const [move, cell] = [MOVES[event.key], (event.target as Element).closest("td")];
  const row = cell?.closest("tr");
  if (!move || !cell || !row || event.altKey) return;
  event.preventDefault();
  const { rows } = event.currentTarget as HTMLTableElement;
  rows[row.rowIndex + move[0]]?.cells[cell.cellIndex + move[1]]?.querySelector("button")?.focus();
}
