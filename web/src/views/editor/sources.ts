import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Case, Location, SourceFile } from "../../generated/wire.ts";
import "../running/run-panel.ts";
import { isLibraryPath, withoutPrefix } from "../../model/engine/libraries.ts";
import type { Notices } from "../../model/work/notices.ts";
import { SOLVER_PATH } from "../../model/work/solver.ts";
import type { Work } from "../../model/work/work.ts";
import { plural } from "../../base/text.ts";
import { dialog } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { icon, iconButton } from "../ui/icons.ts";
import { Lazy } from "../ui/lazy.ts";
import { TRUTH_PATH } from "./code-editor.ts";
import { diagnosticBars } from "./diagnostics.ts";
import { fileForm } from "./file-dialog.ts";
import "./file-tree.ts";
import { truthTools, truthWarning } from "./truth-bars.ts";

/** With more files than this, a tree replaces the tabs. */
const MOST_TABS = 3;
/** Here the tree would leave too little of the code, so it is open only until a file is chosen. */
const SMALL_SCREEN = matchMedia("(width < 60em), (height < 32em)");

function defaultPath(files: SourceFile[]): string {
  const file = files.find(({ path }) => path === "main.py") ?? files.find(({ text }) => text.trim()) ?? files[0];
  return file?.path ?? TRUTH_PATH;
}

/** The editor with its file tabs or tree, the truth, and the warnings about both. */
export class Sources extends SessionElement {
  static override properties = { naming: { state: true }, showsTree: { state: true } };
  declare edit: (work: Work) => void;
  /** Set before the element is connected. */
  declare readonly: boolean;
  declare notices: Notices;
  /** Given in the playground. Elsewhere, only work that has a solver has its tab. */
  declare openCase: ((one: Case) => void) | undefined;
  declare naming: "new" | "existing" | undefined;
  declare showsTree: boolean;
  /** The file on show: the view's, if there is such a file, and else the default. */
  #path = TRUTH_PATH;
  readonly #solverPanel = new Lazy(this, "solver’s panel", () => import("../solver/solver-panel.ts"));
  #followed: { openings?: number; revealed?: Location; file?: string } = {};

  constructor() {
    super();
    this.showsTree = !SMALL_SCREEN.matches;
  }

  protected override willUpdate(): void {
    const { session } = this;
    const { work, openings, revealed, libraries } = session;
    const last = this.#followed;
    if (revealed && revealed !== last.revealed && this.hasUpdated) this.#open(revealed.file);
    // An edit can make another file the default, and must not turn to it.
    else if (openings === last.openings && (last.file ?? session.view.file) === undefined && this.#has(this.#path))
      this.#open(this.#path);
    const { file } = session.view;
    this.#path = file !== undefined && this.#has(file) ? file : defaultPath(work.files);
    this.#followed = { openings, revealed, file };
    // A link or a reload may name a library's file that has not been read yet.
    if (file && file !== this.#path && isLibraryPath(file))
      void libraries.read(file).then((isKnown) => isKnown && this.requestUpdate());
  }

  #has(wanted: string): boolean {
    const { work, libraries, isConcealed } = this.session;
    if (wanted === TRUTH_PATH) return !isConcealed;
    if (wanted === SOLVER_PATH) return !isConcealed && (this.openCase ?? work.settings.solver) !== undefined;
    return work.files.some(({ path }) => path === wanted) || libraries.textOf(wanted) !== undefined;
  }

  #open(path: string): void {
    const { session } = this;
    this.#path = path;
    const file = path === defaultPath(session.work.files) ? undefined : path;
    if (file !== session.view.file) session.look({ file });
  }

  get #isLibrary(): boolean {
    return isLibraryPath(this.#path);
  }

