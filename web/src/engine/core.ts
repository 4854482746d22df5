import { unpack, type Upload } from "../files/unpack.ts";
import type { Counted, GraphFormat, PycgGraph, Run, RunOptions, SourceFile, Truth } from "../generated/wire.ts";
import init, * as wasm from "../wasm/callscope.js";

let loading: Promise<unknown> | undefined;

export function loadCore(): Promise<unknown> {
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
const WORTH_REPEATING_MILLISECONDS = 100;

/** The browser compiles wasm as it first runs. A short first run is repeated, so that its time is the algorithm's. */
function analyse(id: number, algorithm: string, options: RunOptions): Run {
  const run = workspace(id).analyse(algorithm, options);
  const isCold = !warmed.has(algorithm);
  warmed.add(algorithm);
  return isCold && run.milliseconds < WORTH_REPEATING_MILLISECONDS ? workspace(id).analyse(algorithm, options) : run;
}

/** A half-typed truth is an answer, not a failure that should cost the worker. */
function readTruth(text: string): { edges: PycgGraph } | { problem: string } {
  try {
    return { edges: wasm.parseTruth(text) };
  } catch (error) {
    if (error instanceof Error && error.name === "Error") return { problem: error.message };
    throw error;
  }
}

/** What the page may ask of the wasm module. */
export const core = {
  catalogue: () => ({ algorithms: wasm.algorithms(), suite: wasm.bundledSuite() }),
  isPythonPath: (path: string) => wasm.isPythonPath(path),
  unpack: (uploads: Upload[]) => unpack(uploads, wasm),
  readTruth,
  setFiles: (id: number, files: SourceFile[]) => workspace(id).setFiles(files),
  analyse,
  score: (id: number, algorithm: string, truth: Truth, counted: Counted) =>
    workspace(id).score(algorithm, truth, counted),
  export: (id: number, algorithm: string, format: GraphFormat) => workspace(id).export(algorithm, format),
};

export type Catalogue = ReturnType<typeof core.catalogue>;
