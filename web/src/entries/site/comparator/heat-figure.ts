import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { Benchmark } from "../../../generated/wire.ts";
import { captionLines } from "./caption.ts";
import type { Series } from "./columns.ts";
import { categoriesOf, categoryTitle, heatOf, namesOf, patchesOf, SHOWN, totalsOf, type Shown } from "./heat-map.ts";

const [MARGIN, ROW, GAP, LINE, LETTER] = [12, 21, 6, 16, 6.6];

/** The heat map as an image, with the sentences that say how it was made. */
export function heatFigure(benchmark: Benchmark, all: Series[], shown: Shown): TemplateResult {
  const categories = [...categoriesOf(benchmark), undefined];
  const columns = all.flatMap((series) => series.columns);
  const names = namesOf(shown);
  const hasProfiles = columns.length > all.length;
  const patchWidth = Math.max(
    66,
    ...all.map(({ title, columns }) => (title.length * 8) / columns.length / names.length),
  );
  const columnWidth = patchWidth * names.length;
  const left = MARGIN + GAP + Math.max(...categories.map((name) => categoryTitle(name).length)) * LETTER;
  const top = MARGIN + LINE * (1 + Number(hasProfiles) + (names.length - 1)) + GAP;
  const xs = columns.map(({ series }, index) => left + index * columnWidth + all.indexOf(series) * GAP);
  const width = Math.ceil(Math.max(360, (xs.at(-1) ?? 0) + columnWidth + MARGIN));
  const caption = captionLines(benchmark, columns, width - 2 * MARGIN);
  const captionTop = top + categories.length * ROW + 2 * GAP;
  const height = captionTop + caption.length * LINE + MARGIN;
  const centred = (style: string, x: number, y: number, text: unknown): SVGTemplateResult =>
    svg`<text class=${style} x=${x} y=${y} text-anchor="middle">${text}</text>`;

  const headings = columns.map((column, index) => {
    const [x, { series, run }] = [xs[index] ?? 0, column];
    return [
      column === series.columns[0]
        ? centred("name", x + (series.columns.length * columnWidth) / 2, MARGIN + 12, series.title)
        : nothing,
      hasProfiles ? centred("tick", x + columnWidth / 2, MARGIN + 12 + LINE, run.language) : nothing,
      names.length === 1
        ? nothing
        : names.map((name, at) => centred("tick", x + (at + 0.5) * patchWidth, top - GAP - 2, name)),
    ];
  });
  const rows = categories.map((category, row) => {
    const y = top + row * ROW + (category === undefined ? GAP : 0);
    const style = category === undefined ? "value total" : "value";
    const cells = columns.map((column, index) => {
      const totals = totalsOf(column, category);
      return (totals ? patchesOf(totals, shown, benchmark) : []).map(({ text, share }, at) => {
        const x = (xs[index] ?? 0) + at * patchWidth;
        return svg`<g class="patch ${heatOf(share)}">
          <rect x=${x} y=${y} width=${patchWidth - 1} height=${ROW - 1} />${centred(style, x + patchWidth / 2, y + 14, text)}
        </g>`;
      });
    });
    return svg`<text class=${style} x=${MARGIN} y=${y + 14}>${categoryTitle(category)}</text>${cells}`;
  });
  return html`<svg class="chart" width=${width} height=${height} viewBox="0 0 ${width} ${height}">
    <rect class="paper" width=${width} height=${height} />
    <text class="tick" x=${MARGIN} y=${MARGIN + 12}>${SHOWN.find(({ value }) => value === shown)?.label}</text>
    ${headings}${rows}
    ${caption.map((line, index) => svg`<text class="tick" x=${MARGIN} y=${captionTop + (index + 1) * LINE}>${line}</text>`)}
  </svg>`;
}
