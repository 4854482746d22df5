import { select } from "d3-selection";
import { zoom, ZoomTransform, type D3ZoomEvent } from "d3-zoom";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Lens } from "../../drawing/marks.ts";
import type { Scene } from "../../drawing/scene.ts";
import { drawLinks, drawLitLink, drawMatch, drawNodes, lineOfLink } from "../../drawing/shapes.ts";
import { successOf } from "../../model/engine/report.ts";
import type { ComparedEdge } from "../../model/graph/verdicts.ts";
import { follow, SessionElement } from "../ui/element.ts";
import { Measure } from "../ui/measure.ts";
import { ZOOM_RANGE, ZOOM_STEP, type Board } from "./board.ts";
import { entrantsIn } from "./entrants.ts";
import { overview } from "./overview.ts";

const KEYS: Partial<Record<string, (board: Board) => void>> = {
  ArrowLeft: (board) => board.pan(-1, 0),
  ArrowRight: (board) => board.pan(1, 0),
  ArrowUp: (board) => board.pan(0, -1),
  ArrowDown: (board) => board.pan(0, 1),
  "+": (board) => board.zoom(ZOOM_STEP),
  "=": (board) => board.zoom(ZOOM_STEP),
  "-": (board) => board.zoom(1 / ZOOM_STEP),
  "0": (board) => board.fit(),
};

/** The board's scene, with the verdicts of one algorithm or of several. */
export class GraphView extends SessionElement {
  static override properties = { lens: { attribute: false } };
  declare board: Board;
  declare lens: Lens;
  /** The algorithm whose pane this is, if it is one. Its edges then carry the hooks for scripts. */
  declare hooked: string | undefined;

  readonly #zoom = zoom<SVGSVGElement, unknown>()
    .scaleExtent(ZOOM_RANGE)
    .clickDistance(4)
    .filter((event: Event) => this.#ownsGesture(event))
    .on("zoom", ({ transform: { k, x, y } }: D3ZoomEvent<SVGSVGElement, unknown>) => this.board.move({ k, x, y }));

  constructor() {
    super();
    follow(this, () => [this.board]);
    new Measure(this, (room) => this.board.resize(room)).attach(this);
  }

  protected override render(): unknown {
    const { session, board, lens } = this;
    const { scene, camera } = board;
    if (!scene) return nothing;
    this.style.setProperty("--least-height", `${board.height ?? 0}px`);
    const { edges, onLine } = session.attention.pick(scene.picture.comparison);
    const entrants = entrantsIn(session, scene.picture);
    const whose = lens.own.map((id) => session.titleOf(id)).join(", ");
    const inputs = [scene, JSON.stringify(lens)];
    return html`<svg
        class="graph ${edges.length > 0 ? "spotlit" : ""} ${board.isCropped ? "cropped" : ""}"
        role="img"
        tabindex="0"
        aria-label="Call graph by ${whose}. Arrow keys pan; plus and minus zoom. The Table view lists its edges."
        .__zoom=${new ZoomTransform(camera.k, camera.x, camera.y)}
        ${ref(this.#attach)}
        @pointerover=${this.#hover}
        @pointerleave=${this.#hover}
        @click=${this.#click}
        @keydown=${this.#key}
      >
        <g class="camera" transform="translate(${camera.x.toFixed(1)},${camera.y.toFixed(1)}) scale(${camera.k})">
          <g class="links">${guard(inputs, () => drawLinks(scene, lens, entrants, this.hooked))}</g>
          <g class="lights">${this.#lights(scene, edges.length > 0 ? edges : [...onLine, ...chainsOf(scene, lens)])}</g>
          <g class="nodes">${guard(inputs, () => drawNodes(scene, lens, entrants))}</g>
        </g>
      </svg>
      ${board.isCropped ? overview(board, scene, lens) : nothing}`;
  }

  #lights({ nodes, links, layout }: Scene, lit: ComparedEdge[]): unknown[] {
    const { attention } = this.session;
    const arrows = links.flatMap((link, index) => {
      const route = layout.routes[index];
      const line = lit.includes(link.edge) && lineOfLink(link, this.lens);
      return route && line ? drawLitLink(route, line) : [];
    });
    const matches = attention.state.search.trim()
      ? layout.boxes.filter((_, index) => attention.matches(nodes[index]?.node.name ?? ""))
      : [];
    return [...arrows, ...matches.map(drawMatch)];
  }

  readonly #attach = (element?: Element): void => {
    if (element instanceof SVGSVGElement) select(element).call(this.#zoom).on("dblclick.zoom", null);
  };

  /** The wheel scrolls the page, where it can be scrolled, and so does a finger while all of the graph is in view. */
  #ownsGesture(event: Event): boolean {
    const page = document.documentElement;
    if (event instanceof WheelEvent) return event.ctrlKey || page.scrollHeight <= page.clientHeight;
    if (event instanceof MouseEvent) return event.button === 0;
    return (event as TouchEvent).touches.length > 1 || this.board.isCropped;
  }

  /** The name under the pointer, and the edges: a name's own, a strip's, or one. */
  #under({ target }: Event): { name?: string; edges: ComparedEdge[] } {
    const { node, link, strip } = (target as Element).closest<SVGElement>(".node, .link, .strip")?.dataset ?? {};
    const { nodes = [], links = [] } = this.board.scene ?? {};
    const ofStrip = nodes.flatMap(({ strips }) => strips).find(([first]) => first?.key === strip);
    const isMeant = ({ key, caller, callee }: ComparedEdge): boolean =>
      key === link || caller === node || callee === node;
    return { name: node, edges: ofStrip ?? links.map(({ edge }) => edge).filter(isMeant) };
  }

  readonly #hover = (event: PointerEvent): void => {
    if (event.pointerType !== "touch")
      this.session.attention.set({ hovered: this.#under(event).edges.map(({ key }) => key) });
  };

  readonly #click = (event: MouseEvent): void => {
    const { session, lens } = this;
    const { name, edges } = this.#under(event);
    session.attention.set({ hovered: [] });
    if (name !== undefined) return session.focus(name === session.view.focus ? undefined : name);
    // Each click on a strip goes on to its next edge.
    const next = (edges.findIndex(({ key }) => key === session.attention.state.selected[0]) + 1) % edges.length;
    session.select(edges.slice(next, next + 1), lens.own.length === 1 ? lens.own[0] : undefined);
  };

  readonly #key = (event: KeyboardEvent): void => {
    const action = KEYS[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(this.board);
  };
}

/** The edges of these algorithms' answers to the question of reach. */
function chainsOf({ picture, links }: Scene, { own }: Lens): ComparedEdge[] {
  const steps = own.flatMap((id) => {
    const reach = successOf(picture.report, id)?.reach;
    return reach && "chain" in reach ? reach.chain.map(({ from, to }) => `${from}->${to}`) : [];
  });
  return links.map(({ edge }) => edge).filter(({ key }) => steps.includes(key));
}

customElements.define("callscope-graph", GraphView);
