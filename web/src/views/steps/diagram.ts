import { html, nothing, svg, type PropertyValues } from "lit";
import type { NodeKind } from "../../generated/wire.ts";
import { captionOf, LABEL_SIZE } from "../../drawing/labels.ts";
import type { Box, Size } from "../../drawing/layout/types.ts";
import { MARKS, swatch } from "../../drawing/marks.ts";
import { drawArrow, drawCaption } from "../../drawing/shapes.ts";
import type { Mark } from "../../model/graph/verdicts.ts";
import { Panel } from "./panel.ts";
import { arrowsOf, excerptOf, namesOf, planOf, withRoomToGrow, type Arrow, type Outline, type Plan } from "./plan.ts";
import type { Moment, Row } from "./replay.ts";
import { table } from "./tables.ts";

/** With more boxes than this, the whole is listed in place of a drawing. */
const MOST_DRAWN = 150;
/** Around the layout, for a halo and the boxes' own lines. */
const MARGIN = 4;
/** A small drawing grows by up to this, beyond its least scale. */
const MOST_ENLARGED = 1.4;
/** The least size of a name, as a share of the text around it. */
const NAME_SHARE = { page: 0.85, slide: 1 };

/** What makes a diagram a call graph. */
export interface Functions {
  labelOf: (name: string) => string;
  kindOf: (name: string) => NodeKind;
  markOf: (caller: string, callee: string) => Mark | undefined;
}

/** Rows as boxes and arrows. If all that there will be fits, each has its place from the start, and nothing moves. */
export class Diagram extends Panel {
  static override properties = { ...Panel.properties, rows: {}, extent: {}, functions: {} };
  declare moment: Moment;
  declare rows: Row[];
  /** All the rows that there will be. */
  declare extent: Outline[];
  declare functions: Functions | undefined;
  /** Set before the element is connected. */
  declare isOnSlide: boolean;
  /** Where the whole does not fit: whether it scrolls, or gives way to the part around the step. */
  #scrolls: boolean | undefined;
  #extent: Arrow[] = [];
  #present: Arrow[] = [];
  #leastScale = 1;
  /** The plans for this extent in this room. */
  #plans: { key?: string; whole?: Plan; excerpt?: Plan; grown?: { key: string; plan: Plan } } = {};
  #plan: Plan | undefined;

  protected override willUpdate(changed: PropertyValues): void {
    this.#scrolls ??= !this.isOnSlide;
    if (changed.has("extent")) this.#extent = arrowsOf(this.extent);
    if (changed.has("rows")) this.#present = arrowsOf(this.rows);
    if (changed.has("functions")) this.#plans = {};
    if (!this.size || !this.isConnected) return;
    const textSize = parseFloat(getComputedStyle(this).fontSize);
    this.#leastScale = Math.max(1, (textSize * NAME_SHARE[this.isOnSlide ? "slide" : "page"]) / LABEL_SIZE);
    // Sizes are rounded up to whole pixels when they are drawn.
    const inner = (pixels: number): number => (pixels - 2) / this.#leastScale - 2 * MARGIN - 1;
    this.#plan = this.#planFor({ width: inner(this.size.width), height: inner(this.size.height) });
  }

  #planFor(room: Size): Plan | undefined {
    const [extent, present] = [this.#extent, this.#present];
    const captionFor = (name: string) => captionOf(this.#labelOf(name), this.functions?.kindOf(name));
    const plan = (arrows: Arrow[]): Plan => planOf(arrows, captionFor, room);
    const keyOf = (arrows: Arrow[]): string => arrows.map(({ key }) => key).join();
    const key = `${room.width} ${room.height} ${keyOf(extent)}`;
    if (key !== this.#plans.key)
      this.#plans = { key, whole: namesOf(extent).size <= MOST_DRAWN ? plan(extent) : undefined };
    const plans = this.#plans;
    if (plans.whole?.layout.fits || present.length === 0) return plans.whole;
    if (!this.#scrolls) {
      const mentions = this.moment.step?.text.split("`").filter((_, index) => index % 2) ?? [];
      return (plans.excerpt = excerptOf(present, extent, mentions, plan, plans.excerpt));
    }
    if (namesOf(present).size > MOST_DRAWN) return undefined;
    const arrows = withRoomToGrow(present, extent);
    if (plans.grown?.key !== keyOf(arrows)) plans.grown = { key: keyOf(arrows), plan: plan(arrows) };
    return plans.grown.plan;
  }

  #labelOf(name: string): string {
    return this.functions?.labelOf(name) ?? name;
  }

  get #drawn(): Arrow[] {
    return this.#present.filter(({ key }) => this.#plan?.keys.has(key));
  }

