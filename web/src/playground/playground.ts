import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { styleMap } from "lit/directives/style-map.js";
import "../editor/sources.ts";
import { uploadsOfFiles } from "../files/uploads.ts";
import type { Suite } from "../generated/wire.ts";
import "../results/results.ts";
import type { Session } from "../session.ts";
import type { Desk } from "../state/desk.ts";
import type { Notice, Notices } from "../state/notices.ts";
import type { Settings, Work } from "../state/work.ts";
import { closeDialog, dialog } from "../ui/controls.ts";
import { follow, LightElement } from "../ui/element.ts";
import { icon, iconButton, type Icon } from "../ui/icons.ts";
import { exportChoices } from "./export-dialog.ts";
import type { Importer } from "./importer.ts";
import { withCode } from "./picker.ts";
import { algorithmChoice, hasChangedOptions, languageChoice, optionsForm } from "./settings.ts";
import { share } from "./share-dialog.ts";
import { splitter } from "./splitter.ts";
import { toggleTheme } from "./theme.ts";

/** The whole page. `main.ts` gives it its parts. */
export class Playground extends LightElement {
  static override properties = { modal: { state: true }, editorShare: { state: true } };
  declare suite: Suite;
  declare desk: Desk;
  declare session: Session;
  declare notices: Notices;
  declare importer: Importer;
  declare modal: { title: string; body: () => unknown } | undefined;
  declare editorShare: number;

  constructor() {
    super();
    this.editorShare = 30;
    follow(this, () => [this.desk, this.notices, this.importer]);
  }

  protected override render(): unknown {
    const { session, modal, importer } = this;
    const description = this.suite.cases.find(({ files }) => files === this.desk.work.files)?.description;
    return html`${this.#header()}
      <main style=${styleMap({ "--editor-share": `${this.editorShare}%` })}>
        <section class="program" aria-label="Program">
          ${this.#programTools()}
          <div class="card">
            <callscope-sources .session=${session} .edit=${this.#edit} .notices=${this.notices}></callscope-sources>
            ${description ? html`<p class="description">${withCode(description)}</p>` : nothing}
          </div>
        </section>
        ${splitter(this.editorShare, (next) => (this.editorShare = next))}
        <callscope-results role="region" aria-label="Results" .session=${session}></callscope-results>
      </main>
      <div class="notices" aria-live="polite">${this.notices.list.map((notice) => this.#notice(notice))}</div>
      ${
        importer.state === "idle"
          ? nothing
          : html`<div class="drop-veil">
              <p>${importer.state === "reading" ? "Reading…" : "Drop Python files, a folder, a zip or a wheel"}</p>
            </div>`
      }
      ${
        modal
          ? keyed(
              modal,
              dialog(modal.title, modal.body(), () => this.#closed(modal)),
            )
          : nothing
      }`;
  }

  readonly #edit = (work: Work): void => this.desk.edit(work);
  readonly #configure = (change: Settings): void => this.desk.configure(change);

  #show(title: string, body: () => unknown): void {
    this.modal = { title, body };
  }

  #closed(modal: Playground["modal"]): void {
    if (this.modal === modal) this.modal = undefined;
  }

  #header(): TemplateResult {
    const { session } = this;
    const showShare = (): void => {
      const body = share(this.desk.work);
      this.#show("Share", () => body);
    };
    return html`<header class="masthead">
      <h1><img src="./favicon.svg" alt="" />Callscope</h1>
      <div class="choices">
        ${algorithmChoice(session, this.#configure)} ${languageChoice(session, this.#configure)}
        ${labelled("settings", hasChangedOptions(session) ? "Settings •" : "Settings", () => this.#show("Settings", () => optionsForm(session, this.#configure)))}
      </div>
      <div class="outputs">
        ${labelled("link", "Share", showShare)}
        ${labelled("download", "Export", () => this.#show("Export", () => exportChoices(session, this.notices)))}
        ${iconButton("theme", "Switch between light and dark", toggleTheme)}
      </div>
    </header>`;
  }

  #programTools(): TemplateResult {
    const { desk } = this;
    const picker = (): TemplateResult =>
      html`<callscope-picker .desk=${desk} .cases=${this.suite.cases}></callscope-picker>`;
    return html`<div class="toolbar">
      <button
        type="button"
        class="picker-button"
        aria-label="Examples: ${desk.work.title}"
        @click=${() => this.#show("Examples", picker)}
      >
        <span>${desk.work.title}</span>${icon("chevron")}
      </button>
      ${labelled("folder", "Open", () => this.#show("Open", () => this.#openChoices()))}
      ${labelled("reset", "Reset", () => desk.reset())}
      <input id="choose-files" hidden type="file" multiple accept=".py,.pyw,.zip,.whl,.json" @change=${this.#chosen} />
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
    return html`<p>Python files, a folder, a zip or a wheel. You can also drop them anywhere on the page.</p>
      <p class="hint">
        A <code>callgraph.json</code> beside the code is taken as its truth. Your files never leave this browser.
      </p>
      <div class="actions" @click=${closeDialog}>
        <button type="button" @click=${blank}>Blank program</button>
        <button type="button" @click=${choose("#choose-folder")}>Folder…</button>
        <button type="button" class="primary" autofocus @click=${choose("#choose-files")}>Files, zip or wheel…</button>
      </div>`;
  }

  readonly #chosen = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    void this.importer.open(uploadsOfFiles(input.files ?? []));
    input.value = "";
  };

  #notice(notice: Notice): TemplateResult {
    const { text, problem, action } = notice;
    const dismiss = (): void => this.notices.dismiss(notice);
    const act = (): void => {
      dismiss();
      action?.run();
    };
    return html`<div class="notice" role=${problem ? "alert" : "status"}>
      ${problem ? icon("warning") : nothing}
      <p>${text}</p>
      ${action ? html`<button type="button" class="text" @click=${act}>${action.label}</button>` : nothing}
      ${iconButton("close", "Dismiss", dismiss)}
    </div>`;
  }
}

function labelled(name: Icon, label: string, click: () => void): TemplateResult {
  return html`<button type="button" class="quiet labelled" title=${label} @click=${click}>
    ${icon(name)}<span>${label}</span>
  </button>`;
}

customElements.define("callscope-playground", Playground);
