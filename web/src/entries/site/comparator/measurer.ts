import type { Engine } from "../../../model/engine/engine.ts";
import type { Upload } from "../../../model/files/read.ts";
import type {
  BenchFormat,
  Benchmark,
  BenchProgress,
  BenchView,
  PycgGraph,
  RunOptions,
  Suite,
} from "../../../generated/wire.ts";
import type { Solved } from "../../../model/session/solving.ts";
import { Observable } from "../../../base/observable.ts";
import { messageOf } from "../../../base/text.ts";

/** How long the worker runs between two reports of its progress. */
const SLICE_MILLISECONDS = 100;

export interface NamedSuite {
  name: string;
  suite: Suite;
}

export interface Tool {
  name: string;
  outputs: Upload[];
  /** For a solver, in place of outputs: one for each case. */
  replies?: Solved[];
}

/** The columns to fill, and how to add them up. */
export interface Plan extends Pick<BenchView, "counted" | "mean"> {
  source: NamedSuite;
  algorithms: { id: string; options: RunOptions }[];
  tools: Tool[];
}

/** Keeps a benchmark up to date with a plan. The worker holds the graphs, so a new plan runs only what is new. */
export class Measurer extends Observable {
  result: { plan: Plan; benchmark: Benchmark } | undefined;
  /** Present while `result` is being replaced. */
  progress: BenchProgress | undefined;
  problem: string | undefined;
  readonly #engine: Engine;
  #opened: { source: NamedSuite; generation: number } | undefined;
  #job = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine) {
    super();
    this.#engine = engine;
  }

  request(plan: Plan): void {
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    if (this.result?.plan.source !== plan.source) this.result = undefined;
    this.#report({ done: 0, total: plan.source.suite.cases.length });
    this.#inTurn(async () => {
      const benchmark = await this.#engine.call("summary", [await this.#run(plan, signal)], signal);
      signal.throwIfAborted();
      this.result = { plan, benchmark };
      this.#report(undefined);
    }).catch((error: unknown) => {
      if (!signal.aborted) this.stop(`The run stopped: ${messageOf(error)}`);
    });
  }

  /** The old result goes too: it would not be what the controls say. */
  stop(problem?: string): void {
    this.#job.abort();
    this.result = undefined;
    this.#report(undefined, problem);
  }

  /** Throws if the outputs do not fit the suite. */
  checkTool(source: NamedSuite, tool: Tool): Promise<unknown> {
    return this.#inTurn(async () => {
      await this.#open(source);
      return this.#add(tool);
    });
  }

  export(plan: Plan, format: BenchFormat): Promise<string> {
    return this.#inTurn(async () => this.#engine.call("exportBench", [format, await this.#run(plan)]));
  }

  /** The graph of each of the plan's tools that has one for a case. */
  graphsOfTools(plan: Plan, name: string): Promise<[Tool, PycgGraph][]> {
    return this.#inTurn(async () => {
      const columns = (await this.#run(plan)).columns?.slice(plan.algorithms.length) ?? [];
      const graphs = await Promise.all(columns.map((column) => this.#engine.call("graphOfCase", [column, name])));
      return plan.tools.flatMap((tool, index) => (graphs[index] ? [[tool, graphs[index]]] : []));
    });
  }

  /** The worker holds one suite, so its users take turns. */
  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  #add({ name, outputs, replies }: Tool): Promise<number> {
    return replies ? this.#engine.call("addSolver", [name, replies]) : this.#engine.call("addTool", [name, outputs]);
  }

  async #open(source: NamedSuite): Promise<void> {
    if (this.#opened?.source === source && this.#opened.generation === this.#engine.generation) return;
    await this.#engine.call("openBench", [source.name, source.suite]);
    this.#opened = { source, generation: this.#engine.generation };
  }

  async #run({ source, algorithms, tools, counted, mean }: Plan, signal?: AbortSignal): Promise<BenchView> {
    signal?.throwIfAborted();
    await this.#open(source);
    const columns: number[] = [];
    for (const { id, options } of algorithms) columns.push(await this.#engine.call("addAlgorithm", [id, options]));
    for (const tool of tools) columns.push(await this.#add(tool));
    for (;;) {
      const progress = await this.#engine.call("advance", [SLICE_MILLISECONDS], signal);
      if (progress.done === progress.total) return { counted, mean, columns };
      if (signal?.aborted === false) this.#report(progress);
    }
  }

  #report(progress: BenchProgress | undefined, problem?: string): void {
    [this.progress, this.problem] = [progress, problem];
    this.changed();
  }
}
