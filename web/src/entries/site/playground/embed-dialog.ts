import { html, nothing, type TemplateResult } from "lit";
import { MEGABYTE } from "../../../base/limits.ts";
import {
  canBeSpelledOut,
  frameAddress,
  frameSnippet,
  scriptSnippet,
  type Presentation,
} from "../../../model/embedding/snippet.ts";
import type { Session } from "../../../model/session/session.ts";
import { MODES, sizeOf, type Mode, type Work } from "../../../model/work/work.ts";
import "../../../styles/embed-dialog.css";
import { checkbox, segmented, type Choice } from "../../../views/ui/controls.ts";
import { LightElement, valueOf } from "../../../views/ui/element.ts";

/** The preview analyses the code again, which a whole project is too slow for. */
const LARGEST_PREVIEWED = 100_000;
/** The preview is narrow, and so taller than the same embed in most pages. */
const TALLEST_FRAME = 900;

const KINDS = [
  { value: "script" as const, label: "Script" },
  { value: "frame" as const, label: "Iframe" },
];
const USES = {
  script:
    "For a page whose HTML you control. If that is on another site, this site’s server must send the CORS header Access-Control-Allow-Origin, as GitHub Pages does. An iframe needs none.",
  frame: "For Canvas, Moodle and other editors that strip scripts.",
};
const THEMES = [
  { value: "", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

/** Writes the snippet that puts the session's work, as it is now shown, into another page. */
class EmbedForm extends LightElement {
  declare session: Session;
  #kind: "script" | "frame" = "script";
  #mode: Mode | undefined;
  #presentation: Presentation = {};
  #height = TALLEST_FRAME;
  #status = "";
  #isSizeAccepted = false;
  #previewed: string | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("message", this.#followHeight);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("message", this.#followHeight);
  }

  /** An exercise that opened on an edge or a step would give its answer away. */
  get #work(): Work {
    const work = this.session.shared();
    if (this.#presentation.exercise !== undefined) return { ...work, view: undefined };
    const mode = this.#mode;
    if (mode === undefined || mode === this.session.view.mode) return work;
    return { ...work, view: { ...work.view, mode, algorithm: undefined, step: undefined, selected: undefined } };
  }

  protected override render(): unknown {
    const work = this.#work;
    if (sizeOf(work) > MEGABYTE && !this.#isSizeAccepted)
      return html`<p class="callout">
          A snippet holds all of the code, here ${(sizeOf(work) / MEGABYTE).toFixed(1)} MB, which is a lot for a page.
          Writing it takes a few seconds.
        </p>
        <div class="actions">
          <button type="button" @click=${() => this.#change(() => (this.#isSizeAccepted = true))}>
            Write it anyway
          </button>
        </div>`;
    const snippet =
      this.#kind === "script"
        ? scriptSnippet(location.href, work, this.#presentation)
        : frameSnippet(
            frameAddress(location.href, work, this.#presentation),
            work.title,
            Math.min(this.#height, TALLEST_FRAME),
          );
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    return html`<div class="embed-kind">
        ${segmented(
          "Kind of snippet",
          KINDS,
          (kind) => kind === this.#kind,
          (kind) => this.#change(() => (this.#kind = kind)),
        )}
        <p class="hint">${USES[this.#kind]}</p>
      </div>
      ${this.#choices()}
      <label class="field">HTML<textarea readonly rows="7" spellcheck="false" .value=${snippet}></textarea></label>
      ${this.#kind === "script" && !canBeSpelledOut(work) ? html`<p class="hint">Plain attributes cannot say all of this, so the code is packed into the link. To change it, come back here.</p>` : nothing}
      ${isLocal ? html`<p class="callout">This address works only on your machine. For students, make the snippet on a published Callscope.</p>` : nothing}
      ${work.settings.libraries?.length ? html`<p class="callout">The libraries are too big for a snippet, and are left out.</p>` : nothing}
      <div class="actions">
        <span role="status">${this.#status}</span>
        <button type="button" class="primary" @click=${() => this.#copy(snippet)}>Copy</button>
      </div>
      ${
        sizeOf(work) <= LARGEST_PREVIEWED
          ? html`<h3>Preview</h3>
              <iframe title="Preview" height=${this.#height}></iframe>`
          : nothing
      }`;
  }

  /** Setting `src` would add each choice to the tab's history. */
  protected override updated(): void {
    const preview = this.querySelector("iframe");
    if (!preview) return;
    const address = frameAddress(location.href, this.#work, this.#presentation);
    if (address !== this.#previewed) preview.contentWindow?.location.replace(address);
    this.#previewed = address;
  }

  #choices(): TemplateResult {
    const { session } = this;
    const { theme = "", readonly, exercise, pointers = "" } = this.#presentation;
    const present = (change: Presentation): void =>
      this.#change(() => (this.#presentation = { ...this.#presentation, ...change }));
    const modes = MODES.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }));
    const hasTruth = session.analyser.report.truth.state === "current";
    const targets = [
      { value: "", label: "None" },
      ...(hasTruth ? [{ value: "truth", label: "Predict the true edges" }] : []),
      ...session.chosen.map(({ id, title }) => ({ value: id, label: `Predict ${title}’s edges` })),
    ];
    const isExercise = exercise !== undefined;
    return html`<div class="embed-choices">
        ${menu("Exercise", targets, exercise ?? "", (value) => present({ exercise: value || undefined, pointers: undefined }))}
        ${
          isExercise && exercise !== "truth"
            ? html`<label class="check"
                >Or the sets of
                <input
                  size="12"
                  placeholder="pet, other"
                  autocapitalize="off"
                  spellcheck="false"
                  .value=${pointers}
                  @change=${(event: Event) =>
                    present({
                      pointers: valueOf(event)
                        .match(/[^\s,]+/g)
                        ?.join(),
                    })}
              /></label>`
            : nothing
        }
        ${menu("Theme", THEMES, theme, (value) => present({ theme: value || undefined }))}
        <fieldset ?disabled=${isExercise}>
          ${menu("View", modes, this.#mode ?? session.view.mode, (mode) => this.#change(() => (this.#mode = mode)))}
          ${checkbox("Read-only", isExercise || readonly !== undefined, (on) => present({ readonly: on ? "" : undefined }))}
        </fieldset>
      </div>
      ${session.work.truth && !hasTruth ? html`<p class="callout">The truth does not fit this code, so no exercise can ask for it. Run the program again, or correct the truth.</p>` : nothing}`;
  }

  #change(apply: () => void): void {
    apply();
    this.#status = "";
    this.requestUpdate();
  }

  async #copy(snippet: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(snippet);
      this.#status = "Copied to the clipboard.";
    } catch {
      this.querySelector("textarea")?.select();
      this.#status = "Copy it from the box.";
    }
    this.requestUpdate();
  }

  readonly #followHeight = ({ source, data }: MessageEvent<{ type?: string; height: number }>): void => {
    if (source !== this.querySelector("iframe")?.contentWindow || data.type !== "callscope-height") return;
    this.#height = data.height;
    this.requestUpdate();
  };
}

function menu<T extends string>(
  name: string,
  choices: Choice<T>[],
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  return html`<label class="check">
    ${name}
    <select @change=${(event: Event) => choose(valueOf(event) as T)}>
      ${choices.map(({ value, label }) => html`<option value=${value} .selected=${value === chosen}>${label}</option>`)}
    </select>
  </label>`;
}

customElements.define("callscope-embed-form", EmbedForm);
