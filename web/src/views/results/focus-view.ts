import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { plural } from "../../base/text.ts";
import { badge, BASES } from "../../drawing/basis.ts";
import { lineOf } from "../../drawing/marks.ts";
import { arrowOf } from "../../drawing/shapes.ts";
import { describeMarks, strip } from "../../drawing/strips.ts";
import { placesOf } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { Branch, Side } from "../../model/graph/neighbours.ts";
import { jointBasis, type ComparedEdge } from "../../model/graph/verdicts.ts";
import { SessionElement } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";
import { placeButton } from "./details.ts";
import { entrantsIn, lensOf } from "./entrants.ts";
import { nameBox, nameText } from "./name-box.ts";

const PAGE = 40;
const SITES_LISTED = 3;

/** One function in the middle, its callers on the left and its callees on the right. */
export class FocusView extends SessionElement {
  /** How many branches of each list, and sites of each edge, were asked for beyond the first. */
  readonly #limits = new Map<string, number>();
  #shown: string | undefined;

  protected override render(): unknown {
    const { picture } = this.session.explorer;
    const { focus, neighbours } = picture?.subgraph ?? {};
    const node = picture?.comparison.nodes.get(focus ?? "");
    if (!picture || !node || !neighbours) return nothing;
    const side = (name: Side, noun: string): TemplateResult => {
      const branches = neighbours[name];
      return html`<section class="side ${name}" aria-label=${name}>
        <h3>${branches.length > 0 ? plural(branches.length, noun) : `No ${noun} found`}</h3>
        <div class="tree" .style=${`--rows: ${branches.length}`}>${this.#list(branches, name, name, picture)}</div>
      </section>`;
    };
    return keyed(
      focus,
      html`${side("callers", "caller")}
        <div class="middle ${neighbours.callers.length ? "called" : ""} ${neighbours.callees.length ? "calling" : ""}">
          ${nameBox(node, picture, "focused", () => this.session.reveal(node.location))}
          ${node.location ? placeButton(this.session, node.location) : nothing}
        </div>
        ${side("callees", "callee")}`,
    );
  }

  /** The button that chose the function is gone, and the keyboard must not start again from the top of the page. */
  protected override updated(): void {
    const { focus } = this.session.explorer.picture?.subgraph ?? {};
    if (focus === this.#shown) return;
    this.#limits.clear();
    const wasChosen = focus !== this.session.work.view?.focus || this.#shown !== undefined;
    if (wasChosen && document.activeElement === document.body)
      this.querySelector<HTMLElement>(".middle .node")?.focus({ preventScroll: true });
    this.#shown = focus;
  }

  #list(branches: Branch[], path: string, side: Side, picture: Picture): unknown {
    if (branches.length === 0) return nothing;
    const limit = PAGE + (this.#limits.get(path) ?? 0);
    const left = branches.length - limit;
    return html`<ul>
      ${repeat(
        branches.slice(0, limit),
        ({ name }) => name,
        (branch) =>
          html`<li>
            ${this.#row(branch, side, picture)}${this.#list(branch.branches ?? [], branch.path, side, picture)}
          </li>`,
      )}
      ${left > 0 ? html`<li class="more">${this.#more(path, PAGE, `Show more (${left.toLocaleString("en")} left)`)}</li>` : nothing}
    </ul>`;
  }

  #more(key: string, step: number, label: string): TemplateResult {
    const click = (): void => {
      this.#limits.set(key, (this.#limits.get(key) ?? 0) + step);
      this.requestUpdate();
    };
    return html`<button type="button" class="text" @click=${click}>${label}</button>`;
  }

  #row(branch: Branch, side: Side, picture: Picture): unknown {
    const { session } = this;
    const { comparison } = picture;
    const { name, edge } = branch;
    const node = comparison.nodes.get(name);
    if (!node) return nothing;
    const [lens, entrants] = [lensOf(session, picture), entrantsIn(session, picture)];
    const { edges, onLine } = session.attention.pick(comparison);
    const basis = jointBasis(edge, lens.own);
    const how = basis ? ` (${BASES[basis].word})` : "";
    const verdicts = `${arrowOf(edge, comparison)}: ${describeMarks(edge, entrants)}${how}`;
    const hover = (hovered: string[]) => (event: PointerEvent) =>
      event.pointerType !== "touch" && session.attention.set({ hovered });
    // A caller is chosen for its call; a callee, for what it does.
    const choose = (): void => session.focus(name, side === "callers" || !node.location ? edge.sites[0] : undefined);
    return html`<div
      class="branch ${lineOf(edge, lens) ?? "elsewhere"} ${edges.includes(edge) || onLine.includes(edge) ? "lit" : ""}"
      data-link=${edge.key}
      @pointerenter=${hover([edge.key])}
      @pointerleave=${hover([])}
    >
      <button
        type="button"
        class="verdicts"
        title="${verdicts}. Click for why."
        @click=${() => session.select([edge], lens.own.length === 1 ? lens.own[0] : undefined)}
      >
        <span class="unseen">Explain ${verdicts}</span><span class="wire"></span>${strip(edge, entrants, lens.own)}<span
          class="wire"
        ></span>
      </button>
      <div class="call">
        ${nameBox(node, picture, "", choose)}
        <span class="about"
          >${this.#fold(branch, side, picture)}${basis ? badge(basis) : nothing}${this.#sites(edge)}</span
        >
      </div>
    </div>`;
  }

  #sites(edge: ComparedEdge): TemplateResult {
    const limit = SITES_LISTED + (this.#limits.get(edge.key) ?? 0);
    const left = edge.sites.length - limit;
    return html`<span class="sites">
      ${edge.sites.slice(0, limit).map((site) => placeButton(this.session, site, true))}
      ${left > 0 ? this.#more(edge.key, left, `+${left}`) : nothing}
    </span>`;
  }

  #fold({ name, path, edge, size, isCycle, branches }: Branch, side: Side, picture: Picture): unknown {
    if (isCycle)
      return html`<span class="fold hint" title="A cycle: it is already on the way here">${icon("reset")}</span>`;
    if (size === 0) return nothing;
    const toggle = (): void => {
      const others = (this.session.view.unfolded ?? []).filter((other) => !`${other}\n`.startsWith(`${path}\n`));
      this.session.look({ unfolded: branches ? others : [...others, path] });
      if (!branches) this.session.reveal(placesOf(edge, picture.comparison)[0]);
    };
    const label = `${plural(size, side.slice(0, -1))} of ${nameText(name, picture)}`;
    return html`<button
      type="button"
      class="fold"
      aria-expanded=${branches !== undefined}
      aria-label=${label}
      title=${label}
      @click=${toggle}
    >
      ${size}${icon("next")}
    </button>`;
  }
}

customElements.define("callscope-focus", FocusView);
