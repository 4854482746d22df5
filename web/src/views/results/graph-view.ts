import { select } from "d3-selection";
import { zoom, type D3ZoomEvent } from "d3-zoom";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { successOf } from "../../model/engine/report.ts";
import type { ComparedEdge } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { markOfLink } from "../../drawing/scene.ts";
import { SessionElement } from "../ui/element.ts";
import { CAMERA_KEYS, ZOOM_RANGE } from "./camera.ts";
import { drawLinks, drawLitLink, drawMatch, drawNodes } from "../../drawing/shapes.ts";
import { UndrawnEdges } from "./undrawn-edges.ts";

/** With more arrows than this, lines are drawn finer. */
const DENSE_ABOVE = 36;

/** One algorithm's drawing of the shared picture. */
export class GraphView extends SessionElement {
  static override properties = { algorithm: {} };
  declare algorithm: string;

  readonly #undrawn = new UndrawnEdges();
  readonly #zoom = zoom<SVGSVGElement, unknown>()
    .scaleExtent(ZOOM_RANGE)
    .clickDistance(4)
    .filter((event: Event) => this.#ownsGesture(event))
    .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => this.session.explorer.move(transform));

  get #picture(): Picture | undefined {
    return this.session.explorer.pictureFor(this.algorithm);
  }

  protected override render(): unknown {
    const { algorithm } = this;
    const [picture, camera] = [this.#picture, this.session.explorer.camera];
    if (!picture) return nothing;
    const { x, y, width, height } = picture.frame;
    const { edges, onLine } = this.session.attention.pick(picture.comparison);
    return html`<svg
        class="graph ${edges.length > 0 ? "spotlit" : ""} ${picture.scene.links.length > DENSE_ABOVE ? "dense" : ""}"
        viewBox="${x} ${y} ${width} ${height}"
        role="img"
        tabindex="0"
        aria-label="Call graph by ${this.session.titleOf(algorithm)}. Arrow keys pan; plus and minus zoom. The Table view lists its edges."
        .__zoom=${camera}
        ${ref(this.#attach)}
        @pointerover=${this.#hover}
        @pointerleave=${this.#hover}
        @click=${this.#click}
        @keydown=${this.#key}
      >
        <g class="camera" transform=${camera.toString()}>
          <g class="links">${guard([picture, algorithm], () => drawLinks(picture, algorithm))}</g>
          <g class="lights">
            ${this.#lights(picture, edges.length > 0 ? edges : [...onLine, ...chainOf(picture, algorithm)])}
          </g>
          <g class="nodes">${guard([picture, algorithm], () => drawNodes(picture, algorithm))}</g>
        </g>
      </svg>
      <div hidden>${guard([picture, algorithm], () => this.#undrawn.update(picture, algorithm))}</div>`;
  }

  #lights({ scene, layout, comparison }: Picture, lit: ComparedEdge[]): unknown[] {
    const { attention } = this.session;
    const edges = new Set(lit);
    const links = scene.links.flatMap((link, index) => {
      const route = layout.routes[index];
      const mark =
        edges.size > 0 && link.edges.some((edge) => edges.has(edge)) && markOfLink(link, this.algorithm, comparison);
      return route && mark ? drawLitLink(route, mark) : [];
    });
    const matches = attention.state.search.trim()
      ? layout.boxes.filter((_, index) => scene.nodes[index]?.members.some(({ name }) => attention.matches(name)))
      : [];
    return [...links, ...matches.map(drawMatch)];
  }

  readonly #attach = (element?: Element): void => {
    if (element instanceof SVGSVGElement) select(element).call(this.#zoom).on("dblclick.zoom", null);
  };

  /** The wheel and a single finger scroll the page, where it can be scrolled. */
  #ownsGesture(event: Event): boolean {
    const page = document.documentElement;
    if (event instanceof WheelEvent) return event.ctrlKey || page.scrollHeight <= page.clientHeight;
    if (event instanceof MouseEvent) return event.button === 0;
    return (event as TouchEvent).touches.length > 1 || this.session.explorer.camera.k > 1;
  }

  #indexUnder({ target }: Event, attribute: "data-link" | "data-box"): number {
    return Number((target as Element).closest(`[${attribute}]`)?.getAttribute(attribute) ?? -1);
  }

  readonly #hover = (event: PointerEvent): void => {
    if (event.pointerType === "touch") return;
    const [link, box] = [this.#indexUnder(event, "data-link"), this.#indexUnder(event, "data-box")];
    const links = this.#picture?.scene.links.filter(
      ({ from, to }, index) => index === link || from === box || to === box,
    );
    this.session.attention.set({ hovered: links?.flatMap(({ edges }) => edges.map(({ key }) => key)) ?? [] });
  };

  readonly #click = (event: MouseEvent): void => {
    const { session } = this;
    const scene = this.#picture?.scene;
    const box = scene?.nodes[this.#indexUnder(event, "data-box")];
    const name = box?.members[0]?.name;
    session.attention.set({ hovered: [] });
    if (box?.group) session.explorer.openGroup(box.group.id);
    else if (box) session.focus(name === scene?.focus ? undefined : name);
    else session.select(scene?.links[this.#indexUnder(event, "data-link")]?.edges ?? [], this.algorithm);
  };

  readonly #key = (event: KeyboardEvent): void => {
    const action = CAMERA_KEYS[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(this.session.explorer);
  };
}

/** The edges of the algorithm's answer to the question of reach. */
function chainOf({ report, comparison }: Picture, algorithm: string): ComparedEdge[] {
  const reach = successOf(report, algorithm)?.reach;
  if (!reach || "problem" in reach) return [];
  const keys = new Set(reach.chain.map(({ from, to }) => `${from}->${to}`));
  return comparison.edges.filter(({ key }) => keys.has(key));
}

customElements.define("callscope-graph", GraphView);
