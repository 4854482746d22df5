// The panels that are text: code, tables and lists.

import { html, nothing, type TemplateResult } from "lit";
import type { CodeLine } from "../../generated/wire.ts";
import type { Row } from "./replay.ts";

/** A long panel shows this many rows, around those that the step is about. */
const WINDOW = 240;

function values({ values, gained }: Row): unknown[] {
  return values.map((value) => html`<code class="value ${gained.includes(value) ? "fresh" : ""}">${value}</code> `);
}

export function windowed<T>(all: T[], isCurrent: (item: T) => boolean): { shown: T[]; note: unknown } {
  const start = Math.max(0, Math.min(all.findIndex(isCurrent) - WINDOW / 2, all.length - WINDOW));
  const note = html`<p class="hint left-out" data-above=${start} data-below=${all.length - start - WINDOW}>
    These are ${WINDOW} of ${all.length.toLocaleString("en")} rows, around this step.
  </p>`;
  return { shown: all.slice(start, start + WINDOW), note: all.length > WINDOW ? note : nothing };
}

function grouped<T>(
  items: T[],
  groupOf: (item: T) => string,
  row: (item: T) => unknown,
  current?: string | null,
): unknown[] {
  return [...Map.groupBy(items, groupOf)].map(
    ([group, own]) =>
      html`<section>
        ${group ? html`<p class="heading ${group === current ? "current" : ""}"><code>${group}</code></p>` : nothing}
        <ul>
          ${own.map(row)}
        </ul>
      </section>`,
  );
}

export function table(rows: Row[], currentGroup?: string | null): TemplateResult {
  const ordered = [...Map.groupBy(rows, ({ group }) => group).values()].flat();
  const { shown, note } = windowed(ordered, ({ gained, isNew }) => isNew || gained.length > 0);
  // A row without a name only opens its group.
  const row = (own: Row): unknown =>
    own.name ? html`<li><code>${own.name}</code> <span>${values(own)}</span></li>` : nothing;
  return html`${grouped(shown, ({ group }) => group, row, currentGroup)}${note}`;
}

export function listing(lines: CodeLine[], rows: Row[], current: string | null | undefined): TemplateResult {
  const held = new Map(rows.map((row) => [row.name, row]));
  const { shown, note } = windowed(lines, ({ id }) => id === current);
  const line = ({ id, text }: CodeLine): TemplateResult => {
    const row = held.get(id);
    return html`<li aria-current=${id === current ? "step" : nothing}>
      <code>${text}</code> <span>${row ? values(row) : nothing}</span>
    </li>`;
  };
  return html`${grouped(shown, (own) => own.function, line)}${note}`;
}

/** `isBrief` leaves the arguments to the table, whose headings have them. */
export function queue([row]: Row[], isBrief: boolean): TemplateResult {
  const item = (value: string): TemplateResult =>
    html`<li title=${value}><code>${isBrief ? value.replace(/\(.{18,}\)$/s, "(…)") : value}</code></li>`;
  return row && row.values.length > 0
    ? html`<ol>
        ${row.values.map(item)}
      </ol>`
    : html`<span class="hint">empty</span>`;
}
