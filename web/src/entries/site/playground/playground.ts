import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { until } from "lit/directives/until.js";
import "../../../views/editor/sources.ts";
import type { Case } from "../../../generated/wire.ts";
import type { Upload } from "../../../model/files/read.ts";
import { uploadsOfInput } from "../../../model/files/uploads.ts";
import type { Importer } from "../shell/importer.ts";
import { noticeList } from "../shell/notice-list.ts";
import { masthead } from "../shell/masthead.ts";
import { toolForm } from "./tool-form.ts";
import { algorithmChoice, languageChoice, optionsForm, settingsButton } from "../shell/settings.ts";
import { share } from "../shell/share-dialog.ts";
import "../../../views/results/results.ts";
import "../../../views/scope/scope-form.ts";
import type { Arrangement } from "../../../views/results/arrangement.ts";
import type { Results } from "../../../views/results/results.ts";
import type { Pin } from "../../../views/results/pin.ts";
import type { Session } from "../../../model/session/session.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { SOLVER_PATH } from "../../../model/work/solver.ts";
import type { Settings, Work } from "../../../model/work/work.ts";
import { withCode } from "../../../views/ui/code.ts";
import { closeDialog } from "../../../views/ui/controls.ts";
import { follow, LightElement, valueOf } from "../../../views/ui/element.ts";
import { icon, labelled } from "../../../views/ui/icons.ts";
import { Modal } from "../../../views/ui/modal.ts";
import "./picker.ts";
import { splitter } from "./splitter.ts";

/** Of the width, in percent. */
const SOLVER_SHARE = 50;
const LIBRARIES_NOT_SHARED = " The libraries are too big for it: it names them, and whoever opens it must add them.";

/** The view of one program. */
export class Playground extends LightElement {
  static override properties = { isShown: { attribute: false }, editorShare: { state: true } };
  declare desk: Desk;
  declare session: Session;
  declare notices: Notices;
  declare importer: Importer;
  declare navigation: TemplateResult;
  /** Otherwise the comparator is, and has the notices. */
  declare isShown: boolean;
  declare editorShare: number;
  readonly #modal = new Modal(this);
  #wasSolving = false;
  #stopFollowing: (() => void) | undefined;

