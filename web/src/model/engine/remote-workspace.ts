import type { Entry } from "../files/read.ts";
import type {
  Counted,
  Diagnostic,
  Diff,
  ExplainQuery,
  Explanation,
  GraphFormat,
  Mention,
  PointsToRun,
  PycgGraph,
  Reach,
  ReachQuery,
  Recording,
  Run,
  RunOptions,
  Score,
  SourceFile,
  Surroundings,
  Trace,
  Truth,
  TypedName,
  Unused,
  UnusedQuery,
  Upgrade,
} from "../../generated/wire.ts";
import type { Engine } from "./engine.ts";
import { append } from "./portions.ts";

interface Code {
  files: SourceFile[];
  /** Changes only together with the files. */
  surroundings?: Surroundings;
}

export interface Task extends Code {
  libraries: Entry[];
  algorithm: string;
  options: RunOptions;
  /** Another tool's, which is taken in place of a run. */
  graph?: PycgGraph;
}

function unlessProblem<T extends object>(answer: T | { problem: string }): T {
  if ("problem" in answer) throw new Error(answer.problem);
  return answer;
}

let nextId = 0;

/** A workspace in the worker. It knows what the worker has, and repeats only what is new or was lost. */
export class RemoteWorkspace {
  readonly #id = nextId++;
  readonly #engine: Engine;
  #loaded: { files: SourceFile[]; generation: number; diagnostics: Diagnostic[] } | undefined;
  #libraries: { files: Entry[]; generation: number } | undefined;
  readonly #runs = new Map<string, { input: string | PycgGraph; run: Run }>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Frees all that the worker holds for it. */
  async close(): Promise<void> {
    this.#loaded = this.#libraries = undefined;
    await this.#engine.call("closeWorkspace", [this.#id]);
  }

  async load({ files, surroundings }: Code, signal?: AbortSignal): Promise<Diagnostic[]> {
    if (this.#loaded?.files !== files || this.#loaded.generation !== this.#engine.generation) {
      this.#loaded = undefined;
      const diagnostics = await this.#engine.call("setFiles", [this.#id, files, surroundings], signal);
      this.#runs.clear();
      this.#loaded = { files, generation: this.#engine.generation, diagnostics };
    }
    return this.#loaded.diagnostics;
  }

  async #loadLibraries(files: Entry[], signal?: AbortSignal): Promise<void> {
    const { generation } = this.#engine;
    const held = this.#libraries?.generation === generation ? this.#libraries.files : [];
    if (held === files || held.length + files.length === 0) return;
    await this.#engine.call("setLibraries", [this.#id, files], signal);
    this.#runs.clear();
    this.#libraries = { files, generation };
  }

  async #prepare(task: Task, signal?: AbortSignal): Promise<void> {
    await this.load(task, signal);
    await this.#loadLibraries(task.libraries, signal);
  }

  async analyse(task: Task, signal?: AbortSignal): Promise<Run> {
    const { algorithm, options, graph } = task;
    const input = graph ?? JSON.stringify(options);
    await this.#prepare(task, signal);
    const known = this.#runs.get(algorithm);
    if (known?.input === input) return known.run;
    this.#runs.delete(algorithm);
    const answer = await this.#engine.call("analyse", [this.#id, algorithm, options, graph], signal);
    const { run, portions } = unlessProblem(answer);
    for (let index = 0; index < portions; index++)
      append(run.graph, await this.#engine.call("takePortion", [this.#id, index], signal));
    this.#runs.set(algorithm, { input, run });
    return run;
  }

  async score(task: Task, against: Truth | Trace, counted: Counted, signal?: AbortSignal): Promise<Score> {
    await this.analyse(task, signal);
    return this.#engine.call("score", [this.#id, task.algorithm, against, counted], signal);
  }

  async reach(task: Task, query: ReachQuery, signal?: AbortSignal): Promise<Reach | { problem: string }> {
    await this.analyse(task, signal);
    return this.#engine.call("reach", [this.#id, task.algorithm, query], signal);
  }

  async unused(task: Task, query: UnusedQuery, signal: AbortSignal): Promise<Unused> {
    await this.analyse(task, signal);
    return unlessProblem(await this.#engine.call("unused", [this.#id, task.algorithm, query], signal));
  }

  async upgrade(task: Task, release: Entry[], signal: AbortSignal): Promise<Upgrade> {
    await this.analyse(task, signal);
    return unlessProblem(await this.#engine.call("upgrade", [this.#id, task.algorithm, release], signal));
  }

  async typesAt(task: Task, mention: Mention): Promise<TypedName[]> {
    await this.analyse(task);
    return this.#engine.call("typesAt", [this.#id, task.algorithm, task.options, mention]);
  }

  async explain(task: Task, query: ExplainQuery, hasTruth: boolean, signal: AbortSignal): Promise<Explanation> {
    await this.#prepare(task, signal);
    return unlessProblem(
      await this.#engine.call("explain", [this.#id, task.algorithm, task.options, query, hasTruth], signal),
    );
  }

  async pointsTo(task: Task, aliases: [string, string][], signal?: AbortSignal): Promise<PointsToRun> {
    await this.#prepare(task, signal);
    return unlessProblem(
      await this.#engine.call("pointsTo", [this.#id, task.algorithm, task.options, aliases], signal),
    );
  }

  async pointsToCsv(task: Task): Promise<string> {
    await this.#prepare(task);
    return this.#engine.call("pointsToCsv", [this.#id, task.algorithm, task.options]);
  }

  async record(task: Task, signal: AbortSignal): Promise<Recording> {
    await this.#prepare(task, signal);
    return unlessProblem(await this.#engine.call("record", [this.#id, task.algorithm, task.options], signal));
  }

  /** The patch from the last graph that `old` has of this algorithm. */
  async diff(task: Task, old: RemoteWorkspace, signal?: AbortSignal): Promise<Diff> {
    await this.analyse(task, signal);
    return this.#engine.call("diff", [this.#id, task.algorithm, old.#id], signal);
  }

  async export(task: Task, format: GraphFormat): Promise<string> {
    await this.analyse(task);
    return this.#engine.call("export", [this.#id, task.algorithm, format]);
  }
}
