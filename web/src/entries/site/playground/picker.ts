import { html, nothing, type TemplateResult } from "lit";
import type { Case } from "../../../generated/wire.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Saved } from "../../../model/work/shelf.ts";
import { withCode } from "../../../views/ui/code.ts";
import { closeDialog } from "../../../views/ui/controls.ts";
import { follow, LightElement, valueOf } from "../../../views/ui/element.ts";
import { iconButton } from "../../../views/ui/icons.ts";

/** A searchable list of the user's saved work and the bundled cases. */
export class Picker extends LightElement {
  static override properties = { cases: { attribute: false }, query: { state: true } };
  declare desk: Desk;
  declare cases: Case[];
  declare query: string | undefined;

  constructor() {
    super();
    follow(this, () => [this.desk]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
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

  #savedRow({ id, title, savedAt }: Saved): TemplateResult {
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const forget = (): void => {
      if (confirm(`Delete “${title}”, saved ${when}?`)) this.desk.forget(id);
    };
    return html`<li>
      ${entry(title, `Saved ${when}`, () => this.desk.openSaved(id))}
      ${id === this.desk.id ? html`<span class="hint">Open</span>` : iconButton("trash", `Delete ${title}`, forget)}
    </li>`;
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
