import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { inSlices, type Pausable } from "../../base/slices.ts";
import type { ComparedEdge } from "../../model/graph/verdicts.ts";
import { wordsFor } from "../../drawing/marks.ts";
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

/** What the view shows. For a big project it takes many tasks, and the last one stays meanwhile. */
interface Survey {
  picture: Picture;
  algorithms: readonly string[];
  map: ModuleMap;
  /** What the map's labels leave out. */
  prefix: string;
  pick: Pick | undefined;
  spots: HotSpot[];
}

function* survey(picture: Picture, algorithms: readonly string[], within: string | undefined): Pausable<Survey> {
  const map = yield* mapOf(picture.subgraph, algorithms, within);
  const prefix = within === undefined ? picture.comparison.prefix : `${within}.`;
  return yield* picked({ picture, algorithms, map, prefix, pick: undefined, spots: [] }, undefined);
}

function* picked(whole: Survey, pick: Pick | undefined): Pausable<Survey> {
  const { parts, partOf } = whole.map;
  const [from, to] = pick ?? [];
  const isCounted = ({ caller, callee }: ComparedEdge): boolean =>
    pick
      ? partOf.get(caller) === from && (to === undefined || partOf.get(callee) === to)
      : parts[partOf.get(caller) ?? -1]?.kind !== "outside";
  return { ...whole, pick, spots: yield* hotSpots(whole.picture.subgraph.edges, whole.algorithms, isCounted) };
}

/** A package: its modules as a matrix, beside the functions on which the algorithms differ most. */
export class MapView extends SessionElement {
  static override properties = { survey: { state: true }, limit: { state: true } };
  declare survey: Survey | undefined;
  declare limit: number;
  #inputs: unknown[] = [];
  #job = new AbortController();

  protected override willUpdate(): void {
    const { explorer, view } = this.session;
    const { picture } = explorer;
    if (!picture) return;
    const { own } = lensOf(this.session, picture);
    const inputs = [picture, own.join(), view.within];
    if (inputs.every((input, index) => input === this.#inputs[index])) return;
    this.#inputs = inputs;
    this.#start(survey(picture, own, withinOf(view.within, picture)));
  }

  #start(work: Pausable<Survey>): void {
    this.#job.abort();
    this.ariaBusy = "true";
    inSlices(work, (this.#job = new AbortController()).signal, (done) => {
      [this.survey, this.limit, this.ariaBusy] = [done, PAGE, null];
    });
  }

  #pick(pick: Pick | undefined): void {
    if (this.survey && !this.ariaBusy) this.#start(picked(this.survey, pick));
  }

  protected override render(): unknown {
    const { survey: shown } = this;
    if (!shown) return nothing;
    return html`<div class="matrix-scroll">${guard([shown.map], () => this.#matrix(shown))}</div>
      <section class="hot-spots" aria-label="Functions">
        ${guard([shown, this.limit], () => this.#functions(shown))}
      </section>`;
  }

  #matrix({ map, prefix, picture }: Survey): TemplateResult {
    const { width, height, content } = drawMatrix(map, prefix, wordsFor(picture.comparison).state);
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
    if (!part) return this.#pick(cell?.split(" ").map(Number) as Pick | undefined);
    // What is left of an opened package or module has the name of the whole.
    const isRest = !part.name || parts.some(({ name }) => name.startsWith(`${part.name}.`));
    if (part.kind === "function" || (part.size === 1 && part.name)) this.session.focus(part.name);
    else if (isRest) this.#pick([Number(row)]);
    else this.session.enter(part.name);
  }

  #functions({ picture, algorithms, map: { parts }, prefix, pick, spots }: Survey): TemplateResult {
    const { session } = this;
    const entrants = entrantsIn(session, picture).filter(({ id }) => algorithms.includes(id));
    const ends = pick?.flatMap((index) => parts[index ?? -1] ?? []).map((part) => labelOf(part, prefix));
    const row = (spot: HotSpot): unknown => {
      const node = picture.comparison.nodes.get(spot.name);
      if (!node) return nothing;
      return html`<li>
        ${nameBox(node, picture, "plain", () => session.focus(spot.name))}
        <span class="found" title=${describeTally(spot, wordsFor(picture.comparison).state)}>
          ${entrants.map(
            ({ title }, index) =>
              html`<span><span class="unseen">${title} finds </span>${spot.found[index]?.toLocaleString("en")}</span>`,
          )}
        </span>
      </li>`;
    };
    const left = spots.length - this.limit;
    return html`<h3>
        ${!spots[0]?.disputed ? "Most calls" : picture.comparison.patched ? "Most changed" : "Where they differ most"}
        <small>${ends ? html`<code>${ends.join(" → ")}</code>` : "How many callees each finds"}</small>
        ${pick ? html`<button type="button" class="text" @click=${() => this.#pick(undefined)}>Clear</button>` : nothing}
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
