// An answer to the question of reach, as SVG: boxes from the top down, with the source of each step between them.

import { svg, type SVGTemplateResult } from "lit";
import type { ChainStep } from "../generated/wire.ts";
import { withoutPrefix } from "../model/engine/libraries.ts";
import { successOf } from "../model/engine/report.ts";
import type { Picture } from "../model/graph/explorer.ts";
import { shortName } from "../model/graph/names.ts";
import { BASES } from "./basis.ts";
import { LABEL_SIZE, shorten, widthOf } from "./labels.ts";
import type { Size } from "./layout/types.ts";
import { drawCaption, looksOf, shift } from "./shapes.ts";

const BOX = 23;
const STEP = 40;
const INDENT = 26;
const LONGEST_SOURCE = 64;
const LINE = 17;
const WORDS_IN_A_LINE = /\S.{0,55}(?=\s|$)|\S+/g;

export function drawChain({ report, comparison }: Picture, algorithm: string): Size & { content: unknown } {
  const reach = successOf(report, algorithm)?.reach ?? { problem: "No answer." };
  if ("problem" in reach || reach.chain.length === 0) {
    const sentences =
      "problem" in reach
        ? [reach.problem]
        : [`${reach.summary.replaceAll("`", "")}.`, ...reach.doubts.map(({ explanation }) => `? ${explanation}`)];
    const lines = sentences.flatMap((sentence) => sentence.match(WORDS_IN_A_LINE) ?? []);
    const content = lines.map((line, index) => svg`<text class="source" y=${LABEL_SIZE + index * LINE}>${line}</text>`);
    return { content, width: Math.max(0, ...lines.map(widthOf)), height: lines.length * LINE };
  }

  const names = [...reach.chain.slice(0, 1).map(({ from }) => from), ...reach.chain.map(({ to }) => to)];
  const boxes = names.map((name) => {
    const node = comparison.nodes.get(name) ?? { name, kind: "external" as const };
    const qualifier = node.kind === "module" || node.kind === "class" ? `${node.kind} ` : "";
    const label = shortName(name, comparison.prefix);
    return {
      node,
      caption: { qualifier, name: label, stacked: false, width: widthOf(qualifier + label) + 14, height: BOX },
    };
  });
  const steps = reach.chain.map((step) => ({ step, lines: [shorten(step.text, LONGEST_SOURCE), whereOf(step)] }));
  const drawBox = ({ node, caption }: (typeof boxes)[number], index: number): SVGTemplateResult => svg`
    <g class=${looksOf(node)} data-node=${node.name} transform=${shift({ x: 0, y: index * (BOX + STEP) })}>
      <rect width=${caption.width} height=${BOX} rx="5" />${drawCaption(caption, caption)}
    </g>`;
  const drawStep = ({ step, lines }: (typeof steps)[number], index: number): SVGTemplateResult => svg`
    <g data-step="${step.from}->${step.to}" transform=${shift({ x: 0, y: index * (BOX + STEP) + BOX })}>
      <g class="link agreed ${isCall(step) ? "" : "no-call"}">
        <path class="line" d="M14 0V${STEP - 7}" /><path class="head" d="M14 ${STEP}l-3.6 -7h7.2z" />
      </g>
      ${lines.map((line, row) => svg`<text class="source" x=${INDENT} y=${16 + 15 * row}>${line}</text>`)}
    </g>`;
  return {
    content: [steps.map(drawStep), boxes.map(drawBox)],
    width: Math.max(
      ...boxes.map(({ caption }) => caption.width),
      ...steps.flatMap(({ lines }) => lines.map((line) => INDENT + widthOf(line))),
    ),
    height: steps.length * (BOX + STEP) + BOX,
  };
}

export function isCall({ passage, handover }: ChainStep): boolean {
  return passage === "call" && !handover;
}

/** How a step is taken, if not by a plain call. */
export function mannerOf({ passage, kind, handover, via }: ChainStep): string | undefined {
  if (handover) return via ? `handed over to ${via}` : "handed over";
  return { call: kind === "call" ? undefined : kind, import: "import", class: "class body" }[passage];
}

function whereOf(step: ChainStep): string {
  const { location, basis } = step;
  const parts = [
    `${withoutPrefix(location.file)}:${location.line}`,
    mannerOf(step),
    basis !== "flow" && BASES[basis].word,
  ];
  return parts.filter(Boolean).join(", ");
}
