import { html, type TemplateResult } from "lit";
import type { Notices } from "../../model/work/notices.ts";
import { messageOf } from "../../base/text.ts";
import { download } from "./download.ts";

export function saveButton(
  notices: Notices,
  subject: string,
  label: string,
  name: string,
  make: () => Blob | Promise<Blob>,
): TemplateResult {
  const save = async (): Promise<void> => {
    try {
      download(name, await make());
    } catch (error) {
      notices.warn(`${name} could not be written: ${messageOf(error)}`);
    }
  };
  return html`<button type="button" aria-label="${subject} as ${label}" @click=${save}>${label}</button>`;
}

export function exportRow(subject: string, buttons: TemplateResult[]): TemplateResult {
  return html`<li><b>${subject}</b><span class="actions">${buttons}</span></li>`;
}
