import { html, nothing, type TemplateResult } from "lit";
import type { Case } from "../../../generated/wire.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Saved } from "../../../model/work/shelf.ts";
import "../../../styles/renaming.css";
import { withCode } from "../../../views/ui/code.ts";
import { closeDialog } from "../../../views/ui/controls.ts";
import { follow, LightElement, valueOf } from "../../../views/ui/element.ts";
import { iconButton } from "../../../views/ui/icons.ts";

const NOT_STORED = "Only in this tab: the browser’s storage is full or blocked";

/** A searchable list of the user's saved work and the bundled cases. */
export class Picker extends LightElement {
  static override properties = { cases: { attribute: false }, query: { state: true }, renamed: { state: true } };
  declare desk: Desk;
  declare cases: Case[];
  declare query: string | undefined;
  /** The id of the entry whose title is being typed. */
  declare renamed: string | undefined;

  constructor() {
    super();
    follow(this, () => [this.desk, this.desk.shelf]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.desk.shelf.refresh();
    // The dialog looks for its autofocus field as it opens.
    this.performUpdate();
  }

  protected override render(): unknown {
    const words = (this.query ?? "").toLowerCase().split(/\s+/);
    const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    const saved = this.desk.shelf.list().filter(({ title }) => matches(title));
    const cases = this.cases.filter(({ name, description }) => matches(`${name} ${description}`));
    const categories = [...new Set(cases.map(({ category }) => category))].sort(
      (a, b) => Number(b === "showcase") - Number(a === "showcase"),
    );
    const section = (title: string, rows: TemplateResult[]): unknown =>
      rows.length > 0
        ? html`<h3>${title}</h3>
            <ul class="rows">
              ${rows}
            </ul>`
        : nothing;
    return html`<input
        type="search"
        autofocus
        aria-label="Search the examples"
        placeholder="Search ${this.cases.length} examples"
        @input=${(event: Event) => (this.query = valueOf(event))}
      />
      <div class="picker-list">
        ${section(
          "Your work",
          saved.map((one) => this.#savedRow(one)),
        )}
        ${categories.map((name) =>
          section(
            name.replaceAll("_", " "),
            cases.filter(({ category }) => category === name).map((one) => this.#caseRow(one)),
          ),
        )}
        ${saved.length + cases.length === 0 ? html`<p class="hint" role="status">Nothing matches.</p>` : nothing}
      </div>`;
  }

  #caseRow(one: Case): TemplateResult {
    return html`<li>${entry(one.name, one.description, () => this.desk.openCase(one))}</li>`;
  }

  #savedRow({ id, title, savedAt, status }: Saved): TemplateResult {
    const { desk } = this;
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const state = { saved: `Saved ${when}`, saving: "Saving…", refused: NOT_STORED }[status];
    const forget = (): void => {
      if (confirm(`Delete “${title}”, last changed ${when}?`)) void desk.shelf.remove(id);
    };
    return html`<li data-saved=${id}>
      ${
        id === this.renamed
          ? this.#titleForm(id, title)
          : html`${entry(title, state, () => void desk.openSaved(id))}
            ${id === desk.id ? html`<span class="hint">Open</span>` : iconButton("trash", `Delete ${title}`, forget)}
            ${iconButton("pencil", `Rename ${title}`, () => void this.#startRenaming(id))}`
      }
    </li>`;
  }

  async #startRenaming(id: string): Promise<void> {
    this.renamed = id;
    await this.updateComplete;
    const field = this.querySelector<HTMLInputElement>("li input");
    field?.focus();
    field?.select();
  }

  #titleForm(id: string, title: string): TemplateResult {
    const end = async (event: Event, typed = ""): Promise<void> => {
      // Escape would otherwise close the dialog too.
      event.preventDefault();
      if (typed && typed !== title) await this.desk.shelf.rename(id, typed);
      this.renamed = undefined;
      await this.updateComplete;
      this.querySelector<HTMLElement>(`[data-saved="${CSS.escape(id)}"] > :last-child`)?.focus();
    };
    const submit = (event: Event): void =>
      void end(event, this.querySelector<HTMLInputElement>("li input")?.value.trim());
    const cancel = (event: KeyboardEvent): void => void (event.key === "Escape" && end(event));
    return html`<form class="renaming" @submit=${submit} @keydown=${cancel}>
      <input aria-label="Title" .value=${title} />
      <button class="primary">Rename</button>
      <button type="button" @click=${end}>Cancel</button>
    </form>`;
  }
}

function entry(name: string, description: string, open: () => void): TemplateResult {
  const click = (event: Event): void => {
    closeDialog(event);
    open();
  };
  return html`<button type="button" class="entry" @click=${click}>
    <b>${name}</b> <small>${withCode(description)}</small>
  </button>`;
}

customElements.define("callscope-picker", Picker);
