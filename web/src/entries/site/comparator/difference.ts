// Two columns against each other: where one gains most on the other, and by which edges.

import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../../base/text.ts";
import type { CaseResult, Suite, Totals } from "../../../generated/wire.ts";
import { valueOf } from "../../../views/ui/element.ts";
import { caseRow, type OpenCase } from "./case-list.ts";
import type { Choices } from "./choices.ts";
import { numberIn, titleOfColumn, withSign, type Column } from "./columns.ts";
import { edgeList, type Edge } from "./edge-list.ts";
import type { Shown } from "./heat-map.ts";

export type Pair = [Column, Column];

/** The column of differences. */
export const DIFFERENCE = { key: "difference" };

export function pairOf({ first, second }: Choices, columns: Column[]): Pair | undefined {
  const [one, other] = [first, second].map((key) => columns.find((column) => column.key === key));
  return one && other && [one, other];
}

/** One figure stands for a cell that shows two. */
function measureOf(shown: Shown): "exact" | "precision" | "recall" | "f1" {
  return shown === "papers" ? "exact" : shown === "ratios" ? "f1" : shown;
}

/** Of the figures as they are written, so that a reader can check it. */
export function differenceIn(
  pair: Pair,
  shown: Shown,
  of: (column: Column) => Totals | CaseResult | undefined,
): number {
  const measure = measureOf(shown);
  const [first = 0, second = 0] = pair.map(of).map((part) => {
    if (part && measure === "exact" && "exact" in part) return part.exact;
    return numberIn(part?.written[measure === "exact" ? "f1" : measure] ?? "");
  });
  return Math.round(10 * (first - second)) / 10;
}

export function signed(difference: number, shown: Shown): string {
  const size = Math.abs(difference).toFixed(measureOf(shown) === "exact" ? 0 : 1);
  return difference > 0 ? `+${size}` : difference < 0 ? `−${size}` : size;
}

export function pairChoice(
  choices: Choices,
  columns: Column[],
  shown: Shown,
  choose: (change: Partial<Choices>) => void,
): unknown {
  if (columns.length < 2) return nothing;
  const change = (side: "first" | "second", key: string | undefined): void => {
    const isPair = pairOf({ ...choices, [side]: key }, columns);
    choose({ [side]: key, ...(isPair && { column: DIFFERENCE.key, category: undefined }) });
  };
  const select = (side: "first" | "second", label: string): TemplateResult =>
    html`<select aria-label=${label} @change=${(event: Event) => change(side, valueOf(event) || undefined)}>
      <option value="" .selected=${!choices[side]}>choose…</option>
      ${columns.map((column) => html`<option value=${column.key} .selected=${column.key === choices[side]}>${titleOfColumn(column)}</option>`)}
    </select>`;
  const measure = { exact: "exact cases", precision: "precision", recall: "recall", f1: "F1" }[measureOf(shown)];
  return html`<div class="pair-choice" role="group" aria-label="Sort by a difference">
    <span class="hint">Sort by ${measure} of</span>${select("first", "First column")}<span class="hint">minus</span
    >${select("second", "Second column")}
  </div>`;
}

/** The cases on which two columns differ, with the first's greatest lead at the top. */
export function differenceList(
  pair: Pair,
  shown: Shown,
  category: string | undefined,
  suite: Suite,
  open: OpenCase,
): TemplateResult {
  const cases = new Map(suite.cases.map((one) => [one.name, one]));
  const [first, second] = pair;
  const byRatio = measureOf(shown) === "exact" ? "f1" : measureOf(shown);
  const rows = first.run.cases.flatMap(({ name, category: own }, index) => {
    const [one, results] = [cases.get(name), pair.map(({ run }) => run.cases[index])];
    if (!one || (category !== undefined && own !== category)) return [];
    const faults = pair.map((column, side) => {
      const only = (list: "extra" | "missing"): Edge[] => without(results[side]?.[list], results[1 - side]?.[list]);
      return { column, result: results[side], extra: only("extra"), missing: only("missing") };
    });
    return { one, faults, gap: differenceIn(pair, byRatio, ({ run }) => run.cases[index]) };
  });
  const differing = rows.filter(({ faults }) => faults.some(({ extra, missing }) => extra.length + missing.length > 0));
  const row = ({ one, faults, gap }: (typeof rows)[number]): TemplateResult =>
    caseRow(
      one.name,
      one.description,
      one,
      (opened) => open(opened, first),
      html`<b>${signed(gap, byRatio)}</b>`,
      faults.map(({ column, result, extra, missing }) => {
        const explain = (edge: Edge): void => open(one, column, edge);
        const { precision = "", recall = "" } = result?.written ?? {};
        return html`<p>
            <b>${titleOfColumn(column)}</b> <span class="hint">P ${withSign(precision)} · R ${withSign(recall)}</span>
          </p>
          ${edgeList("false", extra, result?.lowerBound ? "not seen" : undefined, explain)}${edgeList("missing", missing, undefined, explain)}`;
      }),
    );
  return html`<ul class="cases">
    ${differing.sort((a, b) => b.gap - a.gap).map(row)}
    <li class="hint">
      ${titleOfColumn(first)} and ${titleOfColumn(second)} have the same faults in
      ${plural(rows.length - differing.length, "case")}. Only those that they do not share are listed.
    </li>
  </ul>`;
}

function without(edges: Edge[] = [], others: Edge[] = []): Edge[] {
  const known = new Set(others.map((edge) => edge.join("->")));
  return edges.filter((edge) => !known.has(edge.join("->")));
}
