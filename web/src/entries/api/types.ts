// The npm package's types. They are a promise to its users, so they stand apart from the core's own, which may change.
// The build copies this file into the package, so it imports nothing.

/** The text of `main.py`, or the text of each file by its path from the project's root: `shop/cart.py`. A notebook's is its JSON. */
export type Source = string | Readonly<Record<string, string>>;

export interface AnalyseOptions {
  /** `pycg`, `nocfg`, `jarvis`, `andersen`, `cha` or, by default, `fusion`. */
  algorithm?: string;
  /** How much of Python the algorithm knows: what its paper covers, or all. By default, the algorithm's own choice. */
  language?: "published" | "full";
  /** The functions, classes and modules to start from. By default, all of them. */
  entries?: readonly string[];
}

export interface ScoreOptions extends AnalyseOptions {
  /** Which calls are judged, by their callee: the project's own, those and built-ins or, by default, all. */
  counted?: "project" | "builtins" | "all";
}

/** Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive. */
export interface Location {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface CallGraph {
  algorithm: string;
  /** Sorted by name. Built-ins and libraries have no location. */
  nodes: { name: string; kind: string; location?: Location }[];
  /** Sorted by caller, then callee. */
  edges: { caller: string; callee: string; sites: Location[] }[];
  /** The calls for which the algorithm found no callee. */
  unresolved: { caller: string; text: string; explanation: string; location: Location }[];
  /** The functions that code without source, or a framework, is given and may call. These are no edges. */
  handovers: { from: string; to: string; via?: string; location: Location }[];
  /** The functions that a framework calls for the outside world, such as endpoints, commands and tests. */
  entryPoints: { name: string; kind: string; framework: string; location: Location }[];
  /** The limits that may have cost edges. One with no sites may have cost them anywhere. */
  losses: {
    code: string;
    limit?: number;
    explanation: string;
    sites: { caller: string; text: string; location: Location }[];
  }[];
  /** Warnings, such as of syntax errors, and notes of what was cleaned. The rest of the source is still analysed. */
  diagnostics: { severity: "warning" | "note"; message: string; file: string; location?: Location; excerpt?: string }[];
  /** False if the run was cut short, so that edges may be missing. */
  finished: boolean;
}

/** The calls that really happen, in PyCG's format: each caller with its callees. */
export type Truth = Readonly<Record<string, readonly string[]>>;

export type Call = [caller: string, callee: string];

export interface Score {
  /** From 0 to 1, or null if it is 0/0. */
  precision: number | null;
  recall: number | null;
  /** In both the graph and the truth. */
  correct: Call[];
  /** In the graph only. */
  extra: Call[];
  /** In the truth only. */
  missing: Call[];
  /** False if the run was cut short, so that the score is of an incomplete graph. */
  finished: boolean;
  /** Present if the truth does not seem to describe this program. */
  warning?: string;
}

/** The `detail` of the element's `callscope-score` event. */
export interface ExerciseScore {
  /** `truth`, or the id of the algorithm whose edges were predicted. */
  target: string;
  /** Counts from 1. After the first, the student has seen the answer. */
  attempt: number;
  /** Nothing is false, and nothing is missed. */
  exact: boolean;
  precision: number | null;
  recall: number | null;
  right: Call[];
  false: Call[];
  missed: Call[];
  /** Predicted, and counted neither for nor against. */
  unjudged: Call[];
}

/** Builds a call graph. The code is not run. */
export declare function analyse(source: Source, options?: AnalyseOptions): Promise<CallGraph>;

/** Builds a call graph, and scores it against a truth. */
export declare function score(source: Source, truth: Truth, options?: ScoreOptions): Promise<Score>;

declare global {
  interface GlobalEventHandlersEventMap {
    "callscope-score": CustomEvent<ExerciseScore>;
  }
}
