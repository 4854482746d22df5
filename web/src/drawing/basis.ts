import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { Comparison, WeakBasis } from "../model/graph/comparison.ts";
import type { Point } from "./layout/types.ts";

/** Line styles are taken by the verdicts, so an edge that rests on less than flow gets a badge. */
export const BASES: Record<WeakBasis, { letter: string; word: string; meaning: string }> = {
  annotation: { letter: "A", word: "by annotation", meaning: "taken at its word" },
  name: { letter: "?", word: "by name", meaning: "a guess" },
};

/** The legend asks at every hover, and there may be a hundred thousand edges. */
const inUse = new WeakMap<Comparison["edges"], WeakBasis[]>();

export function basesInUse({ edges }: Comparison): WeakBasis[] {
  const known = inUse.get(edges);
  if (known) return known;
  const used = new Set<WeakBasis | undefined>();
  for (const { bases } of edges) for (const algorithm in bases) used.add(bases[algorithm]);
  const found = (["annotation", "name"] as const).filter((basis) => used.has(basis));
  inUse.set(edges, found);
  return found;
}

export function drawBadge(basis: WeakBasis, { x, y }: Point): SVGTemplateResult {
  return svg`<g class="basis" data-basis=${basis} transform="translate(${x.toFixed(1)} ${y.toFixed(1)})">
    <rect x="-5.5" y="-5.5" width="11" height="11" rx="5.5" /><text y="3" text-anchor="middle">${BASES[basis].letter}</text>
  </g>`;
}

export function badge(basis: WeakBasis): TemplateResult {
  return html`<svg class="basis-key" viewBox="-7 -7 14 14" aria-hidden="true">
    ${drawBadge(basis, { x: 0, y: 0 })}
  </svg>`;
}
