import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Configure, Mode } from "../../model/work/work.ts";
import { checkbox, dialog, segmented } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { iconButton } from "../ui/icons.ts";
import { Lazy } from "../ui/lazy.ts";
import { scopeBar, statusBar } from "./bars.ts";
import { fit, ZOOM_STEP, zoomBy } from "./camera.ts";
import { details } from "./details.ts";
import "./edge-table.ts";
import { pane, type PaneActions } from "./pane.ts";
import { pinBar, type Pin } from "./pin.ts";
import { reachForm } from "./reach-form.ts";
import { searchBox } from "./search.ts";

const MODES = [
  { value: "graphs" as const, label: "Graphs" },
  { value: "table" as const, label: "Table" },
  { value: "steps" as const, label: "Steps", hint: "One algorithm's run, step by step" },
  { value: "reach" as const, label: "Reach", hint: "Whether the program can get to a function, and how" },
];

/** The panes and the table, with their tools. */
export class Results extends SessionElement {
  static override properties = { enlarged: { state: true }, detailed: { state: true } };
  declare configure: Configure;
  declare pin: Pin;
  /** What the page around adds to the toolbar. */
  declare tools: unknown;
  declare enlarged: string | undefined;
  declare detailed: string | undefined;
  readonly #steps = new Lazy(this, "step-through", () => import("../steps/steps.ts"));
  readonly #drawer = new Lazy(this, "explanation", () => import("../explain/drawer.ts"));

  constructor() {
    super();
    this.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || this.detailed !== undefined) return;
      if (this.session.attention.state.selected.length > 0) this.session.select([]);
      else if (this.session.explorer.view.focus !== undefined) this.session.focus(undefined);
      else this.enlarged = undefined;
    });
  }

  protected override render(): unknown {
    const { session } = this;
    const { mode } = session.view;
    const { chosen } = session;
    const { picture } = session.explorer;
    const detailed = chosen.find(({ id }) => id === this.detailed);
    const actions: PaneActions = {
      enlarged: chosen.find(({ id }) => id === this.enlarged)?.id,
      showsChain: mode === "reach",
      configure: this.configure,
      enlarge: (algorithm) => (this.enlarged = algorithm),
      showDetails: (algorithm) => (this.detailed = algorithm),
    };
    const hasEdges = mode === "graphs" || mode === "table";
    const isExplaining = hasEdges && session.attention.state.selected.length === 1;
    return html`${this.#toolbar()} ${picture ? scopeBar(session, picture, mode, this.configure) : nothing}
      ${picture && hasEdges ? pinBar(session, picture, this.pin) : nothing}
      <div
        class="panes ${mode === "reach" ? "chains" : ""} ${isExplaining ? "shortened" : ""}"
        data-count=${actions.enlarged ? 1 : chosen.length}
        ?hidden=${mode === "table" || mode === "steps"}
      >
        ${repeat(
          chosen,
          ({ id }) => id,
          (algorithm) => pane(session, algorithm, actions),
        )}
      </div>
      ${mode === "table" ? html`<callscope-table class="card" .session=${session}></callscope-table>` : nothing}
      ${mode === "steps" ? this.#steps.show(html`<callscope-steps .session=${session}></callscope-steps>`) : nothing}
      ${isExplaining && picture ? this.#drawer.show(html`<callscope-drawer class="card" .session=${session}></callscope-drawer>`) : nothing}
      ${statusBar(session, mode)}
      ${detailed ? dialog(detailed.title, details(session, detailed), () => (this.detailed = undefined)) : nothing}`;
  }

  #filters(): TemplateResult {
    const { explorer } = this.session;
    return html`${searchBox(this.session)}
    ${checkbox("Hide built-ins", explorer.view.hideBuiltins, (on) => this.session.look({ hideBuiltins: on }))}
    ${checkbox("Hide libraries", explorer.view.hideLibraries, (on) => this.session.look({ hideLibraries: on }))}`;
  }

  #toolbar(): TemplateResult {
    const { explorer, view } = this.session;
    return html`<div class="toolbar">
      ${segmented<Mode>(
        "View",
        MODES,
        (mode) => mode === view.mode,
        (mode) => this.session.look({ mode }),
      )}
      ${this.tools}
      ${view.mode === "reach" ? reachForm(this.session, this.configure) : view.mode === "steps" ? nothing : this.#filters()}
      <div class="zoom" role="group" aria-label="Zoom" ?hidden=${view.mode !== "graphs"}>
        ${iconButton("minus", "Zoom out", () => zoomBy(explorer, 1 / ZOOM_STEP))}
        ${iconButton("add", "Zoom in", () => zoomBy(explorer, ZOOM_STEP))}
        ${iconButton("fit", "Fit to the pane", () => fit(explorer))}
      </div>
    </div>`;
  }
}

customElements.define("callscope-results", Results);
