import { html, nothing, type TemplateResult } from "lit";
import { badge, BASES } from "../../drawing/basis.ts";
import { inkOf } from "../../drawing/ink.ts";
import { LOWER_BOUND, MARKS, swatch, wordsFor, type Lens } from "../../drawing/marks.ts";
import { strip } from "../../drawing/strips.ts";
import type { Comparison } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { isMissing } from "../../model/graph/verdicts.ts";
import type { Session } from "../../model/session/session.ts";
import type { Arrangement } from "./arrangement.ts";
import { entrantsIn, lensOf } from "./entrants.ts";

/** Explains what is drawn, and nothing else. The table has its own words, and so has no arrangement. */
export function legend(session: Session, picture: Picture, kind: Arrangement["kind"] | undefined): unknown[] {
  const { comparison, report } = picture;
  const partial = report.trace?.partial ? html`<b class="problem">Partial run.</b> ` : nothing;
  const bound = comparison.ran ? html`<span class="bound">${partial}${LOWER_BOUND}</span>` : nothing;
  if (kind === undefined) return [bound];
  if (kind === "map") return [mapKey(comparison), bound];

  const lens = lensOf(session, picture);
  const isApart = kind === "apart" || kind === "pair";
  const lenses: Lens[] = isApart ? lens.own.map((id) => ({ ...lens, own: [id] })) : [lens];
  const { lines, bases, disputed } = inkOf(picture, lenses, !isApart);
  const entry = (looks: string, sign: TemplateResult, { word, meaning }: { word: string; meaning: string }): unknown =>
    html`<span class="count ${looks}">${sign}<b>${word}</b><span class="hint">${meaning}</span></span>`;
  const sample = kind === "focus" ? picture.subgraph.edges[0] : disputed;
  const hasOutlines = Object.values(disputed?.marks ?? {}).some(isMissing);
  const strips = {
    word: "who has it",
    meaning: hasOutlines ? "filled: found; outlined: missed" : "the filled letters",
  };
  return [
    lines.map((line) => entry(line, swatch(line), MARKS[line])),
    sample
      ? entry("agreed", strip(disputed ?? sample, entrantsIn(session, picture), comparison.algorithms), strips)
      : nothing,
    bases.map((basis) => entry("agreed", badge(basis), BASES[basis])),
    bound,
  ];
}

function mapKey(comparison: Comparison): TemplateResult {
  const against = comparison.scored ? "from each other or the truth" : "";
  const share = comparison.patched ? "since the pinned version" : `where the algorithms differ ${against}`;
  return html`<span class="count agreed"
      ><i class="calm"></i><b>calls</b><span class="hint">from a row to a column; a larger square has more</span></span
    ><span class="count disputed"
      ><i class="hot"></i><b>${wordsFor(comparison).state}</b><span class="hint">${share}</span></span
    >`;
}
