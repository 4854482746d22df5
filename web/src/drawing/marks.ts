import { html, type TemplateResult } from "lit";
import { percent } from "../base/text.ts";
import type { Score } from "../generated/wire.ts";
import type { Comparison } from "../model/graph/comparison.ts";
import { isFound, jointMark, type ComparedEdge, type Mark } from "../model/graph/verdicts.ts";

/** How a line is drawn: by a mark, as a hand-over, or faintly where only algorithms that are not on show have the edge. */
export type Line = Mark | "handover" | "elsewhere";

/** Each line's word, and what it means, in the order of the legend. */
export const MARKS: Record<Line, { word: string; meaning: string }> = {
  right: { word: "right", meaning: "found, and true" },
  false: { word: "false", meaning: "found, but never happens" },
  missing: { word: "missing", meaning: "true, but not found" },
  confirmed: { word: "confirmed", meaning: "found, and it ran" },
  missed: { word: "missed", meaning: "ran, but not found" },
  untaken: { word: "not taken", meaning: "though its call ran" },
  unreached: { word: "never reached", meaning: "its call did not run" },
  optional: { word: "optional", meaning: "through a library" },
  unjudged: { word: "not judged", meaning: "outside the truth" },
  agreed: { word: "agreed", meaning: "found by all" },
  disputed: { word: "disputed", meaning: "found, but not by all" },
  absent: { word: "not found", meaning: "found only by others" },
  added: { word: "added", meaning: "only in this version" },
  removed: { word: "removed", meaning: "only in the pinned one" },
  kept: { word: "kept", meaning: "in both versions" },
  handover: { word: "handed over", meaning: "a library may call it; no edge" },
  elsewhere: { word: "others only", meaning: "not in this graph" },
};

export const LOWER_BOUND = "A run cannot refute an edge, so precision is a lower bound.";

/** What a disagreement is called, and an edge that has one. */
export function wordsFor({ patched }: Comparison): { noun: string; state: string } {
  return patched ? { noun: "change", state: "changed" } : { noun: "disagreement", state: "in dispute" };
}

/** Whose verdicts a drawing shows, and with whom they are compared where there is no truth. */
export interface Lens {
  own: readonly string[];
  among: readonly string[];
}

export function lineOf(edge: ComparedEdge, { own, among }: Lens): Line | undefined {
  const mark = jointMark(edge, own);
  if (!mark && own.some((id) => edge.takers?.[id])) return "handover";
  if (mark !== "disputed" && mark !== "absent") return mark;
  const finders = among.filter((id) => isFound(edge.marks[id])).length;
  return finders === 0 ? undefined : finders === among.length ? "agreed" : mark;
}

export function inLegendOrder(lines: ReadonlySet<Line | undefined>): Line[] {
  return (Object.keys(MARKS) as Line[]).filter((line) => lines.has(line));
}

/** The marks that a card counts. All have the same number of agreed edges, so that says nothing. */
export function countedMarks({ scored, ran, patched }: Comparison): Mark[] {
  if (patched) return ["added", "removed", "kept"];
  if (ran) return ["confirmed", "missed", "untaken", "unreached", "optional"];
  return scored ? ["right", "false", "missing"] : ["disputed", "absent"];
}

export function precisionOf({ precision, lowerBound }: Pick<Score, "precision" | "lowerBound">): string {
  return (lowerBound && precision !== null && precision < 1 ? "≥" : "") + percent(precision);
}

/** A short piece of the line. */
export function swatch(line: Line): TemplateResult {
  return html`<svg class="swatch link ${line}" viewBox="0 0 22 8" aria-hidden="true">
    <path class="line" d="M1 4H21" />
  </svg>`;
}