  get #isOwnFile(): boolean {
    return this.#path !== TRUTH_PATH && this.#path !== SOLVER_PATH && !this.#isLibrary;
  }

  protected override render(): unknown {
    const { session, readonly } = this;
    const path = this.#path;
    const hasTree = session.work.files.length > MOST_TABS;
    const hasTruthTab = !session.isConcealed && (session.work.truth || !readonly);
    const mayChangeTruth = !session.isConcealed && !readonly;
    return html`<div class="tabs" role="group" aria-label="Files">
        ${hasTree ? this.#treeButton() : this.#fileTabs()}
        ${readonly ? nothing : iconButton("add", "Add a file", () => (this.naming = "new"))}
        ${readonly || !this.#isOwnFile ? nothing : iconButton("pencil", "Rename or delete this file", () => (this.naming = "existing"))}
        <span class="spacer"></span>
        ${this.#has(SOLVER_PATH) ? this.#tab(SOLVER_PATH, "Solver") : nothing}
        ${hasTruthTab ? this.#tab(TRUTH_PATH, session.work.truth ? "Truth" : "Add truth") : nothing}
      </div>
      ${hasTree && this.showsTree ? this.#tree() : nothing}
      ${path === TRUTH_PATH && mayChangeTruth ? truthTools(session, this.#editUndoably, this.notices) : nothing}
      ${this.#isLibrary ? html`<p class="library-file"><code>${withoutPrefix(path)}</code> <span class="hint">library, read-only</span></p>` : nothing}
      <callscope-editor .session=${session} .path=${path} .readonly=${readonly} .edit=${this.edit}></callscope-editor>
      ${diagnosticBars(session)}
      ${session.isConcealed ? nothing : truthWarning(session, readonly ? undefined : this.#editUndoably, () => this.#open(TRUTH_PATH))}
      ${path === SOLVER_PATH ? this.#solverPanel.show(html`<callscope-solver .session=${session} .edit=${this.edit} .notices=${this.notices} .openCase=${this.openCase}></callscope-solver>`) : nothing}
      ${mayChangeTruth && path !== SOLVER_PATH ? html`<callscope-run .session=${session} .path=${path} .edit=${this.#editUndoably}></callscope-run>` : nothing}
      ${this.naming ? this.#fileDialog() : nothing}`;
  }

  #tab(path: string, label: string): TemplateResult {
    return html`<button type="button" class="tab" aria-pressed=${path === this.#path} @click=${() => this.#open(path)}>
      ${label}
    </button>`;
  }

  #fileTabs(): TemplateResult {
    return html`<div class="tab-list">${this.session.work.files.map(({ path }) => this.#tab(path, path))}</div>`;
  }

  #treeButton(): TemplateResult {
    const count = plural(this.session.work.files.length, "file");
    const path = this.#isOwnFile ? this.#path : undefined;
    return html`<button
      type="button"
      class="tab tree-button"
      aria-label=${path ? `${count}: ${path}` : count}
      aria-expanded=${this.showsTree}
      title="${this.showsTree ? "Hide" : "Show"} the tree of ${count}"
      @click=${() => (this.showsTree = !this.showsTree)}
    >
      ${icon("folder")}<span><bdi>${path ?? count}</bdi></span
      >${icon("chevron")}
    </button>`;
  }

  #tree(): unknown {
    const { work, openings } = this.session;
    const choose = (path: string): void => {
      this.#open(path);
      if (!SMALL_SCREEN.matches) return;
      this.showsTree = false;
      this.querySelector<HTMLElement>(".tree-button")?.focus();
    };
    return keyed(
      openings,
      html`<callscope-file-tree .files=${work.files} .current=${this.#path} .choose=${choose}></callscope-file-tree>`,
    );
  }

  #fileDialog(): TemplateResult {
    const { files } = this.session.work;
    const current = this.naming === "existing" ? files.find(({ path }) => path === this.#path) : undefined;
    const name = (path: string): void => {
      this.#setFiles(
        current ? files.map((file) => (file === current ? { ...file, path } : file)) : [...files, { path, text: "" }],
      );
      this.#open(path);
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
    this.session.look({ file: undefined });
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
