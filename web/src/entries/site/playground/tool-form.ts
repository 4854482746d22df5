import { html, type TemplateResult } from "lit";
import { FILE_LIMIT, MEGABYTE } from "../../../base/limits.ts";
import { messageOf } from "../../../base/text.ts";
import { uploadsOfInput } from "../../../model/files/uploads.ts";
import type { Session } from "../../../model/session/session.ts";
import { withoutTool, withTool } from "../../../model/work/tools.ts";
import type { Configure } from "../../../model/work/work.ts";
import { iconButton } from "../../../views/ui/icons.ts";

/** The graphs of other tools that stand beside the algorithms. */
export function toolForm(session: Session, configure: Configure): TemplateResult {
  const add = async (event: Event): Promise<void> => {
    const alert = (event.target as Element).closest("section")?.querySelector("[role=alert]");
    alert?.replaceChildren();
    for (const { path, file } of uploadsOfInput(event)) {
      try {
        if (!file || file.size > FILE_LIMIT) throw new Error(`the limit is ${FILE_LIMIT / MEGABYTE} MB a file.`);
        const graph = await session.analyser.readOutput(new Uint8Array(await file.arrayBuffer()));
        configure(withTool(session.work, path.replace(/\.json$/i, ""), graph));
      } catch (error) {
        alert?.append(`${path} was not added: ${messageOf(error)} `);
      }
    }
  };
  const row = ({ name }: { name: string }): TemplateResult =>
    html`<li>
      ${name}${iconButton("trash", `Remove ${name}`, () => configure(withoutTool(session.settings, name)))}
    </li>`;
  return html`<section aria-label="Other tools">
    <h3>Other tools</h3>
    <p class="hint">A tool’s call graph of this code, in PyCG’s format, is drawn and scored beside the algorithms.</p>
    <ul class="rows">
      ${session.settings.tools?.map(row)}
    </ul>
    <p class="problem" role="alert"></p>
    <label class="button"
      >Add a graph…<input class="unseen" type="file" multiple accept=".json" @change=${add}
    /></label>
  </section>`;
}
