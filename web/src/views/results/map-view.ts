import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { drawMatrix, describeTally, labelOf } from "../../drawing/matrix.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { hotSpots, type HotSpot } from "../../model/graph/hot-spots.ts";
import { mapOf, type ModuleMap } from "../../model/graph/module-map.ts";
import { SessionElement } from "../ui/element.ts";
import { entrantsIn, lensOf } from "./entrants.ts";
import { nameBox } from "./name-box.ts";

const PAGE = 30;
/** The size of the page's text at which a unit of a drawing is a pixel. */
const EM = 14;

/** The calls from one part of the map, or only those that go to another. */
type Pick = [from: number, to?: number];

/** The part of the project to map. One that an edit has taken away is the whole again. */
export function withinOf(within: string | undefined, { subgraph }: Picture): string | undefined {
  return within !== undefined && subgraph.nodes.some(({ name }) => name.startsWith(`${within}.`)) ? within : undefined;
}

/** A package: its modules as a matrix, beside the functions on which the algorithms differ most. */
export class MapView extends SessionElement {
  static override properties = { pick: { state: true }, limit: { state: true } };
  declare pick: Pick | undefined;
  declare limit: number;
  #made: { inputs: unknown[]; map: ModuleMap; prefix: string } | undefined;

  protected override willUpdate(): void {
    const { picture } = this.session.explorer;
    if (!picture) return;
    const { own } = lensOf(this.session, picture);
    const inputs = [picture, own.join(), this.session.view.within];
    if (this.#made?.inputs.every((input, index) => input === inputs[index])) return;
    const within = withinOf(this.session.view.within, picture);
    const prefix = within === undefined ? picture.comparison.prefix : `${within}.`;
    this.#made = { inputs, map: mapOf(picture.subgraph, own, within), prefix };
    [this.pick, this.limit] = [undefined, PAGE];
  }

  protected override render(): unknown {
    const { picture } = this.session.explorer;
    if (!picture || !this.#made) return nothing;
    const { map, prefix } = this.#made;
    return html`<div class="matrix-scroll">${guard([map], () => this.#matrix(map, prefix))}</div>
      <section class="hot-spots" aria-label="Functions">
        ${guard([map, this.pick, this.limit], () => this.#functions(map, prefix, picture))}
      </section>`;
  }

  #matrix(map: ModuleMap, prefix: string): TemplateResult {
    const { width, height, content } = drawMatrix(map, prefix);
    const press = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#choose(event, map);
    };
    // As a property: a host's content security policy may forbid the attribute.
    return html`<svg
      class="matrix"
      role="group"
      aria-label="Calls between the parts. Choose a part to open it."
      viewBox="0 0 ${width} ${height}"
      .style=${`width: max(${width}px, ${width / EM}em)`}
      @click=${(event: Event) => this.#choose(event, map)}
      @keydown=${press}
    >
      ${content}
    </svg>`;
  }

  #choose({ target }: Event, { parts }: ModuleMap): void {
    const { part: row, cell } = (target as Element).closest<SVGElement>("[data-part], [data-cell]")?.dataset ?? {};
    const part = parts[Number(row)];
    this.limit = PAGE;
    if (!part) return void (this.pick = cell?.split(" ").map(Number) as Pick | undefined);
    // What is left of an opened package or module has the name of the whole.
    const isRest = !part.name || parts.some(({ name }) => name.startsWith(`${part.name}.`));
    if (part.kind === "function" || (part.size === 1 && part.name)) this.session.focus(part.name);
    else if (isRest) this.pick = [Number(row)];
    else this.session.enter(part.name);
  }

  #functions({ parts, partOf }: ModuleMap, prefix: string, picture: Picture): TemplateResult {
    const { session, pick } = this;
    const { own } = lensOf(session, picture);
    const isIn = (name: string, wanted: number | undefined): boolean => partOf.get(name) === wanted;
    const outside = parts.findIndex(({ kind }) => kind === "outside");
    const edges = picture.subgraph.edges.filter(({ caller, callee }) =>
      pick ? isIn(caller, pick[0]) && (pick[1] === undefined || isIn(callee, pick[1])) : !isIn(caller, outside),
    );
    const spots = hotSpots(edges, own);
    const entrants = entrantsIn(session, picture).filter(({ id }) => own.includes(id));
    const picked = pick?.flatMap((index) => parts[index ?? -1] ?? []).map((part) => labelOf(part, prefix));
    const row = (spot: HotSpot): unknown => {
      const node = picture.comparison.nodes.get(spot.name);
      if (!node) return nothing;
      return html`<li>
        ${nameBox(node, picture, "plain", () => session.focus(spot.name))}
        <span class="found" title=${describeTally(spot)}>
          ${entrants.map(
            ({ title }, index) =>
              html`<span><span class="unseen">${title} finds </span>${spot.found[index]?.toLocaleString("en")}</span>`,
          )}
        </span>
      </li>`;
    };
    const left = spots.length - this.limit;
    return html`<h3>
        ${spots[0]?.disputed ? "Where they differ most" : "Most calls"}
        <small>${picked ? html`<code>${picked.join(" → ")}</code>` : "How many callees each finds"}</small>
        ${pick ? html`<button type="button" class="text" @click=${() => (this.pick = undefined)}>Clear</button>` : nothing}
      </h3>
      <span class="found" aria-hidden="true"
        >${entrants.map(({ letter, title }) => html`<span><span class="letter" title=${title}>${letter}</span></span>`)}</span
      >
      <ol>
        ${spots.slice(0, this.limit).map(row)}
        ${left > 0 ? html`<li><button type="button" class="text" @click=${() => (this.limit += PAGE)}>Show more (${left.toLocaleString("en")} left)</button></li>` : nothing}
      </ol>`;
  }
}

customElements.define("callscope-map", MapView);
