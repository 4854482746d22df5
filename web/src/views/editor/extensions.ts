import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type KeyBinding,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--code-name)",
  },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.meta], color: "var(--code-constant)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  // The build merges the page's focus rules into one `:is()`, which outranks CodeMirror's own.
  ".cm-content:focus-visible": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.42" },
  ".cm-content": { caretColor: "var(--text)", padding: "0.5em 0" },
  ".cm-gutters": {
    background: "var(--surface)",
    border: "none",
    color: "var(--muted)",
    fontSize: "0.85em",
    lineHeight: "1.67",
  },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5em 0 1em" },
  ".cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--accent)", boxShadow: "inset 2px 0 var(--accent)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-panels, .cm-tooltip": { background: "var(--surface)", color: "var(--text)", borderColor: "var(--border)" },
  ".cm-button, .cm-textfield": { background: "var(--surface)", color: "var(--text)" },
});

const find: KeyBinding = {
  key: "Mod-f",
  run(view) {
    import("./search.ts").then(({ startSearch }) => startSearch(view), reportError);
    return true;
  },
};

const PASSING_MILLISECONDS = 600_000;
/** The editors that have the focus, and have had no key pressed since they got it. */
const arriving = new WeakSet<EditorView>();

function common(label: string, keys = ""): Extension {
  return [
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    syntaxHighlighting(colours),
    theme,
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, find, ...historyKeymap, indentWithTab]),
    // Someone who tabs down a page passes through. The first other key makes Tab indent again.
    EditorView.domEventHandlers({
      keyup: ({ key }, view) => {
        if (key === "Tab" && arriving.delete(view)) view.setTabFocusMode(PASSING_MILLISECONDS);
      },
      focus: (_, view) => void arriving.add(view),
      keydown: (_, view) => void arriving.delete(view),
    }),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-description": `${keys}Tab indents. Press Escape, then Tab, to leave.`,
      tabindex: "0",
    }),
  ];
}

export function pythonEditing(): Extension {
  return [
    common("Python source", "F2 shows the types of a name. "),
    pythonLanguage,
    indentUnit.of("    "),
    placeholder("Type or paste Python here."),
  ];
}

export function truthEditing(): Extension {
  return [common("Ground truth"), json(), placeholder('{"main": ["main.f"], "main.f": []}')];
}
