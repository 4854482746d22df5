import { html, nothing, type PropertyValues } from "lit";
import type { Size } from "../../drawing/layout/types.ts";
import { LightElement } from "../ui/element.ts";

/** What a panel scrolls to, best first. */
const WANTED = ["[aria-current]", ".fresh", ".current + ul > li"];
/** How much of its height a panel turns by. */
const PAGE = 0.8;

/** A card of a run's state. It scrolls to what the step changed, and says how much is out of sight. */
export class Panel extends LightElement {
  static override properties = { heading: {}, hint: {}, content: {}, moment: {} };
  declare heading: string;
  declare hint: string | undefined;
  declare content: unknown;
  /** Anything that is another at each step. */
  declare moment: unknown;
  /** The body's, in pixels, once it is known. */
  protected size: Size | undefined;
  /** How many rows or boxes are not wholly in view. */
  protected away = { above: 0, elsewhere: 0 };
  #isFollowing = true;

  readonly #resizes = new ResizeObserver(() => {
    const body = this.#body;
    if (!body?.offsetHeight) return;
    this.size = { width: body.offsetWidth, height: body.offsetHeight };
    this.followAgain();
  });

  override connectedCallback(): void {
    super.connectedCallback();
    void this.updateComplete.then(() => this.isConnected && this.#body && this.#resizes.observe(this.#body));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  get #body(): HTMLElement | null {
    return this.querySelector(".state-body");
  }

  protected followAgain(): void {
    this.#isFollowing = true;
    this.requestUpdate();
  }

  protected override render(): unknown {
    return html`<header>
        <h2 title=${this.hint ?? nothing}>${this.heading}</h2>
        ${this.notes()}
      </header>
      ${this.hint ? html`<p class="hint">${this.hint}</p>` : nothing}
      <div class="state-body" role="group" aria-label=${this.heading} tabindex="0" @scroll=${this.#count}>
        ${this.body()}
      </div>`;
  }

  protected body(): unknown {
    return this.content;
  }

  protected notes(): unknown {
    const note = (count: number, where: string, direction: number): unknown => {
      const turn = (): void => this.#body?.scrollBy(0, direction * PAGE * this.#body.clientHeight);
      return count > 0
        ? html`<button type="button" class="text away ${where}" @click=${turn}>
            ${count.toLocaleString("en")} <span>${where}</span>
          </button>`
        : nothing;
    };
    return [note(this.away.above, "above", -1), note(this.away.elsewhere, "below", 1)];
  }

  protected override updated(changed: PropertyValues): void {
    if (this.#body && (this.#isFollowing || changed.has("moment"))) follow(this.#body);
    this.#isFollowing = false;
    this.#count();
  }

  readonly #count = (): void => {
    const body = this.#body;
    if (!body) return;
    const view = viewOf(body);
    const { above = 0, below = 0 } = body.querySelector<HTMLElement>(":scope > .left-out")?.dataset ?? {};
    const away = { above: Number(above), elsewhere: Number(below) };
    const parts = [...body.querySelectorAll(":scope > section :is(li, .heading), .node")];
    const places = parts.map((part) => [part, part.getBoundingClientRect()] as const);
    for (const [part, { top, bottom, left, right }] of places) {
      const isHeading = part.matches(".heading");
      const isAbove = top < (isHeading ? view.top : view.rowsTop) - 1;
      const isAway = isAbove || bottom > view.bottom + 1 || left < view.left - 1 || right > view.right + 1;
      if (isAway && !isHeading) away[isAbove ? "above" : "elsewhere"]++;
      // A part that could never be wholly in view has to be read by scrolling.
      part.toggleAttribute("data-away", isAway && bottom - top < view.bottom - view.rowsTop);
    }
    if (away.above === this.away.above && away.elsewhere === this.away.elsewhere) return;
    this.away = away;
    this.requestUpdate();
  };
}

/** What the scroll bars leave in view. A heading that sticks covers it down to `rowsTop`. */
type View = Pick<DOMRect, "top" | "bottom" | "left" | "right"> & { rowsTop: number };

/** Inside reveal.js, the page is scaled. */
function scaleOf(body: HTMLElement): number {
  return body.getBoundingClientRect().height / parseFloat(getComputedStyle(body).height) || 1;
}

function viewOf(body: HTMLElement): View {
  const [{ top, left }, scale] = [body.getBoundingClientRect(), scaleOf(body)];
  const headings = [...body.querySelectorAll(".heading")].map((heading) => heading.getBoundingClientRect());
  const stuck = headings.find((heading) => heading.top <= top + 1 && heading.bottom > top);
  const [bottom, right] = [top + scale * body.clientHeight, left + scale * body.clientWidth];
  return { top, rowsTop: stuck?.bottom ?? top, left, bottom, right };
}

/** Scrolls the panel, and not the page: to all that the step changed if that fits, and else to its first part. */
function follow(body: HTMLElement): void {
  const wanted = WANTED.map((selector) => [...body.querySelectorAll(selector)]).find((found) => found.length > 0);
  if (!wanted) return;
  const [outer, scale] = [viewOf(body), scaleOf(body)];
  const heading = wanted[0]?.closest("section")?.querySelector(".heading");
  const view = { ...outer, top: outer.top + (heading?.getBoundingClientRect().height ?? 0) };
  const places = wanted.map((part) => (part.closest("li") ?? part).getBoundingClientRect());
  const shift = (start: "top" | "left", end: "bottom" | "right"): number => {
    let [from, to] = [places[0]?.[start] ?? 0, places[0]?.[end] ?? 0];
    for (const place of places) {
      const [least, most] = [Math.min(from, place[start]), Math.max(to, place[end])];
      if (most - least <= view[end] - view[start]) [from, to] = [least, most];
    }
    return from >= view[start] && to <= view[end] ? 0 : (from + to - view[start] - view[end]) / 2 / scale;
  };
  body.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

customElements.define("callscope-panel", Panel);
