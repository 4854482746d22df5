import { html, nothing } from "lit";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { plural } from "../../base/text.ts";
import { sortReleases } from "../../model/engine/releases.ts";
import { canStart } from "./name-field.ts";

const ENTRIES_LISTED = 3;

/** What the scope bar says of the entries and the libraries. */
export function scopeSummary(session: Session, configure: Configure): unknown[] {
  const { entries = [], libraries = [] } = session.settings;
  const missing = libraries.filter((name) => !session.libraries.get(name));
  const parts: unknown[] = [];
  if (entries.length > 0) {
    const named =
      entries.length > ENTRIES_LISTED ? `${entries.length} entries` : html`<code>${entries.join(", ")}</code>`;
    parts.push(
      html`<span>Analysed from ${named} only</span>
        <button type="button" class="text" @click=${() => configure({ entries: undefined })}>
          Analyse every function
        </button>`,
    );
  }
  if (missing.length > 0)
    parts.push(
      html`<span class="problem" role="status"
        >Analysed without ${missing.join(", ")}: a link holds only the names of libraries. Add
        ${missing.length === 1 ? "it" : "them"} under Scope.</span
      >`,
    );
  else if (libraries.length > 0) {
    const size = sortReleases(libraries).installed.reduce(
      (sum, name) => sum + (session.libraries.get(name)?.files.length ?? 0),
      0,
    );
    parts.push(html`<span class="hint">With ${plural(size, "library file")}</span>`);
  }
  return parts;
}

/** What can be asked about the function in focus. */
export function nodeActions(session: Session, name: string, configure: Configure): unknown {
  const node = session.explorer.picture?.comparison.nodes.get(name);
  const { entries = [], reach } = session.settings;
  const start = (): void => {
    session.focus(undefined);
    configure({ entries: [...entries, name] });
  };
  const ask = (): void => {
    session.focus(undefined);
    configure({ reach: { from: reach?.from, to: name } });
  };
  return html`${node && canStart(node) && !entries.includes(name) ? html`<button type="button" class="text" @click=${start}>Use as entry</button>` : nothing}
    <button type="button" class="text" @click=${ask}>How is it reached?</button>`;
}
