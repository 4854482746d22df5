import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import "../../views/editor/sources.ts";
import type { Pin } from "../../views/results/pin.ts";
import "../../views/results/results.ts";
import { shareFragment } from "../../model/work/link.ts";
import { Notices, type Notice } from "../../model/work/notices.ts";
import { pinUndoably } from "../../model/work/pinning.ts";
import type { Configure, Work } from "../../model/work/work.ts";
import { follow, SessionElement } from "../../views/ui/element.ts";
import { icon, iconButton, labelled } from "../../views/ui/icons.ts";
import { hasLightText, keepKeys, yieldWheel } from "./manners.ts";
import type { Manner } from "../../model/embedding/request.ts";

const MOST_NAMES_OF_A_SMALL_GRAPH = 20;

/** What a `<call-scope>` shows: the code, and the results or an exercise. */
export class Stage extends SessionElement {
  static override properties = { manner: { attribute: false }, isMarked: { state: true }, resets: { state: true } };
  /** The work as the page's author gave it. */
  declare original: Work;
  declare manner: Manner;
  declare isMarked: boolean;
  declare resets: number;
  readonly #notices = new Notices();
  #isOnDark: boolean | undefined;

  constructor() {
    super();
    this.resets = 0;
    follow(this, () => [this.#notices]);
    keepKeys(this);
    yieldWheel(this);
    this.addEventListener("callscope-score", () => (this.isMarked = true));
  }

  /** A move within the page has cost the editor its view, and nothing else would draw it again. */
  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) queueMicrotask(() => this.session.look({}));
  }

  protected override render(): unknown {
    const { session } = this;
    const { theme, isReadOnly, target, pointers } = this.manner;
    this.#isOnDark ??= hasLightText(this);
    const isExercise = target !== undefined;
    const classes = [
      theme === "auto" ? (this.#isOnDark ? "dark" : "light") : theme,
      this.#isSmall ? "small" : "",
      IS_ON_SITE ? "" : "without-python",
    ];
    const sources = html`<callscope-sources
      .session=${session}
      .edit=${this.#edit}
      .notices=${this.#notices}
      .readonly=${isReadOnly || isExercise}
    ></callscope-sources>`;
    const graphs = html`<callscope-results
      .session=${session}
      .configure=${this.#configure}
      .pin=${this.#pin}
    ></callscope-results>`;
    const results = pointers
      ? html`<callscope-set-exercise
          .session=${session}
          .target=${target}
          .pointers=${pointers}
          .graphs=${graphs}
        ></callscope-set-exercise>`
      : isExercise
        ? html`<callscope-exercise .session=${session} .target=${target} .graphs=${graphs}></callscope-exercise>`
        : graphs;
    return html`<span class="colour-probe" @transitionend=${this.#followColours}></span>
      <div class="widget ${classes.join(" ")}" role="group" aria-label="Callscope" lang="en" dir="ltr">
        <div class="parts">
          ${keyed(
            `${isReadOnly} ${target} ${pointers?.join()} ${this.resets}`,
            html`<div class="card code">${sources}</div>
              ${results}`,
          )}
        </div>
        <div aria-live="polite">${this.#notices.list.map((notice) => this.#notice(notice))}</div>
        <div class="widget-foot">
          <b>Callscope</b><span class="spacer"></span>${labelled("reset", "Reset", this.#reset)}
          ${isExercise && !this.isMarked ? nothing : this.#playgroundLink()}
        </div>
      </div>`;
  }

  get #isSmall(): boolean {
    const {
      view,
      explorer: { picture },
    } = this.session;
    const isFiltered = view.hideBuiltins || view.hideLibraries || this.session.attention.state.search !== "";
    return !isFiltered && (picture?.comparison.nodes.size ?? 0) <= MOST_NAMES_OF_A_SMALL_GRAPH;
  }

  readonly #edit = (work: Work): void => this.session.update({ ...work, view: undefined });
  readonly #configure: Configure = (change) =>
    this.#edit({ ...this.session.work, settings: { ...this.session.settings, ...change } });
  readonly #pin: Pin = (files) =>
    pinUndoably(this.session, files, (pinned) => this.#edit({ ...this.session.work, pinned }), this.#notices);

  readonly #reset = (): void => {
    const { session, original } = this;
    const edited = session.shared();
    const open = (work: Work): void => {
      session.look({ mode: "graphs" });
      session.open(work);
      this.isMarked = false;
      this.resets++;
    };
    open(original);
    if (edited.files !== original.files || edited.truth !== original.truth || edited.pinned !== original.pinned)
      this.#notices.show({ text: "Your edits are gone.", action: { label: "Undo", run: () => open(edited) } });
  };

  readonly #followColours = (): void => {
    this.#isOnDark = undefined;
    this.requestUpdate();
  };

  #playgroundLink(): unknown {
    const { playground } = this.manner;
    if (playground === undefined) return nothing;
    // Packing on each keystroke would be wasted, so the address is completed just before it can be used.
    const complete = ({ currentTarget }: Event): void => {
      (currentTarget as HTMLAnchorElement).hash = shareFragment(this.session.shared());
    };
    return html`<a
      class="button quiet"
      href=${playground}
      target="_blank"
      rel="noopener"
      @pointerdown=${complete}
      @focus=${complete}
      @click=${complete}
      >${icon("expand")}Open in the playground</a
    >`;
  }

  #notice(notice: Notice): TemplateResult {
    const dismiss = (): void => this.#notices.dismiss(notice);
    const act = (): void => {
      dismiss();
      notice.action?.run();
    };
    return html`<div class="widget-notice">
      <p>${notice.text}</p>
      ${notice.action ? html`<button type="button" class="text" @click=${act}>${notice.action.label}</button>` : nothing}
      <span class="spacer"></span>${iconButton("close", "Dismiss", dismiss)}
    </div>`;
  }
}

customElements.define("callscope-stage", Stage);
