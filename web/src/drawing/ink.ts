import type { Picture } from "../model/graph/explorer.ts";
import { isDisputed, isMissing, jointBasis, type ComparedEdge, type WeakBasis } from "../model/graph/verdicts.ts";
import { inLegendOrder, lineOf, type Lens, type Line } from "./marks.ts";

/** What a legend has to explain. */
export interface Ink {
  lines: Line[];
  bases: WeakBasis[];
  /** An edge whose strip has as many kinds of cell as there are, if any has one. */
  disputed: ComparedEdge | undefined;
}

/** `lenses` has one for each pane. */
export function inkOf({ comparison, subgraph }: Picture, lenses: Lens[], hasStrips: boolean): Ink {
  const [lines, bases] = [new Set<Line | undefined>(), new Set<WeakBasis | undefined>()];
  for (const lens of lenses)
    for (const edge of subgraph.edges) {
      lines.add(lineOf(edge, lens) ?? (hasStrips ? "elsewhere" : undefined));
      bases.add(jointBasis(edge, lens.own));
    }
  for (const lens of lenses) for (const handover of subgraph.handovers) lines.add(lineOf(handover, lens));
  const strips = hasStrips ? subgraph.edges.filter((edge) => isDisputed(edge, comparison.algorithms)) : [];
  return {
    lines: inLegendOrder(lines),
    bases: (["annotation", "name"] as const).filter((basis) => bases.has(basis)),
    disputed: strips.find(({ marks }) => Object.values(marks).some(isMissing)) ?? strips[0],
  };
}
