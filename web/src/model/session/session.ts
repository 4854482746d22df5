import { Analyser } from "../engine/analyser.ts";
import type { Catalogue } from "../engine/core.ts";
import type { Engine } from "../engine/engine.ts";
import { successOf } from "../engine/report.ts";
import type { AlgorithmInfo, Location, SourceFile } from "../../generated/wire.ts";
import { Attention } from "../graph/attention.ts";
import { placesOf } from "../graph/comparison.ts";
import type { ComparedEdge } from "../graph/verdicts.ts";
import { Trail, type Stop } from "./trail.ts";
import { Explorer } from "../graph/explorer.ts";
import { Observable } from "../../base/observable.ts";
import { Evaluation } from "./evaluation.ts";
import { Runner } from "./runner.ts";
import { Solving } from "./solving.ts";
import { isLibraryPath, Libraries } from "../engine/libraries.ts";
import { toolsOf } from "../work/tools.ts";
import { algorithmOf, chosenAlgorithms, offered } from "../work/variants.ts";
import { type Mode, type Settings, type View, type Work } from "../work/work.ts";

const TYPING_DELAY_MILLISECONDS = 120;

export type Status = "running" | "done" | "error";

/** Errands, such as decoding a file, have an engine of their own, so that they need not wait for a long analysis. */
export interface Engines {
  analysis: Engine;
  errands: Engine;
  /** How many workers like that of `analysis` may share a large project's algorithms. */
  workers?: number;
}

/**
 * One program under analysis: all that the editor and the panes need. It touches neither storage
 * nor the address bar, so a page may hold many.
 */
export class Session extends Observable {
  readonly algorithms: AlgorithmInfo[];
  readonly analyser: Analyser;
  readonly explorer: Explorer;
  readonly runner: Runner;
  readonly libraries: Libraries;
  readonly evaluation: Evaluation;
  readonly solving: Solving;
  /** What a run of a bundled case may import in place of absent libraries. */
  readonly stubs: SourceFile[];
  /** The text of a file, in whichever encoding it declares. */
  readonly decode: (bytes: Uint8Array) => Promise<string>;
  readonly attention = new Attention();
  readonly trail = new Trail();
  work: Work;
  /** The place that the editor was last asked to show. A new object is a new request. */
  revealed: Location | undefined;
  /** Counts the programs opened, as opposed to edited. */
  openings = 0;
  /** An exercise is being answered, so the editor must show nothing that the analysis or the truth knows. */
  isConcealed = false;
  view: Omit<View, "selected"> & { mode: Mode } = { mode: "graphs" };
  /** The work opened on a function, and the editor has yet to be shown where that is. */
  #isArriving = false;
  #tools: { work: Work; all: AlgorithmInfo[] } | undefined;

