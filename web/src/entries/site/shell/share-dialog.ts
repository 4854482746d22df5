import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";

/** Chat and mail programs often cut longer links. */
const LONG_LINK = 8000;

/** Copies a link to this page, so it must be called from a click. */
export function share(fragment: string, holds: string): TemplateResult {
  const link = new URL(fragment, location.href).href;
  const copy = async (): Promise<string> => {
    try {
      await navigator.clipboard.writeText(link);
      return "Copied to the clipboard.";
    } catch {
      return "Copy it from the box.";
    }
  };
  const selectAll = ({ target }: Event): void => (target as HTMLInputElement).select();
  return html`<label class="field">Link<input readonly autofocus .value=${link} @focus=${selectAll} /></label>
    <p role="status">${until(copy())}</p>
    <p class="hint">${holds} Nothing is uploaded.</p>
    ${
      link.length > LONG_LINK
        ? html`<p class="callout">
            At ${link.length.toLocaleString("en")} characters, some programs will cut it. A zip from Export is safer.
          </p>`
        : nothing
    }`;
}
