// From a call in the source to its callees.

import { StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { html, nothing, render } from "lit";
import { describeMarks, strip } from "../../drawing/strips.ts";
import { isFound, type ComparedEdge } from "../../model/graph/verdicts.ts";
import type { Session } from "../../model/session/session.ts";
import { entrantsIn } from "../results/entrants.ts";
import { nameBox } from "../results/name-box.ts";
import { rangeOf } from "./marks.ts";

const LISTED = 200;

const setList = StateEffect.define<Tooltip | null>();

const list = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, docChanged, selection }) {
    const effect = effects.findLast((one) => one.is(setList));
    return effect ? effect.value : docChanged || selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

/**
 * F12, or a click with Ctrl or Command, goes to the callee, or lists them if there are several. While the user is
 * finding their way about a package or a function, a plain click lists them too.
 */
export function callLinks(session: Session, file: string): Extension {
  const follow = (view: EditorView, position: number, isDirect: boolean): boolean => {
    const edges = session.isConcealed ? [] : edgesAt(session, file, view.state, position);
    const [only] = edges;
    if (!only) return false;
    if (isDirect && edges.length === 1) session.focus(only.callee);
    else view.dispatch({ effects: setList.of(tooltipOf(session, edges, position, isDirect)) });
    return true;
  };
  const close = (view: EditorView): boolean => {
    const isOpen = view.state.field(list) !== null;
    if (isOpen) view.dispatch({ effects: setList.of(null) });
    return isOpen;
  };
  return [
    list,
    keymap.of([
      { key: "F12", run: (view) => follow(view, view.state.selection.main.head, true) },
      { key: "Escape", run: close },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const position = view.posAtCoords(event);
        return (event.ctrlKey || event.metaKey) && position !== null && follow(view, position, true);
      },
      click({ ctrlKey, metaKey }, view) {
        const { head, empty } = view.state.selection.main;
        const isBrowsing = session.view.focus !== undefined || session.work.files.length > 1;
        if (isBrowsing && empty && !ctrlKey && !metaKey) follow(view, head, false);
      },
    }),
  ];
}

/** The edges of the innermost call around a position, those that most algorithms found first. */
function edgesAt(session: Session, file: string, { doc }: EditorState, position: number): ComparedEdge[] {
  const around = (session.explorer.picture?.comparison.inFile.get(file) ?? []).flatMap((edge) =>
    edge.sites.flatMap((site) => {
      const { from, to } = rangeOf(site, doc);
      return site.file === file && from <= position && position <= to ? { edge, length: to - from } : [];
    }),
  );
  const shortest = around.reduce((least, { length }) => Math.min(least, length), Infinity);
  const finders = ({ marks }: ComparedEdge): number => Object.values(marks).filter(isFound).length;
  const edges = new Set(around.filter(({ length }) => length === shortest).map(({ edge }) => edge));
  return [...edges].sort((a, b) => finders(b) - finders(a));
}

function tooltipOf(session: Session, edges: ComparedEdge[], pos: number, takesFocus: boolean): Tooltip {
  const create: Tooltip["create"] = (view) => {
    const dom = document.createElement("div");
    dom.className = "callees";
    const { picture } = session.explorer;
    const close = (): void => view.dispatch({ effects: setList.of(null) });
    const row = (edge: ComparedEdge): unknown => {
      const node = picture?.comparison.nodes.get(edge.callee);
      if (!picture || !node) return nothing;
      const entrants = entrantsIn(session, picture);
      const go = (): void => {
        close();
        session.focus(node.name);
      };
      const verdicts = describeMarks(edge, entrants);
      return html`<li>
        ${nameBox(node, picture, "plain", go)}
        <span role="img" aria-label=${verdicts} title=${verdicts}
          >${strip(edge, entrants, picture.comparison.algorithms)}</span
        >
      </li>`;
    };
    const leave = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      close();
      view.focus();
    };
    render(
      html`<ul aria-label="Callees of this call" @keydown=${leave}>
        ${edges.slice(0, LISTED).map(row)}
        ${edges.length > LISTED ? html`<li class="hint">and ${edges.length - LISTED} more: see the caller’s callees</li>` : nothing}
      </ul>`,
      dom,
    );
    return { dom, mount: () => takesFocus && requestAnimationFrame(() => dom.querySelector("button")?.focus()) };
  };
  return { pos, create };
}
