import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { AlgorithmInfo } from "../../generated/wire.ts";
import type { Configure, Mode, View } from "../../model/work/work.ts";
import { Asker } from "../questions/asker.ts";
import { checkbox, dialog, segmented, showModal } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { iconButton } from "../ui/icons.ts";
import { Lazy } from "../ui/lazy.ts";
import { Measure } from "../ui/measure.ts";
import { arrange, canBeDrawn, columnsFor, type Arrangement } from "./arrangement.ts";
import { scopeBar, statusBar } from "./bars.ts";
import { Board, ZOOM_STEP } from "./board.ts";
import { chainPane, graphPane, scoreCard, type CardContext } from "./card.ts";
import { details } from "./details.ts";
import { EdgeHooks } from "./edge-hooks.ts";
import "./edge-table.ts";
import { lensOf, shownIn } from "./entrants.ts";
import { pinBar, type Pin } from "./pin.ts";
import { reachForm } from "./reach-form.ts";
import { searchBox } from "./search.ts";
import { stage } from "./stage.ts";

const MODES = [
  { value: "graphs" as const, label: "Graphs" },
  { value: "table" as const, label: "Table" },
  { value: "steps" as const, label: "Steps", hint: "One algorithm's run, step by step" },
  { value: "sets" as const, label: "Sets", hint: "What each name may point to" },
  { value: "reach" as const, label: "Reach", hint: "Whether the program can get to a function, and what is unused" },
];

const ARRANGEMENTS = [
  { value: "apart" as const, label: "Panes", hint: "A graph for each algorithm" },
  { value: "together" as const, label: "One graph", hint: "All algorithms in one graph" },
  { value: "map" as const, label: "Map", hint: "The calls between modules or classes" },
];

/** The graphs, the table, the steps or the chains, with their tools. */
export class Results extends SessionElement {
  static override properties = { isEnlarged: { state: true }, detailed: { state: true } };
  declare configure: Configure;
  declare pin: Pin;
  /** What the page around adds to the toolbar. */
  declare tools: unknown;
  declare isEnlarged: boolean;
  declare detailed: string | undefined;
  /** How the graphs are shown, or would be. */
  arrangement: Arrangement = { kind: "together" };
  #arranged: unknown[] = [];
  readonly #board = new Board();
  readonly #hooks = new EdgeHooks(this);
  readonly #measure = new Measure(this);
  readonly #asker = new Asker(this);
  readonly #steps = new Lazy(this, "step-through", () => import("../steps/steps.ts"));
  readonly #sets = new Lazy(this, "points-to sets", () => import("../sets/sets.ts"));
  readonly #drawer = new Lazy(this, "explanation", () => import("../explain/drawer.ts"));

