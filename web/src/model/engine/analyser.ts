import type {
  Answer,
  ExplainQuery,
  Explanation,
  Graph,
  GraphFormat,
  Mention,
  PointsToRun,
  PycgGraph,
  Recording,
  SourceFile,
  Trace,
  Truth,
  TypedName,
  Unused,
  UnusedQuery,
  Upgrade,
} from "../../generated/wire.ts";
import { patchOf, type Patch } from "./patch.ts";
import { Observable } from "../../base/observable.ts";
import { isLibraryPath, pythonFiles, type Libraries } from "./libraries.ts";
import { SOLVER_NAME } from "../work/solver.ts";
import { graphOfTool, toolId } from "../work/tools.ts";
import { isTruthStale, optionsFor, type Work } from "../work/work.ts";
import { messageOf } from "../../base/text.ts";
import { CANCELLED, type Engine } from "./engine.ts";
import { Lanes, QUICKEST, type Lane } from "./lanes.ts";
import { RemoteWorkspace, type Task } from "./remote-workspace.ts";
import { EMPTY_REPORT, hasOutgrown, type Outcome, type Report, type Success } from "./report.ts";
import { resolveTruth, type Program } from "./truth-names.ts";

/** Quick runs are shown together, so the picture changes once; slow ones are shown as they end. */
const PATIENCE_MILLISECONDS = 400;
/** Drawing a big graph takes time too, so later results wait for this much analysis. */
const REDRAW_MILLISECONDS = 1500;

/** Keeps a report up to date with a piece of work. A new request supersedes the last one. */
export class Analyser extends Observable {
  report: Report = EMPTY_REPORT;
  /** The algorithms whose outcome in `report` is absent or out of date. */
  pending: ReadonlySet<string> = new Set();
  /** The algorithms that workers are busy with, and how many have ended. Nothing runs while the files are parsed. */
  progress = { running: new Set<string>(), ended: 0 };
  /** Present while hybrid evaluation is on. An answer holds for any version of the code. */
  answers: Record<string, Answer> | undefined;
  /** What the user's solver last found. */
  solved: PycgGraph | undefined;
  readonly #engine: Engine;
  readonly #libraries: Libraries;
  readonly #lanes: Lanes;
  /** With entries, a graph has only the definitions that they reach. This one has them all. */
  readonly #whole: RemoteWorkspace;
  #job = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();
  /** Puts what the job has so far into `report`. */
  #publish: (() => void) | undefined;

  constructor(engine: Engine, libraries: Libraries, workers = 1) {
    super();
    this.#engine = engine;
    this.#libraries = libraries;
    this.#lanes = new Lanes(engine, workers);
    this.#whole = new RemoteWorkspace(engine);
  }

