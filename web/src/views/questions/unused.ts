import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../base/text.ts";
import type { ProjectKind, Unused, UnusedName } from "../../generated/wire.ts";
import { siteRows } from "../results/details.ts";
import { segmented } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { Inquiry } from "../ui/inquiry.ts";
import { answeringAlgorithm } from "./algorithm.ts";

const KINDS = [
  { value: "application" as const, label: "Application" },
  { value: "library" as const, label: "Library" },
];

const STARTS: Record<ProjectKind, string> = {
  application: "An application starts at its modules’ bodies, endpoints, commands and tests.",
  library: "A library’s public names count as used.",
};

/** The functions and classes that no entry point can reach. */
export class UnusedList extends SessionElement {
  static override properties = { kind: { state: true } };
  declare kind: ProjectKind | undefined;
  readonly #inquiry = new Inquiry<Unused>(this, "Looking for unused code…");

  protected override willUpdate(): void {
    const { session, kind } = this;
    const ask = (signal: AbortSignal): Promise<Unused> =>
      session.analyser.unused(session.work, answeringAlgorithm(session), { kind }, signal);
    this.#inquiry.follow(session, kind ?? "", ask);
  }

  protected override render(): unknown {
    const { answer } = this.#inquiry;
    const kind = this.kind ?? answer?.kind;
    const starts = this.session.settings.entries ? "Only the entries under Scope are starts." : kind && STARTS[kind];
    return html`<div class="line">
        ${segmented<ProjectKind>(
          "This code is",
          KINDS,
          (value) => value === kind,
          (value) => (this.kind = value),
        )}
        <span class="hint">${starts}</span>
      </div>
      ${answer ? this.#lists(answer) : this.#inquiry.placeholder("Look")}`;
  }

  #lists({ unused, unusedClasses, notes }: Unused): TemplateResult {
    const list = (heading: string, names: UnusedName[]): unknown => {
      const rows = names.map(({ name, location, usedBy }) => {
        const users = usedBy.length > 1 ? `${usedBy[0]} and ${usedBy.length - 1} more` : usedBy[0];
        const explanation = users && `Only unused code names it: ${users}`;
        return { caller: name, text: name, location, explanation };
      });
      return rows.length > 0
        ? html`<h3>${heading}</h3>
            ${siteRows(this.session, rows, "The command line’s list")}`
        : nothing;
    };
    const classes = `${unusedClasses.length} unused ${unusedClasses.length === 1 ? "class" : "classes"}`;
    return html`<div data-unused=${unused.length}>
        ${unused.length + unusedClasses.length === 0 ? html`<h3>Nothing is unused</h3>` : nothing}
        ${list(plural(unused.length, "unused function"), unused)} ${list(classes, unusedClasses)}
      </div>
      ${notes.map((note) => html`<p class="callout">${note.charAt(0).toUpperCase()}${note.slice(1)}.</p>`)}
      <p class="hint">
        A name is listed only if no code that may run mentions it. To keep one, write
        <code># callscope: used</code> on its first line.
      </p>`;
  }
}

customElements.define("callscope-unused", UnusedList);
