import { html, nothing, type TemplateResult } from "lit";
import type { Location, SourceFile } from "../../generated/wire.ts";
import "../running/run-panel.ts";
import { withoutPrefix } from "../../model/engine/libraries.ts";
import type { Notices } from "../../model/work/notices.ts";
import type { Work } from "../../model/work/work.ts";
import { plural } from "../../base/text.ts";
import { dialog } from "../ui/controls.ts";
import { SessionElement, valueOf } from "../ui/element.ts";
import { iconButton } from "../ui/icons.ts";
import { TRUTH_PATH } from "./code-editor.ts";
import { diagnosticBars } from "./diagnostics.ts";
import { fileForm } from "./file-dialog.ts";
import { truthTools, truthWarning } from "./truth-bars.ts";

/** With more files than this, a list replaces the tabs. */
const MOST_TABS = 3;

/** The editor with its file tabs, the truth, and the warnings about both. */
export class Sources extends SessionElement {
  static override properties = { path: { state: true }, naming: { state: true } };
  declare edit: (work: Work) => void;
  /** Set before the element is connected. */
  declare readonly: boolean;
  declare notices: Notices;
  declare path: string;
  declare naming: "new" | "existing" | undefined;
  #openings: number | undefined;
  #revealed: Location | undefined;

  protected override willUpdate(): void {
    const { work, openings, revealed } = this.session;
    const has = (wanted: string): boolean => work.files.some(({ path }) => path === wanted);
    if (revealed && revealed !== this.#revealed) this.path = revealed.file;
    if (
      openings !== this.#openings ||
      (this.session.isConcealed && this.path === TRUTH_PATH) ||
      (this.path !== TRUTH_PATH && !has(this.path) && !this.#isLibrary)
    ) {
      this.path = has("main.py")
        ? "main.py"
        : ((work.files.find(({ text }) => text.trim()) ?? work.files[0])?.path ?? TRUTH_PATH);
    }
    [this.#openings, this.#revealed] = [openings, revealed];
  }

  get #isLibrary(): boolean {
    return this.session.libraries.textOf(this.path) !== undefined;
  }

  protected override render(): unknown {
    const { session, path } = this;
    const { readonly } = this;
    const hasTruthTab = !session.isConcealed && (session.work.truth || !readonly);
    const mayChangeTruth = !session.isConcealed && !readonly;
    return html`<div class="tabs" role="group" aria-label="Files">
        ${this.#fileTabs()} ${readonly ? nothing : iconButton("add", "Add a file", () => (this.naming = "new"))}
        ${readonly || path === TRUTH_PATH || this.#isLibrary ? nothing : iconButton("pencil", "Rename or delete this file", () => (this.naming = "existing"))}
        <span class="spacer"></span>
        ${hasTruthTab ? this.#tab(TRUTH_PATH, session.work.truth ? "Truth" : "Add truth") : nothing}
      </div>
      ${path === TRUTH_PATH && mayChangeTruth ? truthTools(session, this.#editUndoably, this.notices) : nothing}
      ${this.#isLibrary ? html`<p class="library-file"><code>${withoutPrefix(path)}</code> <span class="hint">library, read-only</span></p>` : nothing}
      <callscope-editor .session=${session} .path=${path} .readonly=${readonly} .edit=${this.edit}></callscope-editor>
      ${diagnosticBars(session)}
      ${session.isConcealed ? nothing : truthWarning(session, readonly ? undefined : this.#editUndoably, () => (this.path = TRUTH_PATH))}
      ${mayChangeTruth ? html`<callscope-run .session=${session} .path=${path} .edit=${this.#editUndoably}></callscope-run>` : nothing}
      ${this.naming ? this.#fileDialog() : nothing}`;
  }

  #tab(path: string, label: string): TemplateResult {
    return html`<button type="button" class="tab" aria-pressed=${path === this.path} @click=${() => (this.path = path)}>
      ${label}
    </button>`;
  }

  #fileTabs(): unknown {
    const { files } = this.session.work;
    if (files.length <= MOST_TABS)
      return html`<div class="tab-list">${files.map(({ path }) => this.#tab(path, path))}</div>`;
    return html`<select aria-label="File" @change=${(event: Event) => (this.path = valueOf(event))}>
      <option value=${TRUTH_PATH} disabled .selected=${this.path === TRUTH_PATH || this.#isLibrary}>
        ${plural(files.length, "file")}
      </option>
      ${files.map(({ path }) => html`<option value=${path} .selected=${path === this.path}>${path}</option>`)}
    </select>`;
  }

  #fileDialog(): TemplateResult {
    const { files } = this.session.work;
    const current = this.naming === "existing" ? files.find(({ path }) => path === this.path) : undefined;
    const name = (path: string): void => {
      this.#setFiles(
        current ? files.map((file) => (file === current ? { ...file, path } : file)) : [...files, { path, text: "" }],
      );
      this.path = path;
    };
    const remove = current && files.length > 1 ? () => this.#remove(current) : undefined;
    return dialog(
      current ? "Rename or delete" : "Add a file",
      fileForm(files, current?.path, { name, remove }),
      () => (this.naming = undefined),
    );
  }

  #setFiles(files: SourceFile[]): void {
    this.edit({ ...this.session.work, files });
  }

  #remove(removed: SourceFile): void {
    const others = (): SourceFile[] => this.session.work.files.filter(({ path }) => path !== removed.path);
    this.#setFiles(others());
    this.#offerUndo(`Deleted ${removed.path}.`, () => this.#setFiles([...others(), removed]));
  }

  readonly #editUndoably = (work: Work): void => {
    const { truth } = this.session.work;
    this.edit(work);
    if (!truth || work.truth?.text === truth.text) return;
    this.#offerUndo(work.truth ? "Replaced the truth." : "Removed the truth.", () =>
      this.edit({ ...this.session.work, truth }),
    );
  };

  #offerUndo(text: string, undo: () => void): void {
    const { openings } = this.session;
    const run = (): void => {
      if (this.session.openings === openings) undo();
    };
    this.notices.show({ text, action: { label: "Undo", run } });
  }
}

customElements.define("callscope-sources", Sources);
