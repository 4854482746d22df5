import { html, nothing, type TemplateResult } from "lit";
import type { Notice, Notices } from "../../../model/work/notices.ts";
import { icon, iconButton } from "../../../views/ui/icons.ts";

export function noticeList(notices: Notices): TemplateResult {
  return html`<div class="notices" aria-live="polite">${notices.list.map((notice) => row(notices, notice))}</div>`;
}

function row(notices: Notices, notice: Notice): TemplateResult {
  const { text, problem, action } = notice;
  const dismiss = (): void => notices.dismiss(notice);
  const act = (): void => {
    dismiss();
    action?.run();
  };
  return html`<div class="notice" role=${problem ? "alert" : "status"}>
    ${problem ? icon("warning") : nothing}
    <p>${text}</p>
    ${action ? html`<button type="button" class="text" @click=${act}>${action.label}</button>` : nothing}
    ${iconButton("close", "Dismiss", dismiss)}
  </div>`;
}
