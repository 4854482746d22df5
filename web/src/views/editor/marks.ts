import type { Diagnostic as LintDiagnostic } from "@codemirror/lint";
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Diagnostic, Location } from "../../generated/wire.ts";

export const setLitPlaces = StateEffect.define<Location[]>();

const litLine = Decoration.line({ class: "lit-line" });
const litCall = Decoration.mark({ class: "lit-call" });

/** Highlights the lines, and within them the calls, of the edges that the user points at. */
export const litPlaces = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, newDoc }) {
    const places = effects.findLast((effect) => effect.is(setLitPlaces))?.value;
    if (!places) return decorations.map(changes);
    const ranges = places.flatMap((place) => {
      const { from, to } = rangeOf(place, newDoc);
      const line = newDoc.lineAt(from);
      const end = Math.min(to, line.to);
      return [litLine.range(line.from), ...(from < end ? [litCall.range(from, end)] : [])];
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function lintOf(diagnostics: Diagnostic[], doc: Text): LintDiagnostic[] {
  return diagnostics.flatMap(({ severity, message, location }) =>
    location ? { ...rangeOf(location, doc), message, severity: severity === "note" ? "info" : "warning" } : [],
  );
}

/** Clamped, because the text may have been edited since the place was found. */
export function rangeOf({ line, column, endLine, endColumn }: Location, doc: Text): { from: number; to: number } {
  const offset = (row: number, unit: number): number => {
    const { from, to } = doc.line(Math.min(row, doc.lines));
    return Math.min(from + unit - 1, to);
  };
  const from = offset(line, column);
  return { from, to: Math.max(from, offset(endLine, endColumn)) };
}