  request(work: Work, algorithms: string[], delay = 0): void {
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    this.pending = new Set(algorithms);
    this.progress = { running: new Set(), ended: 0 };
    this.#publish = undefined;
    this.changed();
    setTimeout(() => {
      this.#inTurn(() => this.#run(work, algorithms, signal)).catch((error: unknown) => {
        if (!signal.aborted) this.#fail(messageOf(error));
      });
    }, delay);
  }

  /** Another program is no edit of the last: an incremental algorithm starts again. */
  forget(): void {
    this.#job.abort();
    // If the worker fails, it is replaced, which forgets as well.
    this.#inTurn(() => {
      this.#lanes.narrow();
      return this.#lanes.first.workspace.close();
    }).catch(() => undefined);
  }

  /** The panes that have no result show `message`. */
  cancel(message = CANCELLED.message): void {
    this.#job.abort(CANCELLED);
    this.#publish?.();
    this.#fail(message);
  }

  export(work: Work, algorithm: string, format: GraphFormat): Promise<string> {
    return this.#inTurn(() => this.#workspace(algorithm).export(this.#task(work, algorithm), format));
  }

  typesAt(work: Work, algorithm: string, mention: Mention): Promise<TypedName[]> {
    return this.#inTurn(() => this.#workspace(algorithm).typesAt(this.#task(work, algorithm), mention));
  }

  explain(work: Work, algorithm: string, query: ExplainQuery, signal: AbortSignal): Promise<Explanation> {
    const hasTruth = this.report.truth.state === "current";
    return this.#inTurn(() => this.#workspace(algorithm).explain(this.#task(work, algorithm), query, hasTruth, signal));
  }

  pointsTo(work: Work, algorithm: string, aliases: [string, string][], signal?: AbortSignal): Promise<PointsToRun> {
    return this.#inTurn(() => this.#workspace(algorithm).pointsTo(this.#task(work, algorithm), aliases, signal));
  }

  pointsToCsv(work: Work, algorithm: string): Promise<string> {
    return this.#inTurn(() => this.#workspace(algorithm).pointsToCsv(this.#task(work, algorithm)));
  }

  record(work: Work, algorithm: string, signal: AbortSignal): Promise<Recording> {
    return this.#inTurn(() => this.#workspace(algorithm).record(this.#task(work, algorithm), signal));
  }

  unused(work: Work, algorithm: string, query: UnusedQuery, signal: AbortSignal): Promise<Unused> {
    return this.#inTurn(() => this.#workspace(algorithm).unused(this.#task(work, algorithm), query, signal));
  }

  /** `release` is the name of one of the work's libraries. */
  upgrade(work: Work, algorithm: string, release: string, signal: AbortSignal): Promise<Upgrade> {
    const files = this.#libraries.get(release)?.files.filter(({ path }) => /\.(py|so)$/.test(path)) ?? [];
    return this.#inTurn(() => this.#workspace(algorithm).upgrade(this.#task(work, algorithm), files, signal));
  }

  /** The expressions that an algorithm would still have evaluated, given these answers. */
  async questions(
    work: Work,
    algorithm: string,
    answers: Record<string, Answer>,
    signal: AbortSignal,
  ): Promise<string[]> {
    return (await this.#inTurn(() => this.#workspace(algorithm).analyse(this.#task(work, algorithm, answers), signal)))
      .questions;
  }

  /** Throws if this is not a result of the tracer. */
  async readRun(json: string): Promise<{ trace: Trace; truth: Truth }> {
    const read = await this.#engine.call("readRun", [json]);
    if ("problem" in read) throw new Error(`The record of the run cannot be read: ${read.problem}.`);
    return read;
  }

  /** Throws if this is not a call graph. */
  async readOutput(bytes: Uint8Array): Promise<PycgGraph> {
    const read = await this.#engine.call("readOutput", [bytes]);
    if ("problem" in read) throw new Error(`${read.problem}.`);
    return read.graph;
  }

  #workspace(algorithm: string): RemoteWorkspace {
    return this.#lanes.of(algorithm).workspace;
  }

  /** A workspace holds one version of the files, so its users take turns. */
  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  async #run(work: Work, algorithms: string[], signal: AbortSignal): Promise<void> {
    const started = performance.now();
    const { progress } = this;
    let diagnostics: Report["diagnostics"] = [];
    const read = work.truth && (await this.#engine.call("readTruth", [work.truth.text], signal));
    const { optional, judged } = work.truth ?? {};
    let resolved: Report["resolved"];
    let truth: Truth | undefined = read && "edges" in read ? { ...read, optional, judged } : undefined;
    let status: Report["truth"] = { state: !truth ? "none" : isTruthStale(work) ? "stale" : "current" };
    const run = work.truth?.run && (await this.#engine.call("readRun", [work.truth.run.json], signal));
    const trace = run && "trace" in run ? run.trace : undefined;
    for (const part of [read, run])
      if (part && "problem" in part) status = { state: "unusable", problem: part.problem };

    const outcomes = new Map<string, Outcome>();
    let unshownMilliseconds = Infinity;
    const publish = (): void => {
      unshownMilliseconds = 0;
      const ended = algorithms.flatMap((id) => [...outcomes].filter(([other]) => other === id));
      this.report = { outcomes: new Map(ended), diagnostics, truth: status, resolved, trace };
      this.pending = new Set(algorithms.filter((algorithm) => !outcomes.has(algorithm)));
    };
    signal.throwIfAborted();
    this.#publish = publish;
    const showProgress = (): void => {
      if (signal.aborted) return;
      if (outcomes.size > 0 && unshownMilliseconds > REDRAW_MILLISECONDS) publish();
      this.changed();
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let resolving: Promise<Program> | undefined;
    await this.#lanes.share(work.files, algorithms, async (algorithm, lane) => {
      const { workspace } = lane;
      diagnostics = await workspace.load(work, signal);
      signal.throwIfAborted();
      progress.running.add(algorithm);
      // Even a timer that is due lets the worker start first, and run while the page draws.
      const showSoon = (): void => {
        clearTimeout(timer);
        timer = setTimeout(showProgress, started + PATIENCE_MILLISECONDS - performance.now());
      };
      showSoon();
      try {
        const task = this.#task(work, algorithm);
        const success: Success = { ...(await workspace.analyse(task, signal)) };
        if (truth && work.truth && !trace && !resolved) {
          const program = await (resolving ??= this.#program(task, success.graph, signal));
          resolved ??= { ...resolveTruth(truth.edges, program), text: work.truth.text };
          truth = { ...truth, edges: resolved.edges };
        }
        if (truth && status.state === "stale" && hasOutgrown(success.graph, truth.edges))
          status = { state: "outgrown" };
        if (truth && work.truth && (status.state === "stale" || status.state === "current")) {
          const score = await workspace.score(task, trace ?? truth, work.truth.counted, signal);
          if (score.warning) status = { state: "unusable", problem: score.warning };
          else success.score = score;
        }
        const { reach } = work.settings;
        if (reach && !task.graph)
          success.reach = await workspace.reach(task, { to: reach.to, from: reach.from ?? [] }, signal);
        if (work.pinned) success.patch = await this.#patch(lane, task, work.pinned, signal);
        outcomes.set(algorithm, success);
        unshownMilliseconds += success.milliseconds;
      } catch (error) {
        outcomes.set(algorithm, { error: `The analysis stopped: ${messageOf(error)}` });
      }
      progress.running.delete(algorithm);
      progress.ended++;
      showSoon();
    });
    clearTimeout(timer);
    signal.throwIfAborted();
    publish();
    this.changed();
  }

  /** The same whichever algorithm's graph is given. */
  async #program({ files, libraries, options }: Task, graph: Graph, signal: AbortSignal): Promise<Program> {
    const whole = { files, libraries: [], algorithm: QUICKEST, options: { settings: {} } };
    const { nodes } = options.entries?.length ? (await this.#whole.analyse(whole, signal)).graph : graph;
    const definitions = nodes.filter(({ location }) => location && !isLibraryPath(location.file));
    return { definitions, files, libraries: pythonFiles(libraries).map(({ path }) => path) };
  }

  async #patch({ workspace, pinned }: Lane, task: Task, files: SourceFile[], signal: AbortSignal): Promise<Patch> {
    const old = await pinned.analyse({ ...task, files }, signal).catch((error: unknown) => {
      throw new Error(`in the pinned version, ${messageOf(error)}`);
    });
    return patchOf(await workspace.diff(task, pinned, signal), old.graph.nodes);
  }

  #fail(error: string): void {
    const failures = [...this.pending].map((algorithm): [string, Outcome] => [algorithm, { error }]);
    this.report = { ...this.report, outcomes: new Map([...this.report.outcomes, ...failures]) };
    this.pending = new Set();
    this.changed();
  }

  #task({ files, surroundings, settings }: Work, algorithm: string, answers = this.answers): Task {
    const libraries = this.#libraries.use(settings.libraries);
    const options = { ...optionsFor(settings, algorithm), answers };
    const graph = graphOfTool(settings, algorithm) ?? (algorithm === toolId(SOLVER_NAME) ? this.solved : undefined);
    return { files, surroundings, libraries, algorithm, options, graph };
  }
}