  constructor() {
    super();
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || (event.target as Element).closest("dialog:not(.enlarged)")) return;
      const { session } = this;
      if (session.attention.state.selected.length > 0) session.select([]);
      else if (this.isEnlarged) return;
      else if (session.view.focus !== undefined) session.focus(undefined);
      else session.look({ shown: undefined });
      event.preventDefault();
    });
  }

  get #isExplaining(): boolean {
    const { view, attention, explorer } = this.session;
    const hasEdges = view.mode === "graphs" || view.mode === "table";
    return hasEdges && attention.state.selected.length === 1 && explorer.picture !== undefined;
  }

  protected override willUpdate(): void {
    const { session } = this;
    const { picture } = session.explorer;
    const { room } = this.#measure;
    if (!room) return;
    const shown = shownIn(session, picture);
    const wish = this.isEnlarged && this.arrangement.kind === "together" ? "together" : session.view.arrangement;
    const inputs = [picture, wish, session.entrants.length, shown.length, room.width, room.flows || room.height];
    // While other work is being opened, the last arrangement stays.
    const isWaiting = !picture && this.#arranged.length > 0;
    if (!isWaiting && inputs.some((input, index) => input !== this.#arranged[index]))
      this.arrangement = arrange(picture, wish, session.entrants.length, shown.length, room);
    this.#arranged = inputs;
    if (!picture || !this.#isOnBoard) return;
    this.#board.show({
      picture,
      hasStrips: this.arrangement.kind === "together",
      among: lensOf(session, picture).own,
      selected: session.attention.state.selected,
      isSqueezed: this.#isExplaining,
      context: JSON.stringify([session.openings, picture.filter, this.arrangement, this.isEnlarged]),
    });
  }

  get #isOnBoard(): boolean {
    const { kind } = this.arrangement;
    return this.session.view.mode === "graphs" && kind !== "map" && kind !== "focus";
  }

  protected override render(): unknown {
    const { session } = this;
    const { mode } = session.view;
    const { picture } = session.explorer;
    const detailed = session.entrants.find(({ id }) => id === this.detailed);
    const hasStage = mode === "graphs" && this.arrangement.kind !== "apart";
    const shrink = (): void => void (this.isEnlarged = false);
    return html`${this.#toolbar()} ${picture ? scopeBar(session, picture, hasStage, this.configure) : nothing}
    ${this.#asker.upgradeBar(session)} ${this.#asker.dialog.render()}
    ${picture && (mode === "graphs" || mode === "table") ? pinBar(session, picture, this.pin) : nothing}
    ${
      this.isEnlarged && hasStage
        ? html`<div class="arena"></div>
            <dialog class="enlarged" aria-label="Enlarged graph" ${ref(showModal)} @close=${shrink}>
              ${this.#arena()}
            </dialog>`
        : this.#arena()
    }
    ${detailed ? dialog(detailed.title, details(session, detailed), () => (this.detailed = undefined)) : nothing}`;
  }

  #arena(): TemplateResult {
    const { session } = this;
    const { mode } = session.view;
    const drawer = html`<callscope-drawer class="card" .session=${session}></callscope-drawer>`;
    const isGraphs = mode === "graphs";
    return html`<div class="arena" data-mode=${mode} ${ref(this.#measure.attach)}>
      ${this.#algorithms()}
      ${mode === "table" ? html`<callscope-table class="card" .session=${session}></callscope-table>` : nothing}
      ${mode === "steps" ? this.#steps.show(html`<callscope-steps .session=${session}></callscope-steps>`) : nothing}
      ${mode === "sets" ? this.#sets.show(html`<callscope-sets class="card" .session=${session}></callscope-sets>`) : nothing}
      ${this.#isExplaining ? this.#drawer.show(drawer) : nothing}
      ${statusBar(session, isGraphs ? this.arrangement.kind : undefined, isGraphs ? this.#graphTools() : nothing)}
    </div>`;
  }

  /** Each chosen algorithm has its element in every view, for scripts. */
  #algorithms(): unknown {
    const { session, arrangement, configure } = this;
    const { view } = session;
    const chosen = view.mode === "reach" ? session.chosen : session.entrants;
    const { room } = this.#measure;
    const context: CardContext = { session, configure, hooks: this.#hooks, showDetails: (id) => (this.detailed = id) };
    const each = (draw: (algorithm: AlgorithmInfo) => unknown): unknown => repeat(chosen, ({ id }) => id, draw);
    // As a property: a host's content security policy may forbid the attribute.
    const panes = (looks: string, columns: number, draw: (algorithm: AlgorithmInfo) => unknown): TemplateResult =>
      html`<div class="panes ${looks}" .style=${`--pane-columns: ${columns}`}>${each(draw)}</div>`;
    if (view.mode === "reach")
      return panes("chains", room ? columnsFor(chosen.length, room) : 1, (one) => chainPane(context, one));
    if (view.mode === "graphs" && arrangement.kind === "apart")
      return panes("", arrangement.columns, (one) => graphPane(context, one, this.#board));
    const enlarge = (isEnlarged: boolean): void => {
      this.isEnlarged = isEnlarged;
      void this.updateComplete.then(() => this.querySelector<HTMLElement>(".stage > header > :last-child")?.focus());
    };
    const { isEnlarged } = this;
    return html`<div class="cards" data-count=${chosen.length} ?hidden=${view.mode !== "graphs"}>
        ${each((one) => scoreCard(context, one))}
      </div>
      ${view.mode === "graphs" ? stage({ session, configure, board: this.#board, isEnlarged, enlarge }, arrangement) : nothing}`;
  }

  #graphTools(): unknown {
    const { session } = this;
    const { picture } = session.explorer;
    const { kind } = this.arrangement;
    if (!picture || kind === "focus" || !canBeDrawn(picture)) return nothing;
    const choose = (arrangement: View["arrangement"]): void => {
      if (arrangement === "apart") this.isEnlarged = false;
      session.look({ arrangement, ...(arrangement === "apart" && { shown: undefined }) });
    };
    return segmented("Arrangement", ARRANGEMENTS, (value) => value === kind, choose);
  }

  #filters(): TemplateResult {
    const { session } = this;
    const { hideBuiltins = false, hideLibraries = false } = session.view;
    return html`${searchBox(session, session.view.mode === "graphs" && this.arrangement.kind === "map")}
    ${checkbox("Hide built-ins", hideBuiltins, (on) => session.look({ hideBuiltins: on }))}
    ${checkbox("Hide libraries", hideLibraries, (on) => session.look({ hideLibraries: on }))}`;
  }

  #toolbar(): TemplateResult {
    const { view } = this.session;
    const board = this.#board;
    return html`<div class="toolbar">
      ${segmented<Mode>(
        "View",
        MODES,
        (mode) => mode === view.mode,
        (mode) => this.session.look({ mode }),
      )}
      ${this.tools}
      ${view.mode === "reach" ? reachForm(this.session, this.configure, this.#asker.unusedButton(this.session)) : view.mode === "steps" || view.mode === "sets" ? nothing : this.#filters()}
      <div class="zoom" role="group" aria-label="Zoom" ?hidden=${!this.#isOnBoard}>
        ${iconButton("minus", "Zoom out", () => board.zoom(1 / ZOOM_STEP))}
        ${iconButton("add", "Zoom in", () => board.zoom(ZOOM_STEP))}
        ${iconButton("fit", "Fit to the pane", () => board.fit())}
      </div>
    </div>`;
  }
}

customElements.define("callscope-results", Results);
