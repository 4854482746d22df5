import type { TemplateResult } from "lit";
import { chainsFigure, jointFigure, mapFigure, panesFigure } from "../../drawing/figure.ts";
import type { Session } from "../../model/session/session.ts";
import { canBeDrawn, type Arrangement } from "./arrangement.ts";
import { entrantsIn, lensOf } from "./entrants.ts";
import { withinOf } from "./map-view.ts";

/** What is on show, for one algorithm or for all that are. Throws if there is nothing. */
export function figureOf(session: Session, { kind }: Arrangement, algorithm?: string): TemplateResult {
  const { picture } = session.explorer;
  const all = picture?.comparison.algorithms ?? [];
  if (!picture || all.length === 0) throw new Error("there is no graph yet.");
  if (algorithm !== undefined && !all.includes(algorithm))
    throw new Error(`${session.titleOf(algorithm)} has no graph.`);
  const entrants = entrantsIn(session, picture);
  const lens = algorithm === undefined ? lensOf(session, picture) : { own: [algorithm], among: all };
  const own = entrants.filter(({ id }) => lens.own.includes(id));

  if (session.view.mode === "reach") {
    if (!session.settings.reach) throw new Error("there is no chain yet. Name a function to reach.");
    return chainsFigure(picture, algorithm === undefined ? entrants : own);
  }
  if (kind === "map" || !canBeDrawn(picture)) return mapFigure(picture, own, withinOf(session.view.within, picture));
  const isApart = algorithm !== undefined || kind === "apart" || kind === "pair";
  return isApart ? panesFigure(picture, entrants, lens.own, lens.among) : jointFigure(picture, entrants, lens);
}
