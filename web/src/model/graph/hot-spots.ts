import { forEach, type Pausable } from "../../base/slices.ts";
import { concerns, type Tally } from "./module-map.ts";
import { isDisagreement, isFound, type ComparedEdge } from "./verdicts.ts";

/** A caller, with the tally of its calls. */
export interface HotSpot extends Tally {
  name: string;
  /** For each algorithm, how many of them it found. */
  found: number[];
  /** Over its calls, the pairs of algorithms that differ: an even split counts for more than one dissenter. */
  discord: number;
}

/** The callers of the edges that count, those on which the algorithms differ most first. */
export function* hotSpots(
  edges: ComparedEdge[],
  algorithms: readonly string[],
  isCounted: (edge: ComparedEdge) => boolean,
): Pausable<HotSpot[]> {
  const spots = new Map<string, HotSpot>();
  yield* forEach(edges, (edge) => {
    if (!isCounted(edge) || !concerns(edge, algorithms)) return;
    let spot = spots.get(edge.caller);
    if (!spot) {
      spot = { name: edge.caller, calls: 0, disputed: 0, discord: 0, found: algorithms.map(() => 0) };
      spots.set(edge.caller, spot);
    }
    const { found } = spot;
    let finders = 0;
    algorithms.forEach((id, index) => {
      if (!isFound(edge.marks[id])) return;
      finders++;
      found[index] = (found[index] ?? 0) + 1;
    });
    spot.calls++;
    if (!isDisagreement(edge, algorithms)) return;
    spot.disputed++;
    // Where all agree, it is the truth that differs from each.
    spot.discord += finders * (algorithms.length - finders) || algorithms.length;
  });
  return [...spots.values()].sort((a, b) => b.discord - a.discord || b.calls - a.calls);
}
