import type { Diagnostic, Graph, PycgGraph, Reach, Run, Score, Trace } from "../../generated/wire.ts";
import type { Patch } from "./patch.ts";
import type { ResolvedTruth } from "./truth-names.ts";

export interface Success extends Run {
  score?: Score;
  patch?: Patch;
  reach?: Reach | { problem: string };
}

export type Outcome = Success | { error: string };

/** How the truth relates to the code. Only `current` and `stale` give scores. */
export type TruthStatus = { state: "none" | "current" | "stale" | "outgrown" } | { state: "unusable"; problem: string };

/** Everything known about one version of the code. */
export interface Report {
  /** By algorithm. One that is still running has no entry. */
  outcomes: ReadonlyMap<string, Outcome>;
  diagnostics: Diagnostic[];
  truth: TruthStatus;
  /** What the names in a truth's `text` mean, unless a run gave it. */
  resolved?: ResolvedTruth & { text: string };
  /** The run that gave the truth, if one did. */
  trace?: Trace;
}

export const EMPTY_REPORT: Report = { outcomes: new Map(), diagnostics: [], truth: { state: "none" } };

export function successOf(report: Report, algorithm: string): Success | undefined {
  const outcome = report.outcomes.get(algorithm);
  return outcome && "graph" in outcome ? outcome : undefined;
}

/** A patch also rests on the run of the pinned version. */
export function isCutShort({ graph, patch }: Success): boolean {
  return !graph.finished || patch?.diff.finished === false;
}

/** Whether edits have made this another program, so that scores against its old truth would be noise. */
export function hasOutgrown(graph: Graph, truth: PycgGraph): boolean {
  const present = new Set(graph.nodes.map((node) => node.name));
  const named = new Set(
    Object.entries(truth)
      .flat(2)
      .filter((name) => !name.startsWith("<")),
  );
  return [...named].filter((name) => present.has(name)).length < 0.6 * named.size;
}