  constructor(engines: Engines, { algorithms, suite }: Catalogue, work: Work) {
    super();
    this.algorithms = algorithms;
    this.libraries = new Libraries(engines.errands);
    this.analyser = new Analyser(engines.analysis, this.libraries, engines.workers);
    this.explorer = new Explorer();
    this.runner = new Runner(async (installed) => ({
      tracer: await engines.analysis.call("tracerSource", []),
      installed,
    }));
    this.solving = new Solving(engines.errands);
    this.evaluation = new Evaluation(this, () => engines.analysis.call("evaluator", []));
    this.stubs = suite.stubs;
    this.decode = (bytes) => engines.errands.call("decode", [bytes]);
    this.work = work;
    this.analyser.subscribe(() => this.explorer.show(this.analyser.report));
    this.explorer.subscribe(() => this.#arrive());
    for (const part of [this.analyser, this.explorer, this.libraries, this.evaluation, this.attention])
      part.subscribe(() => this.changed());
    this.#showView();
    this.analyse();
  }

  get settings(): Settings {
    return this.work.settings;
  }

  get chosen(): AlgorithmInfo[] {
    return chosenAlgorithms(this.work.settings, this.algorithms);
  }

  /** All that have a graph to show: the chosen algorithms, and other tools. */
  get entrants(): AlgorithmInfo[] {
    return [...this.chosen, ...this.tools];
  }

  get tools(): AlgorithmInfo[] {
    if (this.#tools?.work !== this.work) this.#tools = { work: this.work, all: toolsOf(this.work) };
    return [...this.#tools.all, ...this.solving.entrants(this.work)];
  }

  /** Each keeps its letter in the drawings, whichever of the defaults are chosen. */
  get lettered(): AlgorithmInfo[] {
    return [...offered(this.algorithms, this.chosen), ...this.tools];
  }

  /** Starts on another program. */
  open(work: Work): void {
    this.work = work;
    this.openings++;
    this.revealed = undefined;
    this.runner.clear();
    this.evaluation.clear();
    this.solving.forget();
    this.attention.clear();
    this.explorer.clear();
    this.analyser.forget();
    this.#showView();
    this.analyse();
  }

  /** Work that names no view keeps the mode and the hiding that were in use. */
  #showView(): void {
    const { algorithm, hideBuiltins, hideLibraries } = this.view;
    const { mode, selected = [], ...rest } = this.work.view ?? { hideBuiltins, hideLibraries };
    const kept = this.view.mode === "reach" ? "graphs" : this.view.mode;
    this.view = { algorithm, ...rest, mode: mode ?? (this.settings.reach ? "reach" : kept) };
    this.#isArriving = true;
    this.attention.set({ selected });
    this.trail.clear();
    this.look({});
  }

  #arrive(): void {
    const { focus = "", file } = this.view;
    const place = this.explorer.picture?.comparison.nodes.get(focus)?.location;
    if (!this.#isArriving || !place) return;
    this.#isArriving = false;
    if (file === undefined || file === place.file) this.reveal(place);
  }

  look(change: Partial<Session["view"]>): void {
    this.view = { ...this.view, ...change };
    this.trail.visit(this.view);
    this.explorer.filter(this.view);
    this.changed();
  }

  /** The work with what is now on show, for a link, a snippet or storage. */
  shared(): Work {
    const { mode, algorithm, step, ...rest } = this.view;
    const selected = [...this.attention.state.selected];
    const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
    const view: View = {
      ...(mode !== "graphs" || this.settings.reach ? { mode } : {}),
      ...(mode === "steps" ? { algorithm, step } : {}),
      ...(selected.length > 0 ? { algorithm, selected } : {}),
      ...Object.fromEntries(Object.entries(rest).filter(([, value]) => isSet(value))),
    };
    return { ...this.work, view: Object.keys(view).length > 0 ? view : undefined };
  }

  /** Follows an edit, keeping the picture until the next one is ready. */
  update(work: Work): void {
    const wasTyped = work.settings === this.work.settings;
    // A new question turns to its answers.
    if (work.settings.reach && work.settings.reach !== this.settings.reach) this.view = { ...this.view, mode: "reach" };
    this.work = work;
    this.analyse(wasTyped ? TYPING_DELAY_MILLISECONDS : 0);
  }

  conceal(isConcealed: boolean): void {
    this.isConcealed = isConcealed;
    this.changed();
  }

  analyse(delay = 0): void {
    const ids = this.entrants.map(({ id }) => id);
    this.analyser.solved = this.solving.solved?.graph;
    this.analyser.request(this.work, ids, delay);
  }

  /** A pane is done only when what it draws is the answer for the code as it stands. */
  statusOf(algorithm: string): Status {
    const { analyser, explorer } = this;
    const isBehind = explorer.picture?.report.outcomes.get(algorithm) !== analyser.report.outcomes.get(algorithm);
    if (analyser.pending.has(algorithm) || isBehind || explorer.isFiltering) return "running";
    return this.errorOf(algorithm) === undefined ? "done" : "error";
  }

  errorOf(algorithm: string): string | undefined {
    const outcome = this.analyser.report.outcomes.get(algorithm);
    return outcome && "error" in outcome ? outcome.error : undefined;
  }

  isIncomplete(algorithm: string): boolean {
    return successOf(this.analyser.report, algorithm)?.graph.finished === false;
  }

  titleOf(algorithm: string): string {
    return (
      (this.tools.find(({ id }) => id === algorithm) ?? algorithmOf(algorithm, this.algorithms))?.title ?? algorithm
    );
  }

  /** `algorithm` is the one to explain them, if they were picked in its pane. */
  select(edges: ComparedEdge[], algorithm?: string): void {
    if (edges.length > 0) this.view = { ...this.view, algorithm, step: undefined };
    this.attention.set({ selected: edges.map(({ key }) => key) });
    const comparison = this.explorer.picture?.comparison;
    if (edges[0] && comparison) this.reveal(placesOf(edges[0], comparison)[0]);
  }

  /** The editor shows `place`, or else the function itself. */
  focus(name: string | undefined, place?: Location): void {
    this.#leaveFor(name, place);
    this.look({ focus: name, unfolded: undefined });
  }

  /** Shows the inside of a package, a module or a class on the map. */
  enter(within: string | undefined): void {
    this.#leaveFor(within);
    this.look({ within });
  }

  /** Goes back or forward along the trail. */
  travel(steps: number): void {
    const stop = this.trail.go(steps);
    if (!stop) return;
    this.#leaveFor(stop.focus ?? stop.within);
    this.look(stop);
  }

  /** The browser's own Back or Forward has led to this stop. */
  retrace({ focus, within, unfolded }: Stop): void {
    if (focus === this.view.focus && within === this.view.within) return;
    this.trail.retrace({ focus, within });
    this.#leaveFor(focus ?? within);
    this.look({ focus, within, unfolded });
  }

  #leaveFor(name: string | undefined, place?: Location): void {
    this.#isArriving = false;
    this.attention.set({ selected: [], hovered: [], search: "" });
    this.reveal(place ?? this.explorer.picture?.comparison.nodes.get(name ?? "")?.location);
  }

  reveal(place: Location | undefined): void {
    if (!place) return;
    const show = (): void => {
      this.revealed = { ...place };
      this.changed();
    };
    if (!isLibraryPath(place.file)) show();
    else void this.libraries.read(place.file).then((isKnown) => isKnown && show());
  }
}
