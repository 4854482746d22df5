// Find and replace. It is fetched on first use.

import { openSearchPanel, searchKeymap } from "@codemirror/search";
import { Prec, StateEffect } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";

const keys = Prec.high(keymap.of(searchKeymap));

/** From now on, this editor has all the keys of the search. */
export function startSearch(view: EditorView): void {
  view.dispatch({ effects: StateEffect.appendConfig.of(keys) });
  openSearchPanel(view);
}
