// A map of modules as a matrix: a row calls a column.

import { nothing, svg, type SVGTemplateResult } from "lit";
import { percent, plural } from "../base/text.ts";
import type { ModuleMap, Part, Tally } from "../model/graph/module-map.ts";
import { shortName } from "../model/graph/names.ts";
import { LABEL_SIZE, shorten, widthOf } from "./labels.ts";
import type { Size } from "./layout/types.ts";

const PITCH = 17;
const BAR = 56;
const GAP = 8;
const LONGEST_LABEL = 22;
/** Of the slanted headings. */
const SLANT = { degrees: 70, sin: 0.94, cos: 0.35 };

const LABELS: Partial<Record<Part["kind"], string>> = {
  others: "(other parts)",
  outside: "(outside)",
  libraries: "(libraries)",
  builtins: "(built-ins)",
};

export function labelOf({ kind, name }: Part, prefix: string): string {
  if (`${name}.` === prefix) return `(${name.slice(name.lastIndexOf(".") + 1)} itself)`;
  return LABELS[kind] ?? shortName(name, prefix) + (kind === "package" ? ".*" : "");
}

export function describeTally({ calls, disputed }: Tally, state: string): string {
  return `${disputed.toLocaleString("en")} of ${plural(calls, "call")} ${state}`;
}

/** A square's area is its number of calls, and its filled part is the share that is in `state`. */
export function drawMatrix(
  { parts, cells }: ModuleMap,
  prefix: string,
  state: string,
): Size & { content: SVGTemplateResult } {
  const labels = parts.map((part) => shorten(labelOf(part, prefix), LONGEST_LABEL));
  const labelWidth = Math.max(0, ...labels.map(widthOf));
  const mostCalls = Math.max(1, ...parts.map(({ calls }) => calls));
  const largest = Math.max(1, ...cells.flat().map(({ calls }) => calls));
  const bars = 2 + labelWidth + GAP;
  const left = bars + BAR + widthOf(" 100%") + GAP;
  const top = Math.max(2 * LABEL_SIZE, labelWidth * SLANT.sin) + GAP;
  const right = left + parts.length * PITCH;
  // Libraries and built-ins are called, but call nothing.
  const rows = parts.map((part, index) => ({ part, index })).filter(({ part }) => part.name || part.calls > 0);
  const bottom = top + rows.length * PITCH;

  /** A row's squares are one path, and their filled parts another: a large map has hundreds. */
  const squares = (tallies: Tally[], shareOf: (tally: Tally) => number): string =>
    tallies
      .map((tally, to) => {
        if (tally.calls === 0) return "";
        const side = 4 + (PITCH - 6) * Math.sqrt(tally.calls / largest);
        const [x, foot, height] = [left + to * PITCH + (PITCH - side) / 2, (PITCH + side) / 2, side * shareOf(tally)];
        return `M${x.toFixed(1)} ${foot.toFixed(1)}h${side.toFixed(1)}v-${height.toFixed(1)}h-${side.toFixed(1)}z`;
      })
      .join("");
  const target = (tally: Tally, from: number, to: number): unknown =>
    tally.calls === 0
      ? nothing
      : svg`<rect class="target square" data-cell="${from} ${to}" x=${left + to * PITCH} width=${PITCH} height=${PITCH}
          ><title>${`${labels[from]} → ${labels[to]}: ${describeTally(tally, state)}`}</title></rect>`;
  const row = ({ part, index }: { part: Part; index: number }, place: number): SVGTemplateResult => {
    const tallies = cells[index] ?? [];
    const length = (count: number): number => (BAR * count) / mostCalls;
    return svg`<g class="part" transform="translate(0 ${top + place * PITCH})">
      <rect class="band ${place % 2 ? "" : "odd"}" width=${right} height=${PITCH} />
      <g class="part-name" data-part=${index} data-node=${part.name || nothing} role="button" tabindex="0">
        <title>${part.name || labels[index]}: ${plural(part.size, "name")}, ${describeTally(part, state)}</title>
        <rect class="target" width=${left} height=${PITCH} />
        <text x=${bars - GAP} y="12.5" text-anchor="end" font-size=${LABEL_SIZE}>${labels[index]}</text>
        <rect class="calm" x=${bars} y="4" width=${length(part.calls)} height="9" />
        <rect class="hot" x=${bars} y="4" width=${length(part.disputed)} height="9" />
        <text class="faint" x=${left - GAP} y="12.5" text-anchor="end" font-size=${LABEL_SIZE}>${part.calls > 0 ? percent(part.disputed / part.calls) : ""}</text>
      </g>
      <rect class="diagonal" x=${left + index * PITCH} width=${PITCH} height=${PITCH} />
      <path class="calm" d=${squares(tallies, () => 1)} />
      <path class="hot" d=${squares(tallies, ({ calls, disputed }) => disputed / calls)} />
      ${tallies.map((tally, to) => target(tally, index, to))}
    </g>`;
  };
  const heading = (label: string, index: number): SVGTemplateResult => {
    const x = left + index * PITCH;
    return svg`<path class="rule" d="M${x} ${top}V${bottom}" />
      <text data-node=${parts[index]?.name || nothing} font-size=${LABEL_SIZE} transform="translate(${x + 12} ${top - 4}) rotate(${-SLANT.degrees})">${label}</text>`;
  };
  const overhang = labels.map((label, index) => left + (index + 1) * PITCH + widthOf(label) * SLANT.cos);
  return {
    width: Math.ceil(Math.max(right, ...overhang)),
    height: Math.ceil(bottom + 2),
    content: svg`<text class="faint" x=${bars - GAP} y=${top - 6} text-anchor="end" font-size=${LABEL_SIZE}>caller</text>
      <text class="faint" x=${bars} y=${top - 6} font-size=${LABEL_SIZE}>${state}</text>
      ${rows.map(row)}${labels.map(heading)}`,
  };
}
