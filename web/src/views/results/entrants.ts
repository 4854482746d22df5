import type { Lens } from "../../drawing/marks.ts";
import { entrantsOf, type Entrant } from "../../drawing/strips.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { Session } from "../../model/session/session.ts";

/** The algorithms that have a graph in the picture. Each keeps its letter whichever are chosen. */
export function entrantsIn({ lettered }: Session, { comparison }: Picture): Entrant[] {
  return comparison.algorithms.flatMap((id) => entrantsOf(lettered).filter((entrant) => entrant.id === id));
}

/** The one or two algorithms that the user singled out, as far as they have graphs. */
export function shownIn({ view }: Session, picture: Picture | undefined): string[] {
  return (picture?.comparison.algorithms ?? []).filter((id) => view.shown?.includes(id)).slice(0, 2);
}

/** One is compared with all the others, and two with each other. */
export function lensOf(session: Session, picture: Picture): Lens {
  const [shown, all] = [shownIn(session, picture), picture.comparison.algorithms];
  return { own: shown.length > 0 ? shown : all, among: shown.length > 1 ? shown : all };
}
