// A strip says who has an edge: a cell for each algorithm, always in the same order, filled if it found the edge.

import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { AlgorithmInfo } from "../generated/wire.ts";
import { isFound, type ComparedEdge } from "../model/graph/verdicts.ts";
import type { Size } from "./layout/types.ts";
import { MARKS } from "./marks.ts";

const CELL = { width: 12, height: 15 };

/** An algorithm as drawings name it. */
export interface Entrant {
  id: string;
  title: string;
  letter: string;
}

/** Each gets the first letter of its title that is still free, or else a digit or any other letter. */
export function entrantsOf(algorithms: Pick<AlgorithmInfo, "id" | "title">[]): Entrant[] {
  const taken = new Set<string>();
  return algorithms.map(({ id, title }) => {
    const wishes = `${title.toUpperCase().charAt(0)}${title.replace(/\D/g, "")}${title.toUpperCase()}123456789XYZQW`;
    const letter = wishes.match(/[A-Z\d]/g)?.find((wish) => !taken.has(wish)) ?? "•";
    taken.add(letter);
    return { id, title, letter };
  });
}

export function stripSize(count: number): Size {
  return { width: count * CELL.width, height: CELL.height };
}

/** Edges with the same signature have the same strip. */
export function signatureOf({ marks }: ComparedEdge, algorithms: readonly string[]): string {
  return algorithms.map((id) => marks[id]).join();
}

/** The cells of those that are not in `stressed` are dimmed. */
export function drawCells(
  { marks, takers }: Pick<ComparedEdge, "marks" | "takers">,
  entrants: Entrant[],
  stressed: readonly string[],
): SVGTemplateResult[] {
  return entrants.map(({ id, letter }, index) => {
    const mark = marks[id];
    const x = index * CELL.width;
    const looks = !mark && takers?.[id] ? "handover has" : `${mark ?? "absent"} ${isFound(mark) ? "has" : "lacks"}`;
    return svg`<g class="cell ${looks} ${stressed.includes(id) ? "" : "dimmed"}">
      <rect x=${x + 0.5} y="0.5" width=${CELL.width - 1} height=${CELL.height - 1} rx="2" />
      <text x=${x + CELL.width / 2} y="11.5">${letter}</text>
    </g>`;
  });
}

/** A strip among text. */
export function strip(
  edge: Pick<ComparedEdge, "marks" | "takers">,
  entrants: Entrant[],
  stressed: readonly string[],
): TemplateResult {
  const { width, height } = stripSize(entrants.length);
  return html`<svg class="strip" viewBox="0 0 ${width} ${height}" aria-hidden="true">
    ${drawCells(edge, entrants, stressed)}
  </svg>`;
}

/** A strip in words: "right in PyCG, Fusion; missing in CHA". */
export function describeMarks({ marks, takers }: ComparedEdge, entrants: Entrant[]): string {
  const wordOf = ({ id }: Entrant): string => {
    const mark = marks[id] ?? "absent";
    if (mark === "absent") return takers?.[id] ? `handed over to ${takers[id]} in` : "not found by";
    return mark === "agreed" || mark === "disputed" || mark === "unjudged" ? "found by" : `${MARKS[mark].word} in`;
  };
  return [...Map.groupBy(entrants, wordOf)]
    .map(([word, group]) => `${word} ${group.map(({ title }) => title).join(", ")}`)
    .sort((a, b) => Number(a.startsWith("not found")) - Number(b.startsWith("not found")))
    .join("; ");
}
