import { nothing, svg, type SVGTemplateResult } from "lit";
import { countMarks, isFound, isMissing, type Mark } from "../model/graph/comparison.ts";
import type { Picture } from "../model/graph/explorer.ts";
import { LABEL_SIZE, LINE_HEIGHT, type Caption } from "./labels.ts";
import { basisOfLink, markOfLink, type SceneLink, type SceneNode } from "./scene.ts";
import type { Box, Route, Size } from "./layout/types.ts";
import { isLibraryPath } from "../model/engine/libraries.ts";
import { plural } from "../base/text.ts";
import { BASES, drawBadge } from "./basis.ts";
import { MARKS } from "./marks.ts";

export function drawLinks({ scene, layout, comparison }: Picture, algorithm: string): unknown[] {
  return scene.links.map((link, index) => {
    const mark = markOfLink(link, algorithm, comparison);
    const route = layout.routes[index];
    if (!mark || !route) return nothing;
    const key = link.edges.length === 1 ? link.edges[0]?.key : undefined;
    const basis = basisOfLink(link, algorithm);
    return svg`<g
      class="link ${mark}"
      data-link=${index}
      data-edge=${(isFound(mark) ? key : undefined) ?? nothing}
      data-removed-edge=${(mark === "removed" ? key : undefined) ?? nothing}
      data-missing-edge=${(isMissing(mark) ? key : undefined) ?? nothing}
    >
      <title>${describeLink(link, scene.nodes, algorithm)}${basis ? `, ${BASES[basis].word}` : ""}</title>
      <path class="reach" d=${route.line} />${drawArrow(route)}${basis ? drawBadge(basis, route.waist) : nothing}
    </g>`;
  });
}

/** A copy of a link, over a highlighter stroke. */
export function drawLitLink(route: Route, mark: Mark): SVGTemplateResult {
  return svg`<g class="link lit ${mark}"><path class="halo" d=${route.line} />${drawArrow(route)}</g>`;
}

export function drawArrow({ line, head }: Route): SVGTemplateResult {
  return svg`<path class="line" d=${line} /><path class="head" d=${head} />`;
}

export function drawNodes({ scene, layout, comparison }: Picture, algorithm: string): unknown[] {
  const changes = comparison.changedNodes.get(algorithm);
  return scene.nodes.map((node, index) => {
    const box = layout.boxes[index];
    const [first] = node.members;
    if (!box || !first) return nothing;
    const { group } = node;
    const kind = group ? `group ${first.module === undefined ? "external" : ""}` : first.kind;
    const origin = isLibraryPath(first.location?.file) ? "library" : "";
    const change = group ? undefined : changes?.get(first.name);
    return svg`<g
      class="node ${kind} ${origin} ${change ?? ""} ${!group && first.name === scene.focus ? "focused" : ""}"
      data-box=${index}
      data-node=${group ? nothing : first.name}
      data-group=${group?.name ?? nothing}
      transform="translate(${box.x.toFixed(1)} ${box.y.toFixed(1)})"
    >
      <title>${group ? `${group.name}: ${plural(group.members.length, "name")}. Click to open.` : first.name + (change ? `: ${change}` : "")}</title>
      <rect width=${box.width} height=${box.height} rx=${first.kind === "module" && !group ? box.height / 2 : 5} />
      ${drawCaption(node.caption, box)}
    </g>`;
  });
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

function describeLink({ from, to, edges }: SceneLink, nodes: SceneNode[], algorithm: string): string {
  const counts = [...countMarks(edges, algorithm)].map(
    ([mark, count]) => `${edges.length > 1 ? `${count} ` : ""}${MARKS[mark].word}`,
  );
  return `${nodes[from]?.label} → ${nodes[to]?.label}: ${counts.join(", ")}`;
}
