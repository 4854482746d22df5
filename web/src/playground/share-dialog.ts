import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { shareFragment } from "../state/link.ts";
import type { Work } from "../state/work.ts";

/** Chat and mail programs often cut longer links. */
const LONG_LINK = 8000;

/** Makes the link and copies it, so it must be called from a click. */
export function share(work: Work): TemplateResult {
  const link = new URL(shareFragment(work), location.href).href;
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
    <p class="hint">The link itself holds the code, the truth and the settings. Nothing is uploaded.</p>
    ${
      link.length > LONG_LINK
        ? html`<p class="callout">
            At ${link.length.toLocaleString("en")} characters, some programs will cut it. A zip from Export is safer.
          </p>`
        : nothing
    }`;
}
