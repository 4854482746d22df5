import { html, nothing, type TemplateResult } from "lit";
import type { Diagnostic } from "../../generated/wire.ts";
import { placeButton } from "../results/details.ts";
import type { Session } from "../../model/session/session.ts";
import { icon } from "../ui/icons.ts";

const LISTED = 50;

/** Under the editor: what is wrong with the code, and apart from that, what was cleaned. */
export function diagnosticBars(session: Session): TemplateResult {
  const all = session.explorer.picture?.report.diagnostics ?? [];
  const bar = (wanted: Diagnostic["severity"], style: string, closing: string): unknown => {
    const diagnostics = all.filter(({ severity }) => severity === wanted);
    if (diagnostics.length === 0) return nothing;
    const unlisted = diagnostics.length - LISTED;
    const hint = (unlisted > 0 ? `And ${unlisted} more. ` : "") + closing;
    return html`<div class=${style} role="status">
      ${icon(wanted === "note" ? "info" : "warning")}
      <ul>
        ${diagnostics.slice(0, LISTED).map((diagnostic) => row(session, diagnostic))}
        ${hint ? html`<li class="hint">${hint}</li>` : nothing}
      </ul>
    </div>`;
  };
  return html`${bar("warning", "warning diagnostics", "The rest of the code is still analysed.")}
  ${bar("note", "cleaned", "")}`;
}

function row(session: Session, { severity, message, file, location, excerpt }: Diagnostic): TemplateResult {
  return html`<li>
    ${location ? placeButton(session, location) : `${file}:`} ${message}
    ${severity === "warning" && excerpt?.trim() ? html`<code class="excerpt">${excerpt.trim()}</code>` : nothing}
  </li>`;
}
