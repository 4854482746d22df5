import { html, nothing, svg, type SVGTemplateResult } from "lit";
import type { RowChange } from "../../generated/wire.ts";
import { frameOf } from "../../drawing/frame.ts";
import { captionOf, LABEL_SIZE, type Caption } from "../../drawing/labels.ts";
import { layOut } from "../../drawing/layout/layout.ts";
import type { Layout, Link } from "../../drawing/layout/types.ts";
import { drawArrow, drawCaption } from "../../drawing/shapes.ts";
import { LightElement } from "../ui/element.ts";
import type { Session } from "../../model/session/session.ts";
import type { Row } from "./replay.ts";
import { showFresh, table } from "./tables.ts";

/** With more boxes than this, the rows are listed in place of a drawing. */
const MOST_DRAWN = 150;
/** A drawing that would be smaller than this scrolls instead. */
const SMALLEST_SCALE = 0.72;

export type Outline = Pick<RowChange, "group" | "name" | "values">;

interface Plan {
  key: string;
  names: string[];
  captions: Caption[];
  links: Link[];
  layout?: Layout;
}

/** A field is an arrow from its object. Any other row is a box. */
function sourceOf({ group, name }: Outline): string {
  return group || name;
}

function planOf(extent: Outline[]): Plan {
  const indexes = new Map<string, number>();
  const indexOf = (name: string): number => indexes.get(name) ?? indexes.set(name, indexes.size).size - 1;
  const links = new Map<string, Link>();
  for (const row of extent) {
    const from = indexOf(sourceOf(row));
    for (const to of (row.values ?? []).map(indexOf)) links.set(`${from} ${to}`, { from, to });
  }
  const names = [...indexes.keys()];
  return {
    key: JSON.stringify([names, [...links.keys()]]),
    names,
    captions: names.map((name) => captionOf(name)),
    links: [...links.values()],
  };
}

/** Rows as boxes and arrows. Each has its place from the start, so nothing moves as they appear. */
export class Diagram extends LightElement {
  static override properties = { rows: {}, extent: {}, markOf: {} };
  declare session: Session;
  declare rows: Row[];
  /** All the rows that there will be. */
  declare extent: Outline[];
  /** The class of the arrow between two names. */
  declare markOf: ((from: string, to: string) => string | undefined) | undefined;
  #plan: Plan | undefined;

  protected override willUpdate(changed: Map<string, unknown>): void {
    const plan = changed.has("extent") ? planOf(this.extent) : this.#plan;
    if (!plan || plan.key === this.#plan?.key) return;
    this.#plan = plan;
    if (plan.names.length > MOST_DRAWN) return;
    plan.layout = layOut({ shapes: plan.captions, links: plan.links }, { width: 600, height: 300 });
  }

  protected override updated(): void {
    showFresh(this.parentElement);
  }

  protected override render(): unknown {
    const plan = this.#plan;
    if (this.rows.length === 0) return html`<p class="hint empty">It is empty.</p>`;
    const listed = table(this.rows.map((row) => ({ ...row, group: "", name: row.group + row.name })));
    if (!plan?.layout) return html`<div class=${plan && plan.names.length > MOST_DRAWN ? "" : "late"}>${listed}</div>`;
    const { x, y, width, height } = frameOf(plan.layout);
    // As a property: a host's content security policy may forbid the attribute.
    const size = `min-width: ${width * SMALLEST_SCALE}px; min-height: ${height * SMALLEST_SCALE}px`;
    return html`<svg class="graph" viewBox="${x} ${y} ${width} ${height}" aria-hidden="true" .style=${size}>
        ${this.#arrows(plan, plan.layout)}${this.#boxes(plan, plan.layout)}
      </svg>
      <div class="unseen">${listed}</div>`;
  }

  #arrows({ names, links }: Plan, { routes }: Layout): unknown[] {
    const bySource = Map.groupBy(this.rows, sourceOf);
    return links.map(({ from, to }, index) => {
      const [source = "", target = "", route] = [names[from], names[to], routes[index]];
      const rows = bySource.get(source) ?? [];
      const held = rows.filter(({ values }) => values.includes(target));
      const shown = held.length > 0 ? held : rows.filter(({ lost }) => lost.includes(target));
      if (!route || shown.length === 0) return nothing;
      const isFresh = held.some(({ gained }) => gained.includes(target));
      const mark = held.length === 0 ? "removed" : (this.markOf?.(source, target) ?? "agreed");
      const fields = shown.flatMap(({ group, name }) => (group ? name : [])).join(" ");
      return svg`<g class="link ${mark} ${isFresh ? "fresh" : ""}" data-arrow=${held.length > 0 ? `${source}->${target}` : nothing}>
        ${isFresh ? svg`<path class="halo" d=${route.line} />` : nothing}${drawArrow(route)}
        ${fields ? svg`<text class="field-name" x=${route.waist.x} y=${route.waist.y - 4} font-size=${LABEL_SIZE - 2}>${fields}</text>` : nothing}
      </g>`;
    });
  }

  #boxes({ names, captions }: Plan, { boxes }: Layout): (SVGTemplateResult | typeof nothing)[] {
    const present = new Set(this.rows.flatMap((row) => [sourceOf(row), ...row.values, ...row.lost]));
    const fresh = new Set(this.rows.filter(({ isNew, values }) => isNew && values.length === 0).map(sourceOf));
    return names.map((name, index) => {
      const [box, caption] = [boxes[index], captions[index]];
      if (!box || !caption || !present.has(name)) return nothing;
      const isValue = /^(def|class|module) |@\d|\(\)$/.test(name) && !/[)\d][.[]/.test(name);
      return svg`<g class="node ${isValue ? "class" : ""} ${fresh.has(name) ? "fresh" : ""}" transform="translate(${box.x} ${box.y})">
        <title>${name}</title>
        <rect width=${box.width} height=${box.height} rx=${isValue ? box.height / 2 : 5} />
        ${drawCaption(caption, box)}
      </g>`;
    });
  }
}

customElements.define("callscope-diagram", Diagram);
