import { html, nothing, type TemplateResult } from "lit";
import type { Upload } from "../../model/files/read.ts";
import { uploadsOfInput } from "../../model/files/uploads.ts";
import type { Configure } from "../../model/work/work.ts";
import { pythonFiles } from "../../model/engine/libraries.ts";
import { sortReleases } from "../../model/engine/releases.ts";
import { plural } from "../../base/text.ts";
import { SessionElement } from "../ui/element.ts";
import { iconButton } from "../ui/icons.ts";
import { nameField, namesIn } from "./name-field.ts";

/** Where the analysis starts, and which libraries it may enter. */
export class ScopeForm extends SessionElement {
  declare configure: Configure;
  declare addLibraries: (uploads: Upload[]) => void;

  protected override render(): unknown {
    const { session } = this;
    const { entries = [], libraries = [] } = session.settings;
    const choose = (): void => this.querySelector<HTMLInputElement>("[type=file]")?.click();
    const chosen = (event: Event): void => this.addLibraries(uploadsOfInput(event));
    const problem = session.chosen.map(({ id }) => session.errorOf(id)).find(Boolean);
    return html`<h3>Entries</h3>
      <p class="hint">
        ${entries.length > 0 ? "Only what these reach is analysed." : "Every function is analysed. Name functions or modules to analyse only what they reach."}
      </p>
      ${this.#list("entries", () => nothing)}
      <form class="line" @submit=${this.#addEntries}>
        ${nameField(session, { name: "entry", label: "Entry", placeholder: "main.run", isOwn: true })}
        <button>Add entry</button>
      </form>
      ${entries.length > 0 && problem ? html`<p class="callout" role="alert">${problem}</p>` : nothing}

      <h3>Libraries</h3>
      <p class="hint">
        ${libraries.length > 0 ? "Calls are followed into these, as far as the program reaches them." : "Calls stop at a library’s name. Add its wheel to follow them inside."}
        Add two releases of one, to see whether the later changes what the program calls. They are saved with your work.
        A link holds only their names.
      </p>
      ${this.#list("libraries", (name) => {
        const library = session.libraries.get(name);
        const role = sortReleases(libraries).upgrades.includes(name) ? ", compared with the earlier release" : "";
        return library
          ? html`<small>${plural(pythonFiles(library.files).length, "Python file")}${role}</small>`
          : html`<small class="problem">Not in this browser. Add its file.</small>`;
      })}
      <div class="line">
        <button type="button" @click=${choose}>Add wheels…</button><span class="hint">or drop them here</span>
        <input id="choose-libraries" hidden type="file" multiple accept=".whl,.zip,.gz,.tgz,.py" @change=${chosen} />
      </div>
      ${session.libraries.remarks ? html`<p class="callout" role="alert">${session.libraries.remarks}</p>` : nothing}`;
  }

  #list(key: "entries" | "libraries", describe: (name: string) => unknown): unknown {
    const names = this.session.settings[key] ?? [];
    const row = (name: string): TemplateResult => {
      const remove = (): void => {
        const others = names.filter((other) => other !== name);
        this.configure({ [key]: others.length > 0 ? others : undefined });
        // The button that has the focus is about to go.
        this.querySelectorAll<HTMLElement>(".line > :first-child")[key === "entries" ? 0 : 1]?.focus();
      };
      return html`<li>
        <span><code>${name}</code>${describe(name)}</span>${iconButton("close", `Remove ${name}`, remove)}
      </li>`;
    };
    return names.length > 0
      ? html`<ul class="rows">
          ${names.map(row)}
        </ul>`
      : nothing;
  }

  readonly #addEntries = (event: Event): void => {
    event.preventDefault();
    const entries = [...new Set([...(this.session.settings.entries ?? []), ...namesIn(event, "entry")])];
    if (entries.length > 0) this.configure({ entries });
    (event.target as HTMLFormElement).reset();
  };
}

customElements.define("callscope-scope", ScopeForm);
