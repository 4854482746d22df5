import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { WeakBasis } from "../model/graph/verdicts.ts";
import type { Point } from "./layout/types.ts";

/** Line styles are taken by the verdicts, and letters by the algorithms, so such an edge gets a round badge. */
export const BASES: Record<WeakBasis, { sign: string; word: string; meaning: string }> = {
  annotation: { sign: ":", word: "by annotation", meaning: "taken at its word" },
  name: { sign: "?", word: "by name", meaning: "a guess" },
};

export function drawBadge(basis: WeakBasis, { x, y }: Point): SVGTemplateResult {
  return svg`<g class="basis" data-basis=${basis} transform="translate(${x.toFixed(1)} ${y.toFixed(1)})">
    <circle r="6.5" /><text y="3.8" text-anchor="middle">${BASES[basis].sign}</text>
  </g>`;
}

export function badge(basis: WeakBasis): TemplateResult {
  return html`<svg class="basis-key" viewBox="-7.5 -7.5 15 15" aria-hidden="true">
    ${drawBadge(basis, { x: 0, y: 0 })}
  </svg>`;
}
