import { html, type TemplateResult } from "lit";
import type { Score } from "../generated/wire.ts";
import type { Comparison, Mark } from "../model/graph/comparison.ts";
import { percent } from "../base/text.ts";

/** Each mark's word, and what it means. */
export const MARKS: Record<Mark, { word: string; meaning: string }> = {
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
  disputed: { word: "disputed", meaning: "found here, not by all" },
  absent: { word: "not found", meaning: "found only by others" },
  kept: { word: "kept", meaning: "in both versions" },
  added: { word: "added", meaning: "only in this version" },
  removed: { word: "removed", meaning: "only in the pinned one" },
};

export const LOWER_BOUND = "A run cannot refute an edge, so precision is a lower bound.";

/** The marks that a pane counts. */
export function marksInUse({ scored, ran, patched }: Comparison): Mark[] {
  if (patched) return ["added", "removed", "kept"];
  if (ran) return ["confirmed", "missed", "untaken", "unreached", "optional"];
  return scored ? ["right", "false", "missing"] : ["agreed", "disputed", "absent"];
}

export function legendMarks(comparison: Comparison): Mark[] {
  const hasUnjudged = [...comparison.counts.values()].some((counts) => counts.has("unjudged"));
  return hasUnjudged ? [...marksInUse(comparison), "unjudged"] : marksInUse(comparison);
}

export function precisionOf({ precision, lowerBound }: Pick<Score, "precision" | "lowerBound">): string {
  return (lowerBound && precision !== null && precision < 1 ? "≥" : "") + percent(precision);
}

/** A short piece of the line that panes draw for this mark. */
export function swatch(mark: Mark): TemplateResult {
  return html`<svg class="swatch link ${mark}" viewBox="0 0 22 8" aria-hidden="true">
    <path class="line" d="M1 4H21" />
  </svg>`;
}
