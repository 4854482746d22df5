import { html, type TemplateResult } from "lit";
import type { Node } from "../../generated/wire.ts";
import type { Session } from "../../model/session/session.ts";
import { isLibraryPath } from "../../model/engine/libraries.ts";

const SUGGESTED = 40;

/** A field for a dotted name, which suggests the graph's as it is typed. With `isOwn`, only the program's. */
export function nameField(
  session: Session,
  { name, label, placeholder, value = "", isOwn }: NameField,
): TemplateResult {
  const suggest = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const typed = input.value.trim().toLowerCase();
    const names = [...(session.explorer.picture?.comparison.nodes.values() ?? [])]
      .filter((node) => (!isOwn || canStart(node)) && node.name.toLowerCase().includes(typed))
      .slice(0, SUGGESTED);
    input.list?.replaceChildren(...names.map((node) => new Option("", node.name)));
  };
  return html`<input
      name=${name}
      aria-label=${label}
      placeholder=${placeholder}
      list="callscope-${name}"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      .value=${value}
      @focus=${suggest}
      @input=${suggest}
    /><datalist id="callscope-${name}"></datalist>`;
}

interface NameField {
  name: string;
  label: string;
  placeholder: string;
  value?: string;
  isOwn: boolean;
}

export function canStart({ kind, location }: Node): boolean {
  return !isLibraryPath(location?.file) && ["function", "class", "module"].includes(kind);
}

/** The names in one field of the form that is being submitted. Commas or spaces part them. */
export function namesIn({ target }: Event, field: string): string[] {
  const input = (target as HTMLFormElement).elements.namedItem(field) as HTMLInputElement;
  return input.value.split(/[\s,]+/).filter(Boolean);
}
