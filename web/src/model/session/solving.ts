import * as v from "valibot";
import { RUN_SECONDS } from "../../base/limits.ts";
import type { AlgorithmInfo, Case, PycgGraph, SourceFile } from "../../generated/wire.ts";
import type { Engine } from "../engine/engine.ts";
import type { Problem } from "../sandbox/protocol.ts";
import type { Traced } from "../sandbox/sandbox.ts";
import { SOLVER_NAME, solverText } from "../work/solver.ts";
import { entrantOf } from "../work/tools.ts";
import type { Work } from "../work/work.ts";
import { RunError, Runner } from "./runner.ts";

/** The solver may have forged it. */
const ReplySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ graph: v.record(v.string(), v.array(v.string())) }),
    v.object({ error: v.string(), line: v.pipe(v.number(), v.integer(), v.minValue(1)) }),
  ]),
);

export type Reply = v.InferOutput<typeof ReplySchema>;
export type Fault = Exclude<Reply, { graph: unknown }>;

export interface Checked {
  cases: number;
  /** The cases are tried from the smallest up, as far as the first that fails. */
  passed: number;
  failure?: { case: Case; missing: string[]; extra: string[] };
}

/** For `Bench.addSolver`. */
export interface Solved {
  reply: string;
  milliseconds: number;
}

function replyOf({ json, timedOut }: Traced): Reply {
  const { success, output } = v.safeParse(ReplySchema, json);
  if (!success) throw new Error("The solver’s reply cannot be read.");
  return timedOut && "error" in output
    ? { ...output, error: `It was here at the time limit of ${RUN_SECONDS} s.` }
    : output;
}

function edgesOf(reply: Reply): string[] {
  const graph = "graph" in reply ? reply.graph : {};
  return Object.entries(graph).flatMap(([caller, callees]) => callees.map((callee) => `${caller} → ${callee}`));
}

/** Runs the user's solver in the sandbox. Only these methods do, so only a click does, and no result is stored. */
export class Solving extends Runner<Problem> {
  solved: { graph: PycgGraph; source: string; files: SourceFile[] } | undefined;
  /** With the text that it arose in. */
  fault: (Fault & { source: string }) | undefined;
  checked: Checked | undefined;
  /** How much of a suite is done. */
  share: number | undefined;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    super(async () => ({ solving: await engine.call("solvingSource", []) }));
    this.#engine = engine;
  }

  entrants(work: Work): AlgorithmInfo[] {
    if (!this.solved || work.pinned) return [];
    const isCurrent = this.solved.files === work.files && this.solved.source === solverText(work);
    return [entrantOf(SOLVER_NAME, isCurrent, "Your own solver, as it last ran. It gives no reasons or call sites.")];
  }

  async assignments(): Promise<{ id: string; skeleton: string; solution: string }[]> {
    return (await this.#engine.call("assignments", [])).map(([id, skeleton, solution]) => ({ id, skeleton, solution }));
  }

  async facts(files: SourceFile[]): Promise<string> {
    return (await this.#engine.call("factsOf", [[files]])).join();
  }

  solve(source: string, files: SourceFile[]): Promise<void> {
    return this.start(async (run, signal) => {
      const reply = replyOf(await run({ source, facts: await this.facts(files) }));
      signal.throwIfAborted();
      if ("graph" in reply) this.solved = { graph: reply.graph, source, files };
      else [this.solved, this.fault] = [undefined, { ...reply, source }];
    });
  }

  /** Holds the solver against an assignment's solution. */
  check(source: string, assignment: string, suite: () => Promise<{ cases: Case[] }>): Promise<void> {
    return this.start(async (run) => {
      const reference = (await this.assignments()).find(({ id }) => id === assignment)?.solution;
      if (reference === undefined) throw new Error(`There is no assignment “${assignment}”.`);
      const size = ({ files }: Case): number => files.reduce((sum, { text }) => sum + text.length, 0);
      const cases = (await suite()).cases.toSorted((a, b) => size(a) - size(b));
      for await (const [index, one, facts] of this.#each(cases)) {
        const expected = edgesOf(replyOf(await run({ source: reference, facts })));
        const reply = replyOf(await run({ source, facts }));
        const found = edgesOf(reply);
        const missing = expected.filter((edge) => "graph" in reply && !found.includes(edge));
        const extra = found.filter((edge) => !expected.includes(edge));
        if ("graph" in reply && missing.length + extra.length === 0) continue;
        this.fault = "error" in reply ? { ...reply, source } : undefined;
        this.checked = { cases: cases.length, passed: index, failure: { case: one, missing, extra } };
        return;
      }
      this.checked = { cases: cases.length, passed: cases.length };
    });
  }

  /** A case that brings Python down costs only itself. Nothing if the run was stopped. */
  async solveAll(source: string, cases: Case[]): Promise<Solved[] | undefined> {
    const all: Solved[] = [];
    await this.start(async (run, signal) => {
      // The first case's time is not to include Python's start.
      await run({ source: "", facts: "{}" });
      for await (const [, , facts] of this.#each(cases)) {
        const start = performance.now();
        const reply = await run({ source, facts }).then(
          ({ json, timedOut }) => (timedOut ? "" : json),
          (error: unknown) => {
            if (signal.aborted || !(error instanceof RunError)) throw error;
            return JSON.stringify({ error: error.message, line: 1 });
          },
        );
        all.push({ reply, milliseconds: performance.now() - start });
      }
    });
    return all.length === cases.length ? all : undefined;
  }

  override clear(): void {
    this.fault = this.checked = this.share = undefined;
    super.clear();
  }

  /** For another program. A failing case that is being opened keeps its verdict. */
  forget(): void {
    const { checked } = this;
    this.solved = undefined;
    this.clear();
    this.checked = checked;
  }

  async *#each(cases: Case[]): AsyncGenerator<[index: number, one: Case, facts: string]> {
    const all = await this.#engine.call("factsOf", [cases.map(({ files }) => files)]);
    for (const [index, one] of cases.entries()) {
      this.share = index / cases.length;
      yield [index, one, all[index] ?? ""];
    }
  }
}
