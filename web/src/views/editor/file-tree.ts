import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { SourceFile } from "../../generated/wire.ts";
import { LightElement } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";
import { foldersAround, rowsOf, rowStartingWith, treeOf, type Branch, type TreeRow } from "./folders.ts";

/** Letters typed within this time of each other spell one name. */
const TYPING_MILLISECONDS = 700;

/** The files in their folders, with the keys of ARIA's tree pattern. Only what open folders hold is rendered. */
export class FileTree extends LightElement {
  static override properties = {
    // Each keystroke in the editor makes new files, with the same paths.
    files: {
      hasChanged: (next: SourceFile[], last?: SourceFile[]) =>
        next.length !== last?.length || next.some(({ path }, index) => path !== last[index]?.path),
    },
    current: {},
    cursor: { state: true },
  };
  declare files: SourceFile[];
  /** The path of the file in the editor. */
  declare current: string;
  declare choose: (path: string) => void;
  /** The path of the row that the keys act on. */
  declare cursor: string | undefined;
  readonly #open = new Set<string>();
  #tree: Branch[] = [];
  #rows: TreeRow[] = [];
  #typed = { text: "", time: 0 };

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("files")) this.#tree = treeOf(this.files.map(({ path }) => path));
    if (changed.has("current")) {
      for (const folder of foldersAround(this.current)) this.#open.add(folder);
      this.cursor = this.current;
    }
    this.#rows = rowsOf(this.#tree, this.#open);
    if (!this.#rows.some(({ path }) => path === this.cursor)) this.cursor = this.#rows[0]?.path;
  }

  protected override updated(changed: PropertyValues): void {
    if (!changed.has("current")) return;
    const row = this.querySelector<HTMLElement>("[aria-selected=true]");
    if (!row) return;
    // `scrollIntoView` would move the page too.
    const top = row.offsetTop - this.scrollTop;
    if (top < 0 || top + row.offsetHeight > this.clientHeight)
      this.scrollTop = row.offsetTop - (this.clientHeight - row.offsetHeight) / 2;
  }

  protected override render(): unknown {
    return html`<ul role="tree" aria-label="Files" @keydown=${this.#press}>
      ${repeat(
        this.#rows,
        ({ path }) => path,
        (row) => this.#row(row),
      )}
    </ul>`;
  }

  #row(row: TreeRow): TemplateResult {
    const { path, name, children, level } = row;
    return html`<li
      role="treeitem"
      title=${path}
      tabindex=${path === this.cursor ? 0 : -1}
      aria-level=${level}
      aria-posinset=${row.position}
      aria-setsize=${row.siblings}
      aria-expanded=${children ? this.#open.has(path) : nothing}
      aria-selected=${children ? nothing : path === this.current}
      .style=${`--level: ${level}`}
      @focus=${() => (this.cursor = path)}
      @click=${() => this.#activate(row)}
    >
      ${children ? icon("next") : nothing}<span>${name}</span>
    </li>`;
  }

  #activate({ path, children }: TreeRow): void {
    if (!children) return this.choose(path);
    if (!this.#open.delete(path)) this.#open.add(path);
    this.requestUpdate();
  }

  readonly #press = (event: KeyboardEvent): void => {
    const rows = this.#rows;
    const at = rows.findIndex(({ path }) => path === this.cursor);
    const row = rows[at];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const go = (wanted: TreeRow | undefined): void =>
      wanted && this.querySelectorAll("li")[rows.indexOf(wanted)]?.focus();
    const isOpen = this.#open.has(row.path);
    const actions: Record<string, () => void> = {
      ArrowDown: () => go(rows[at + 1]),
      ArrowUp: () => go(rows[at - 1]),
      ArrowRight: () => row.children && (isOpen ? go(rows[at + 1]) : this.#activate(row)),
      ArrowLeft: () => (isOpen ? this.#activate(row) : go(rows.find(({ path }) => path === row.parent))),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
      Enter: () => this.#activate(row),
      " ": () => this.#activate(row),
    };
    const action = actions[event.key] ?? (event.key.length === 1 ? () => go(this.#spelled(event, at)) : undefined);
    if (action) event.preventDefault();
    action?.();
  };

  #spelled({ key, timeStamp }: KeyboardEvent, at: number): TreeRow | undefined {
    const before = timeStamp - this.#typed.time < TYPING_MILLISECONDS ? this.#typed.text : "";
    this.#typed = { text: before + key, time: timeStamp };
    return rowStartingWith(this.#rows, before ? at : at + 1, before + key);
  }
}

customElements.define("callscope-file-tree", FileTree);
