import type { Location } from "../../generated/wire.ts";
import { Observable } from "../../base/observable.ts";
import { edgeOf, placesOf, type Comparison } from "./comparison.ts";
import type { ComparedEdge } from "./verdicts.ts";

export interface SourceLine {
  file: string;
  line: number;
}

interface Pointing {
  /** The keys of the edges under the pointer or the keyboard's focus. */
  hovered: readonly string[];
  selected: readonly string[];
  /** The editor's line under the pointer, or else under the cursor. */
  line: SourceLine | undefined;
  /** The source of the step that is shown, or pointed at in an explanation. */
  place: Location | undefined;
  search: string;
}

const NOTHING: Pointing = { hovered: [], selected: [], line: undefined, place: undefined, search: "" };

/** What the user is pointing at. The editor, the panes and the table all light it up. */
export class Attention extends Observable {
  state = NOTHING;
  #picked: { state: Pointing; comparison: Comparison; edges: ComparedEdge[]; onLine: ComparedEdge[] } | undefined;

  set(change: Partial<Pointing>): void {
    const state = { ...this.state, ...change };
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.changed();
  }

  clear(): void {
    this.set(NOTHING);
  }

  /** The edges that are hovered, or else selected; and those whose call is on the editor's line. */
  pick(comparison: Comparison): { edges: ComparedEdge[]; onLine: ComparedEdge[] } {
    const { state } = this;
    if (this.#picked?.state === state && this.#picked.comparison === comparison) return this.#picked;
    const keys = state.hovered.length > 0 ? state.hovered : state.selected;
    const isOnLine = (edge: ComparedEdge): boolean =>
      placesOf(edge, comparison).some(({ file, line }) => line === state.line?.line && file === state.line.file);
    const edges = keys.flatMap((key) => edgeOf(comparison, key) ?? []);
    const onLine = (state.line && comparison.inFile.get(state.line.file)?.filter(isOnLine)) ?? [];
    this.#picked = { state, comparison, edges, onLine };
    return this.#picked;
  }

  matches(name: string): boolean {
    return name.toLowerCase().includes(this.state.search.trim().toLowerCase());
  }
}