  constructor() {
    super();
    this.editorShare = 30;
    follow(this, () => [this.desk, this.notices]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A solver has longer lines than an example.
    this.#stopFollowing = this.session.subscribe(() => {
      const isSolving = this.session.view.file === SOLVER_PATH;
      if (isSolving && !this.#wasSolving) this.editorShare = Math.max(this.editorShare, SOLVER_SHARE);
      this.#wasSolving = isSolving;
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopFollowing?.();
  }

  protected override render(): unknown {
    const { session } = this;
    const description = this.desk.examples.suite.cases.find(({ files }) => files === this.desk.work.files)?.description;
    return html`${this.#header()}
      <main style=${styleMap({ "--editor-share": `${this.editorShare}%` })}>
        <section class="program" aria-label="Program">
          ${this.#programTools()}
          <div class="card">
            <callscope-sources
              .session=${session}
              .edit=${this.#edit}
              .notices=${this.notices}
              .openCase=${this.#openCase}
            ></callscope-sources>
            ${description ? html`<p class="description">${withCode(description)}</p>` : nothing}
          </div>
          ${this.isShown ? noticeList(this.notices) : nothing}
        </section>
        ${splitter(this.editorShare, (next) => (this.editorShare = next))}
        <callscope-results
          role="region"
          aria-label="Results"
          .session=${session}
          .configure=${this.#configure}
          .pin=${this.#pin}
          .tools=${[this.#scopeButton(), labelled("pin", "Pin", () => this.#pin(this.desk.work.files))]}
        ></callscope-results>
      </main>
      ${this.#modal.render()}`;
  }

  get #arrangement(): Arrangement {
    return this.querySelector<Results>("callscope-results")?.arrangement ?? { kind: "together" };
  }

  readonly #edit = (work: Work): void => this.desk.edit(work);
  readonly #openCase = (one: Case): void => this.desk.openCase(one);
  readonly #configure = (change: Settings): void => this.desk.configure(change);
  readonly #pin: Pin = (files) => this.desk.pin(files);

  #header(): TemplateResult {
    const { session } = this;
    const showSettings = (): void =>
      this.#modal.show(
        "Settings",
        () => html`${toolForm(session, this.#configure)}${optionsForm(session, this.#configure)}`,
      );
    return masthead(this.navigation, this.#modal, {
      choices: [
        algorithmChoice(session, this.#configure, this.#modal),
        languageChoice(session, this.#configure),
        settingsButton(session, showSettings),
      ],
      share: () =>
        share(
          this.desk.link(session.shared()),
          "The link itself holds the code, the truth and the settings." +
            (session.settings.solver ? " It holds your solver too, which runs only on a click." : "") +
            (session.settings.libraries ? LIBRARIES_NOT_SHARED : ""),
        ),
      embed: () =>
        until(
          import("./embed-dialog.ts").then(
            () => html`<callscope-embed-form class="stack" .session=${session}></callscope-embed-form>`,
            () => "The dialog could not be loaded. Reload the page to try again.",
          ),
        ),
      exports: () =>
        until(
          import("./export-dialog.ts").then(
            ({ exportChoices }) => exportChoices(session, this.notices, this.#arrangement),
            () => "The exports could not be loaded. Reload the page to try again.",
          ),
        ),
    });
  }

  #scopeButton(): TemplateResult {
    const { session } = this;
    const add = (uploads: Upload[]): void => void this.importer.addLibraries(uploads);
    const form = (): TemplateResult =>
      html`<callscope-scope
        class="stack"
        .session=${session}
        .configure=${this.#configure}
        .addLibraries=${add}
      ></callscope-scope>`;
    return labelled("scope", "Scope", () => this.#modal.show("Scope", form));
  }

  #programTools(): TemplateResult {
    const { desk } = this;
    const picker = (): TemplateResult =>
      html`<callscope-picker .desk=${desk} .cases=${desk.examples.suite.cases}></callscope-picker>`;
    // The user's saved work is listed there too, so it opens even without the examples.
    const showPicker = (): void => {
      this.#modal.show("Examples", picker);
      desk.withExamples(() => this.requestUpdate());
    };
    return html`<div class="toolbar">
      <button type="button" class="picker-button" aria-label="Examples: ${desk.work.title}" @click=${showPicker}>
        <span>${desk.work.title}</span>${icon("chevron")}
      </button>
      ${labelled("folder", "Open", () => this.#modal.show("Open", () => this.#openChoices()))}
      ${labelled("reset", "Reset", () => desk.reset())}
      <input id="choose-files" hidden type="file" multiple @change=${this.#chosen} />
      <input id="choose-folder" hidden type="file" webkitdirectory @change=${this.#chosen} />
    </div>`;
  }

  #openChoices(): TemplateResult {
    const choose = (id: string) => () => this.querySelector<HTMLInputElement>(id)?.click();
    const blank = (): void =>
      this.desk.openOwn({
        title: "Untitled",
        files: [{ path: "main.py", text: "" }],
        settings: this.desk.work.settings,
      });
    const exclude = (event: Event): void =>
      void (this.importer.excluded = valueOf(event)
        .split(",")
        .flatMap((pattern) => pattern.trim() || []));
    return html`<p>Python files, notebooks, a folder, a zip or a wheel. You can also drop them anywhere on the page.</p>
      <p class="hint">
        A <code>callgraph.json</code> beside the code is taken as its truth. Your files never leave this browser.
      </p>
      <label class="field">
        Leave out, as well as what a .gitignore lists
        <input
          placeholder="tests/, *_pb2.py"
          autocapitalize="off"
          .value=${this.importer.excluded.join(", ")}
          @input=${exclude}
        />
      </label>
      <div class="actions" @click=${closeDialog}>
        <button type="button" @click=${blank}>Blank program</button>
        <button type="button" @click=${choose("#choose-folder")}>Folder…</button>
        <button type="button" class="primary" autofocus @click=${choose("#choose-files")}>Files, zip or wheel…</button>
      </div>`;
  }

  readonly #chosen = (event: Event): void => void this.importer.open(uploadsOfInput(event));
}

customElements.define("callscope-playground", Playground);
