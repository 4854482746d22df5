// The parts of a scene, as SVG.

import { nothing, svg, type SVGTemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { Node } from "../generated/wire.ts";
import { isLibraryPath } from "../model/engine/libraries.ts";
import type { Comparison } from "../model/graph/comparison.ts";
import { shortName } from "../model/graph/names.ts";
import { isFound, isMissing, jointBasis, type ComparedEdge, type Mark } from "../model/graph/verdicts.ts";
import { BASES, drawBadge } from "./basis.ts";
import { LABEL_SIZE, LINE_HEIGHT, type Caption } from "./labels.ts";
import type { Box, Point, Route, Size } from "./layout/types.ts";
import { lineOf, type Lens, type Line } from "./marks.ts";
import type { Scene, SceneLink } from "./scene.ts";
import { describeMarks, drawCells, signatureOf, type Entrant } from "./strips.ts";

/** A link that leaves a strip is always drawn, or the strip would lead nowhere. */
export function lineOfLink({ edge, tag }: SceneLink, lens: Lens): Line | undefined {
  return lineOf(edge, lens) ?? (tag === undefined ? undefined : "elsewhere");
}

/** The attribute that tells scripts what an edge is to an algorithm. */
export function hookOf(mark: Mark | undefined): "data-edge" | "data-missing-edge" | "data-removed-edge" | undefined {
  if (isFound(mark)) return "data-edge";
  return isMissing(mark) ? "data-missing-edge" : mark === "removed" ? "data-removed-edge" : undefined;
}

/** `hooked` is the algorithm whose pane this is, if it is one. */
export function drawLinks(
  { picture, links, layout }: Scene,
  lens: Lens,
  entrants: Entrant[],
  hooked?: string,
): unknown {
  const draw = (link: SceneLink, index: number): unknown => {
    const { edge } = link;
    const [line, route] = [lineOfLink(link, lens), layout.routes[index]];
    if (!line || !route) return nothing;
    const hook = hookOf(edge.marks[hooked ?? ""]);
    const basis = jointBasis(edge, lens.own);
    return svg`<g
      class="link ${line}"
      data-link=${edge.key}
      data-handover=${line === "handover" ? edge.key : nothing}
      data-edge=${hook === "data-edge" ? edge.key : nothing}
      data-missing-edge=${hook === "data-missing-edge" ? edge.key : nothing}
      data-removed-edge=${hook === "data-removed-edge" ? edge.key : nothing}
    >
      <title>${arrowOf(edge, picture.comparison)}: ${describeMarks(edge, entrants)}${basis ? ` (${BASES[basis].word})` : ""}</title>
      <path class="reach" d=${route.line} />${drawArrow(route)}${basis ? drawBadge(basis, route.waist) : nothing}
    </g>`;
  };
  return repeat(links, ({ edge }) => edge.key, draw);
}

export function arrowOf({ caller, callee }: ComparedEdge, { prefix }: Comparison): string {
  return `${shortName(caller, prefix)} → ${shortName(callee, prefix)}`;
}

/** A copy of a link, over a highlighter stroke. */
export function drawLitLink(route: Route, line: Line): SVGTemplateResult {
  return svg`<g class="link lit ${line}"><path class="halo" d=${route.line} />${drawArrow(route)}</g>`;
}

export function drawArrow({ line, head }: Route): SVGTemplateResult {
  return svg`<path class="line" d=${line} /><path class="head" d=${head} />`;
}

/** The classes that give a name's box its look. */
export function looksOf({ kind, location }: Node): string {
  return `node ${kind} ${isLibraryPath(location?.file) ? "library" : ""}`;
}

export function drawNodes({ picture, nodes, layout }: Scene, { own }: Lens, entrants: Entrant[]): unknown {
  const { comparison, subgraph } = picture;
  const stress = `${comparison.algorithms.join()} ${own.join()}`;
  return repeat(
    nodes,
    ({ node }) => node.name,
    ({ node, caption, strips }, index) => {
      const box = layout.boxes[index];
      if (!box) return nothing;
      const change = own.flatMap((id) => comparison.changedNodes.get(id)?.get(node.name) ?? [])[0];
      const drawStrip = (edges: ComparedEdge[], tag: number): unknown => {
        const [[edge], place] = [edges, layout.tags[index]?.[tag]];
        if (!edge || !place) return nothing;
        return svg`<g class="strip" data-strip=${edge.key} transform=${shift(place)}>
          <title>${edges.map((one) => arrowOf(one, comparison)).join("\n")}\n${describeMarks(edge, entrants)}</title>
          ${guard([signatureOf(edge, comparison.algorithms), stress], () => drawCells(edge, entrants, own))}
        </g>`;
      };
      return svg`<g
        class="${looksOf(node)} ${change ?? ""} ${node.name === subgraph.focus ? "focused" : ""}"
        data-node=${node.name}
        transform=${shift(box)}
      >
        <title>${node.name}${change ? `: ${change}` : ""}</title>
        <rect width=${box.width} height=${box.height} rx=${node.kind === "module" ? box.height / 2 : 5} />
        ${guard([caption.qualifier, caption.name, box.width], () => drawCaption(caption, box))}
      </g>${strips.map(drawStrip)}`;
    },
  );
}

export function drawCaption({ qualifier, name, stacked }: Caption, { width, height }: Size): SVGTemplateResult {
  const line = (y: number, content: unknown): SVGTemplateResult =>
    svg`<text x=${width / 2} y=${height / 2 + y} font-size=${LABEL_SIZE} text-anchor="middle">${content}</text>`;
  const faint = qualifier ? svg`<tspan class="faint">${qualifier}</tspan>` : nothing;
  return stacked ? svg`${line(4 - LINE_HEIGHT / 2, faint)}${line(4 + LINE_HEIGHT / 2, name)}` : line(4, [faint, name]);
}

export function drawMatch({ x, y, width, height }: Box): SVGTemplateResult {
  return svg`<rect class="match" x=${x - 3} y=${y - 3} width=${width + 6} height=${height + 6} rx="8" />`;
}

export function shift({ x, y }: Point): string {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
}
