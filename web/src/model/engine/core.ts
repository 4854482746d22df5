import type { Entry } from "../files/read.ts";
import type {
  AlgorithmInfo,
  Counted,
  ExplainQuery,
  GraphFormat,
  Mention,
  PycgGraph,
  ReachQuery,
  Run,
  RunOptions,
  SourceFile,
  Suite,
  Surroundings,
  Trace,
  Truth,
  UnusedQuery,
} from "../../generated/wire.ts";
import init, * as wasm from "../../wasm/callscope.js";
import { divide, type Portion } from "./portions.ts";

let loading: Promise<wasm.InitOutput> | undefined;

export function loadCore(): Promise<wasm.InitOutput> {
  return (loading ??= init());
}

/** One for each view that shares this worker. */
const workspaces = new Map<number, wasm.Workspace>();

function workspace(id: number): wasm.Workspace {
  const found = workspaces.get(id) ?? new wasm.Workspace();
  workspaces.set(id, found);
  return found;
}

const warmed = new Set<string>();
const WORTH_REPEATING_MILLISECONDS = 200;

/** The browser compiles wasm as it first runs. A short first run is repeated, so that its time is the algorithm's. */
function run(id: number, algorithm: string, options: RunOptions): Run {
  const first = workspace(id).analyse(algorithm, options);
  const isCold = !warmed.has(algorithm);
  warmed.add(algorithm);
  const isRepeated = isCold && first.milliseconds < WORTH_REPEATING_MILLISECONDS;
  return isRepeated ? workspace(id).analyse(algorithm, options) : first;
}

/** By workspace, what the page has not yet taken of its last run. */
const unsent = new Map<number, (Portion | undefined)[]>();

function analyse(
  id: number,
  algorithm: string,
  options: RunOptions,
  graph?: PycgGraph,
): { run: Run; portions: number } {
  const [head, later] = divide(graph ? workspace(id).addGraph(algorithm, graph) : run(id, algorithm, options));
  unsent.set(id, later);
  return { run: head, portions: later.length };
}

function takePortion(id: number, index: number): Portion {
  const [portion] = unsent.get(id)?.splice(index, 1, undefined) ?? [];
  if (!portion) throw new Error("The rest of the graph was lost.");
  return portion;
}

/** Bad input, such as a half-typed truth, is an answer, not a failure that should cost the worker. */
export function orProblem<T>(read: () => T): T | { problem: string } {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && error.name === "Error") return { problem: error.message };
    throw error;
  }
}

/** What the page may ask of the wasm module. */
export const core = {
  algorithms: () => wasm.algorithms(),
  decode: (bytes: Uint8Array) => wasm.decode(bytes).text,
  readTruth: (text: string) =>
    text.includes("\0")
      ? { problem: "it seems to be UTF-16 with no byte order mark. Save it as UTF-8." }
      : orProblem(() => ({ edges: wasm.parseTruth(text) })),
  readOutput: (bytes: Uint8Array) => orProblem(() => ({ graph: wasm.readOutput(bytes) })),
  tracerSource: () => wasm.tracerSource(),
  solvingSource: () => wasm.solvingSource(),
  assignments: () => wasm.assignments(),
  factsOf: (programs: SourceFile[][]) => wasm.factsOf(programs),
  evaluator: () => ({ source: wasm.evaluatorSource(), rounds: wasm.maxEvaluationRounds() }),
  readRun: (json: string) =>
    orProblem(() => {
      const trace = wasm.parseTrace(json);
      return { trace, truth: wasm.truthOfTrace(trace) };
    }),
  closeWorkspace(id: number): void {
    workspaces.get(id)?.free();
    workspaces.delete(id);
    unsent.delete(id);
  },
  setFiles: (id: number, files: SourceFile[], surroundings?: Surroundings) =>
    workspace(id).setFiles(files, surroundings),
  setLibraries: (id: number, files: Entry[]) => workspace(id).setLibraries(files),
  analyse: (id: number, algorithm: string, options: RunOptions, graph?: PycgGraph) =>
    orProblem(() => analyse(id, algorithm, options, graph)),
  takePortion,
  reach: (id: number, algorithm: string, query: ReachQuery) => orProblem(() => workspace(id).reach(algorithm, query)),
  unused: (id: number, algorithm: string, query: UnusedQuery) =>
    orProblem(() => workspace(id).unused(algorithm, query)),
  upgrade: (id: number, algorithm: string, files: Entry[]) => orProblem(() => workspace(id).upgrade(algorithm, files)),
  score: (id: number, algorithm: string, against: Truth | Trace, counted: Counted) =>
    "python" in against
      ? workspace(id).scoreRun(algorithm, against, counted)
      : workspace(id).score(algorithm, against, counted),
  typesAt: (id: number, algorithm: string, options: RunOptions, mention: Mention) =>
    workspace(id).typesAt(algorithm, options, mention),
  explain: (id: number, algorithm: string, options: RunOptions, query: ExplainQuery, hasTruth: boolean) =>
    orProblem(() => workspace(id).explain(algorithm, options, query, hasTruth)),
  pointsTo: (id: number, algorithm: string, options: RunOptions, aliases: [string, string][]) =>
    orProblem(() => workspace(id).pointsTo(algorithm, options, aliases)),
  pointsToCsv: (id: number, algorithm: string, options: RunOptions) => workspace(id).pointsToCsv(algorithm, options),
  record: (id: number, algorithm: string, options: RunOptions) =>
    orProblem(() => workspace(id).record(algorithm, options)),
  diff: (id: number, algorithm: string, oldId: number) => workspace(id).diff(algorithm, workspace(oldId)),
  export: (id: number, algorithm: string, format: GraphFormat) => workspace(id).export(algorithm, format),
};

export interface Catalogue {
  algorithms: AlgorithmInfo[];
  suite: Suite;
}
