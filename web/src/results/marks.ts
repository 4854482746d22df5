import { html, type TemplateResult } from "lit";
import type { Mark } from "../graph/comparison.ts";

export const MARK_WORDS: Record<Mark, string> = {
  right: "right",
  false: "false",
  missing: "missing",
  unjudged: "not judged",
  agreed: "agreed",
  disputed: "disputed",
  absent: "not found",
};

export const MARK_MEANINGS: Record<Mark, string> = {
  right: "found, and true",
  false: "found, but never happens",
  missing: "true, but not found",
  unjudged: "outside the truth",
  agreed: "found by all",
  disputed: "found here, not by all",
  absent: "found only by others",
};

export function marksInUse(scored: boolean): Mark[] {
  return scored ? ["right", "false", "missing"] : ["agreed", "disputed", "absent"];
}

/** A short piece of the line that panes draw for this mark. */
export function swatch(mark: Mark): TemplateResult {
  return html`<svg class="swatch link ${mark}" viewBox="0 0 22 8" aria-hidden="true">
    <path class="line" d="M1 4H21" />
  </svg>`;
}
