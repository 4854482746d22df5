import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { messageOf } from "../../../base/text.ts";

/** Chat and mail programs often cut longer links. */
const LONG_LINK = 8000;
/** A box takes seconds to show a whole project. */
const LONGEST_SHOWN = 100_000;

/** Copies a link to this page, so it must be called from a click. */
export function share(fragment: string | Promise<string>, holds: string): TemplateResult {
  const [page] = location.href.split("#");
  if (typeof fragment === "string") return linkForm(page + fragment, holds);
  const form = fragment.then(
    (written) => linkForm(page + written, holds),
    (error: unknown) => `The link could not be written: ${messageOf(error)}`,
  );
  return html`${until(form, html`<p role="status">Writing the link…</p>`)}`;
}

function linkForm(link: string, holds: string): TemplateResult {
  const copy = async (): Promise<string> => {
    try {
      await navigator.clipboard.writeText(link);
      return "Copied to the clipboard.";
    } catch {
      return "Copy it from the box.";
    }
  };
  const selectAll = ({ target }: Event): void => (target as HTMLInputElement).select();
  const box = html`<label class="field">Link<input readonly autofocus .value=${link} @focus=${selectAll} /></label>`;
  return html`${
      link.length > LONGEST_SHOWN
        ? html`<details>
            <summary>Show the link</summary>
            ${box}
          </details>`
        : box
    }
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