  #markOf({ from, to = "", change }: Arrow): Mark {
    return change === "lost" ? "removed" : (this.functions?.markOf(from, to) ?? "agreed");
  }

  protected override notes(): unknown {
    const drawn = this.#drawn;
    const toggle = (): void => {
      this.#scrolls = !this.#scrolls;
      this.followAgain();
    };
    const note = (text: string, action: string): unknown =>
      html`<span class="away">${text}</span><button type="button" class="text" @click=${toggle}>${action}</button>`;
    const marks = new Set(this.isOnSlide ? drawn.map((arrow) => this.#markOf(arrow)) : []);
    const key = [...marks]
      .filter((mark) => mark !== "agreed" && mark !== "removed")
      .map((mark) => html`<span class="count ${mark}">${swatch(mark)}${MARKS[mark].word}</span>`);
    if (!this.size || this.rows.length === 0) return nothing;
    if (!this.#plan) return note("listed", "Draw a part");
    const away = this.away.above + this.away.elsewhere;
    if (this.#scrolls) return [key, away > 0 ? note(`${away} out of sight`, "Fit a part") : nothing];
    const arrows = (all: Arrow[]): number => all.filter(({ to }) => to !== undefined).length;
    const [part, whole, unit] =
      arrows(drawn) < arrows(this.#present)
        ? [arrows(drawn), arrows(this.#present), "arrows"]
        : [namesOf(drawn).size, namesOf(this.#present).size, "boxes"];
    return [key, part < whole ? note(`${part} of ${whole} ${unit}`, "All") : nothing];
  }

  protected override body(): unknown {
    const [plan, { size }] = [this.#plan, this];
    if (!size) return nothing;
    if (this.rows.length === 0) return this.content;
    const label = (name: string): string => this.#labelOf(name);
    const listed = table(
      this.rows.map((row) => ({
        ...row,
        group: "",
        name: label(row.group + row.name),
        values: row.values.map(label),
        gained: plan ? [] : row.gained.map(label),
      })),
    );
    if (!plan) return listed;
    const [width, height] = [plan.layout.width + 2 * MARGIN, plan.layout.height + 2 * MARGIN];
    const filling = Math.min((size.width - 2) / width, (size.height - 2) / height);
    const scale = Math.max(this.#leastScale, Math.min(filling, MOST_ENLARGED * this.#leastScale));
    // As a property: a host's content security policy may forbid the attribute.
    const style = `width: ${Math.ceil(width * scale)}px; height: ${Math.ceil(height * scale)}px`;
    return html`<svg
        class="graph"
        viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}"
        aria-hidden="true"
        .style=${style}
      >
        ${this.#arrows(plan)}${this.#boxes(plan)}
      </svg>
      <div class="unseen">${listed}</div>`;
  }

  #arrows({ links, layout }: Plan): unknown[] {
    const routes = new Map(links.map(({ key }, index) => [key, layout.routes[index]]));
    // What has changed is drawn last, over the rest.
    const ordered = this.#drawn.toSorted((a, b) => Number(Boolean(a.change)) - Number(Boolean(b.change)));
    return ordered.map((arrow) => {
      const { key, from, to = "", change } = arrow;
      const route = routes.get(key);
      if (!route) return nothing;
      return svg`<g
        class="link ${this.#markOf(arrow)} ${change === "gained" ? "fresh" : ""}"
        transform=${route.origin ? `translate(${route.origin.x} ${route.origin.y})` : nothing}
        data-arrow=${change === "lost" ? nothing : `${this.#labelOf(from)}->${this.#labelOf(to)}`}
      >${change === "gained" ? svg`<path class="halo" d=${route.line} />` : nothing}${drawArrow(route)}</g>`;
    });
  }

  #boxes({ boxes, layout }: Plan): unknown[] {
    const drawn = this.#drawn;
    const [present, fresh] = [namesOf(drawn), namesOf(drawn.filter(({ change }) => change === "gained"))];
    const bySource = Map.groupBy(drawn, ({ from }) => from);
    return boxes.map(({ name, caption, fields }, index) => {
      const box = layout.boxes[index];
      if (!box || !present.has(name)) return nothing;
      const kind = this.functions?.kindOf(name) ?? (isValue(name) ? "class" : "");
      const isRound = kind === (this.functions ? "module" : "class");
      const tags = fields.map((field, tag) => {
        const place = layout.tags[index]?.[tag];
        return place && bySource.get(name)?.some((arrow) => arrow.field === field) ? drawField(field, place) : nothing;
      });
      return svg`<g
          class="node ${kind} ${fresh.has(name) ? "fresh" : ""}"
          data-node=${this.functions ? name : nothing}
          transform="translate(${box.x} ${box.y})"
        >
          <title>${name}</title>
          <rect width=${box.width} height=${box.height} rx=${isRound ? LABEL_SIZE : 4} />
          ${drawCaption(caption, box)}
        </g>${tags}`;
    });
  }
}

/** An object, a function or a class, as opposed to a place that holds one. */
function isValue(name: string): boolean {
  return /^(def|class|module) |^["\d]|@\d|\(\)$/.test(name) && !/[)\d][.[]/.test(name);
}

function drawField(field: string, { x, y, width, height }: Box): unknown {
  return svg`<g class="field-name" transform="translate(${x} ${y})">
    <rect width=${width} height=${height} rx="3" />
    <text x=${width / 2} y=${height / 2 + 4} font-size=${LABEL_SIZE}>${field}</text>
  </g>`;
}

customElements.define("callscope-diagram", Diagram);
