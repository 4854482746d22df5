import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { closeHoverTooltips, EditorView, hasHoverTooltips, type ViewUpdate } from "@codemirror/view";
import type { Diagnostic, Location } from "../../generated/wire.ts";
import { placesOf } from "../../model/graph/comparison.ts";
import { type ComparedEdge } from "../../model/graph/verdicts.ts";
import { SOLVER_PATH, solverText, withSolver } from "../../model/work/solver.ts";
import { withTruth, type Work } from "../../model/work/work.ts";
import { SessionElement } from "../ui/element.ts";
import { callLinks } from "./call-links.ts";
import { pythonEditing, truthEditing } from "./extensions.ts";
import { lintOf, litPlaces, rangeOf, setLitPlaces } from "./marks.ts";
import { scrollTo, showRange } from "./scrolling.ts";
import { typeHints } from "./type-hints.ts";

/** Stands for the truth where a file's path is expected. No file has an empty path. */
export const TRUTH_PATH = "";

/** Edits one file of the session's work, its truth or its solver. Each keeps its own undo history. */
export class CodeEditor extends SessionElement {
  static override properties = { path: {} };
  declare path: string;
  declare readonly: boolean;
  declare edit: (work: Work) => void;

  #view: EditorView | undefined;
  /** `text` is the work's version of the state's document; the two may differ in line ends. */
  readonly #documents = new Map<string, { state: EditorState; text: string }>();
  #openings = 0;
  #shown: { diagnostics?: Diagnostic[]; lit?: ComparedEdge[]; place?: Location } = {};
  #revealed: Location | undefined;
  /** The place that was last revealed. It stays lit until the user goes on in the editor. */
  #landing: Location | undefined;

  /** A bar that comes up under the editor takes its room, and must not cover the line that is being typed. */
  readonly #resizes = new ResizeObserver(() => {
    if (this.#view?.hasFocus) scrollTo(this.#view, this.#view.state.selection.main.head);
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#view?.destroy();
    this.#view = undefined;
  }

  protected override updated(): void {
    // A view that is in no document would put its styles in the page's head.
    if (!this.isConnected) return;
    const view = (this.#view ??= new EditorView({ parent: this }));
    const state = this.#state();
    if (view.state !== state) {
      view.setState(state);
      scrollTo(view, state.selection.main.head);
      this.#shown = {};
    }
    this.#annotate(view);
  }

  #state(): EditorState {
    const { work, openings } = this.session;
    if (openings !== this.#openings) {
      this.#documents.clear();
      this.#landing = undefined;
    }
    this.#openings = openings;
    const [isTruth, isSolver] = [this.path === TRUTH_PATH, this.path === SOLVER_PATH];
    const libraryText = this.session.libraries.textOf(this.path);
    const text =
      (isSolver
        ? solverText(work)
        : isTruth
          ? work.truth?.text
          : work.files.find(({ path }) => path === this.path)?.text) ??
      libraryText ??
      "";
    const known = this.#documents.get(this.path);
    if (known?.text === text) return known.state;

    const state = EditorState.create({
      doc: text,
      extensions: [
        isTruth ? truthEditing() : pythonEditing(),
        EditorState.readOnly.of(this.readonly || libraryText !== undefined),
        isTruth || isSolver || libraryText !== undefined ? [] : typeHints(this.session, this.path),
        isTruth || isSolver ? [] : callLinks(this.session, this.path),
        litPlaces,
        EditorView.updateListener.of((update) => this.#follow(update)),
        EditorView.domEventHandlers({
          mousemove: (event, view) => this.#pointAt(view, view.posAtCoords(event)),
          mouseleave: (_, view) => this.#pointAt(view, cursorOf(view)),
          // The page opens dropped files; the editor must not also insert them.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
        }),
      ],
    });
    this.#documents.set(this.path, { state, text });
    return state;
  }

  #follow({ view, state, docChanged, selectionSet, focusChanged }: ViewUpdate): void {
    const document = this.#documents.get(this.path);
    if (!document) return;
    document.state = state;
    if (docChanged) {
      const { work } = this.session;
      const text = state.doc.toString();
      const files = work.files.map((file) => (file.path === this.path ? { ...file, text } : file));
      const edited =
        this.path === SOLVER_PATH
          ? withSolver(work, text)
          : this.path === TRUTH_PATH
            ? withTruth(work, text)
            : { ...work, files };
      document.text = this.path === TRUTH_PATH && !edited.truth ? "" : text;
      this.edit(edited);
    }
    if (docChanged || (selectionSet && view.hasFocus)) {
      this.#landing = undefined;
      this.requestUpdate();
    }
    if (selectionSet && view.hasFocus) this.session.attention.set({ selected: [] });
    if (selectionSet || focusChanged) this.#pointAt(view, cursorOf(view));
  }

  #pointAt({ state }: EditorView, position: number | null): void {
    const line = position === null ? undefined : { file: this.path, line: state.doc.lineAt(position).number };
    this.session.attention.set({ line });
  }

  #annotate(view: EditorView): void {
    const { explorer, attention, revealed, isConcealed } = this.session;
    const { picture } = explorer;
    const isHere = ({ file }: { file: string }): boolean => file === this.path;
    if (picture && picture.report.diagnostics !== this.#shown.diagnostics) {
      this.#shown.diagnostics = picture.report.diagnostics;
      view.dispatch(setDiagnostics(view.state, lintOf(picture.report.diagnostics.filter(isHere), view.state.doc)));
    }
    if (isConcealed && hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
    const lit = picture && !isConcealed ? attention.pick(picture.comparison).edges : undefined;
    const isNew = !isConcealed && revealed && revealed !== this.#revealed && isHere(revealed);
    if (isNew) {
      this.#revealed = revealed;
      const { from, to } = rangeOf(revealed, view.state.doc);
      view.dispatch({ selection: { anchor: from } });
      showRange(view, from, to);
      // A selected edge lights its own calls, for as long as it is selected.
      this.#landing = attention.state.selected.length > 0 ? undefined : revealed;
    }
    const place = attention.state.place ?? (lit?.length || isConcealed ? undefined : this.#landing);
    if (picture && (lit !== this.#shown.lit || place !== this.#shown.place)) {
      Object.assign(this.#shown, { lit, place });
      const places = place ? [place] : (lit ?? []).flatMap((edge) => placesOf(edge, picture.comparison));
      view.dispatch({ effects: setLitPlaces.of(places.filter(isHere)) });
    }
  }
}

function cursorOf(view: EditorView): number | null {
  return view.hasFocus ? view.state.selection.main.head : null;
}

customElements.define("callscope-editor", CodeEditor);
