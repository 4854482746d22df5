// What each algorithm thinks a name holds, in a tooltip. Nothing is computed until one is asked for.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Tooltip, TooltipView } from "@codemirror/view";
import { html, nothing, render, type TemplateResult } from "lit";
import type { Mention, NameKind, TypedName } from "../../generated/wire.ts";
import type { Session } from "../../model/session/session.ts";
import { messageOf } from "../../base/text.ts";

const ITEMS_SHOWN = 4;

type Opinion = { names: TypedName[] } | { error: string };

export function typeHints(session: Session, file: string): Extension {
  const source = async (view: EditorView, position: number, side: -1 | 1): Promise<Tooltip | null> => {
    const found = !session.isConcealed && nameAt(view.state, position, side);
    if (!found) return null;
    const { from, to, name } = found;
    const line = view.state.doc.lineAt(from);
    const hint = new Hint(session, { file, line: line.number, column: from - line.from + 1, name, members: true });
    return (await hint.start()) ? { pos: from, end: to, create: () => hint } : null;
  };
  const show = (view: EditorView): boolean => {
    const { head } = view.state.selection.main;
    activateHover(view, head, nameAt(view.state, head, 1) ? 1 : -1, {
      until: (change) => change.docChanged || change.selection !== undefined,
    });
    return true;
  };
  const hide = (view: EditorView): boolean => {
    if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
    // Escape must still free the Tab key.
    return false;
  };
  return [
    hoverTooltip(source, { hideOnChange: true }),
    keymap.of([
      { key: "F2", run: show },
      { key: "Escape", run: hide },
    ]),
  ];
}

function nameAt(state: EditorState, at: number, side: -1 | 1): { from: number; to: number; name: string } | undefined {
  const { name, from, to, parent, nextSibling } = syntaxTree(state).resolveInner(at, side);
  const isKeyword =
    parent?.name === "ArgList" && nextSibling && state.sliceDoc(nextSibling.from, nextSibling.to) === "=";
  const isName = name === "PropertyName" || (name === "VariableName" && !isKeyword);
  return isName ? { from, to, name: state.sliceDoc(from, to) } : undefined;
}

/** One tooltip. Its rows fill in as the algorithms answer, for as long as it is shown. */
class Hint implements TooltipView {
  readonly dom = Object.assign(document.createElement("div"), { className: "type-hint", role: "status" });
  readonly #session: Session;
  readonly #mention: Mention;
  readonly #opinions = new Map<string, Opinion>();
  #isGone = false;

  constructor(session: Session, mention: Mention) {
    this.#session = session;
    this.#mention = mention;
  }

  /** Asks the first algorithm. Returns whether the name is one of the program's own. */
  async start(): Promise<boolean> {
    const opinion = this.#session.chosen[0] && (await this.#ask(this.#session.chosen[0].id));
    return !!opinion && ("error" in opinion || opinion.names.length > 0);
  }

  mount(): void {
    void (async () => {
      for (const { id } of this.#session.chosen.slice(1)) if (!this.#isGone) await this.#ask(id);
    })();
  }

  destroy(): void {
    this.#isGone = true;
  }

  async #ask(algorithm: string): Promise<Opinion> {
    const { analyser, work } = this.#session;
    const opinion = await analyser.typesAt(work, algorithm, this.#mention).then(
      (names) => ({ names }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    this.#opinions.set(algorithm, opinion);
    render(this.#table(), this.dom);
    return opinion;
  }

  #table(): TemplateResult {
    const all = [...this.#opinions.values()].flatMap((opinion) => ("names" in opinion ? opinion.names : []));
    const [first] = all;
    const owners = new Set(all.filter(({ kind }) => kind === first?.kind).map(({ scope }) => scope));
    return html`<p>
        <code>${this.#mention.name}</code>
        ${first ? html`<span class="hint">${first.kind} of ${[...owners].slice(0, ITEMS_SHOWN).join(", ")}${owners.size > ITEMS_SHOWN ? ", …" : ""}</span>` : nothing}
      </p>
      <table>
        ${this.#session.chosen.map(
          ({ id, title }) =>
            html`<tr data-types-of=${id}>
              <th scope="row">${title}${this.#session.isIncomplete(id) ? " (incomplete)" : ""}</th>
              <td>${cell(this.#opinions.get(id))}</td>
            </tr>`,
        )}
      </table>
      ${all.some(({ open }) => open) ? html`<p class="hint"><code>?</code> is something of unknown type.</p>` : nothing}`;
  }
}

function cell(opinion: Opinion | undefined): unknown {
  if (!opinion) return html`<span class="hint">Analysing…</span>`;
  if ("error" in opinion) return html`<span class="hint">${opinion.error}</span>`;
  const named = (...kinds: NameKind[]): TypedName[] => opinion.names.filter(({ kind }) => kinds.includes(kind));
  const [held, [result], items] = [named("parameter", "variable", "field"), named("return"), named("item")];
  if (held.length === 0) return nothing;
  const isShallow = opinion.names.some(({ shallow }) => shallow);
  // The outer ones first, and each without the name that it starts with.
  const depth = (name: string): number => name.split("[").length;
  const itemNames = [...new Set(items.map(({ name }) => name))].sort((a, b) => depth(a) - depth(b));
  const item = (name: string): TemplateResult =>
    html` <span class="item"
      ><code class="hint">${name.slice(name.indexOf("["))}</code>
      ${union(items.filter((row) => row.name === name))}</span
    >`;
  return html`${union(held)}${result ? html` <span class="hint">returns</span> ${union([result])}` : nothing}
  ${isShallow ? html`<span class="hint">(from the text alone)</span>` : nothing}
  ${itemNames.slice(0, ITEMS_SHOWN).map(item)}
  ${itemNames.length > ITEMS_SHOWN ? html`<span class="hint">and ${itemNames.length - ITEMS_SHOWN} more</span>` : nothing}`;
}

function union(rows: TypedName[]): TemplateResult {
  const types = [...new Set(rows.flatMap(({ types }) => types))].sort();
  const names = rows.some(({ open }) => open) ? [...types, "?"] : types;
  return names.length > 0 ? html`<code>${names.join(" | ")}</code>` : html`<span class="hint">no value</span>`;
}
