import * as v from "valibot";
import type { Case, Counted, PycgGraph, RunOptions, SourceFile, Truth } from "../../generated/wire.ts";

/** Another tool's graph, in PyCG's format, with the fingerprint of the code that it describes. */
const ToolSchema = v.object({ name: v.string(), graph: v.record(v.string(), v.array(v.string())), code: v.string() });

export const SettingsSchema = v.object({
  /** Ids, perhaps of variants. Absent means the default ones. */
  algorithms: v.optional(v.array(v.string())),
  /** Absent means each algorithm's own default. */
  language: v.optional(v.picklist(["published", "full"])),
  /** The weakest basis that is kept. Absent keeps every edge. */
  basis: v.optional(v.picklist(["flow", "annotation", "name"])),
  options: v.optional(v.record(v.string(), v.record(v.string(), v.union([v.boolean(), v.number()])))),
  /** The functions and modules that the analysis starts from. Absent means all of them. */
  entries: v.optional(v.array(v.string())),
  /** Only the names of the wheels: their files are too big for a link, and are stored apart. */
  libraries: v.optional(v.array(v.string())),
  tools: v.optional(v.array(ToolSchema)),
  /** The user's own solver, and the assignment that it began as. What it finds is never stored. */
  solver: v.optional(v.object({ text: v.string(), assignment: v.optional(v.string()) })),
  reach: v.optional(v.object({ to: v.string(), from: v.optional(v.array(v.string())) })),
});

export const TruthSchema = v.object({
  /** As typed, in PyCG's format, so possibly malformed. */
  text: v.string(),
  optional: v.optional(v.record(v.string(), v.array(v.string()))),
  /** If the truth covers only a part of the program: an edge is judged only if both of its ends are listed. */
  judged: v.optional(v.object({ callers: v.array(v.string()), callees: v.array(v.string()) })),
  counted: v.picklist(["project", "builtins", "all"]),
  /** The fingerprint of the code that this truth describes. */
  code: v.string(),
  /** If a run gave this truth: the tracer's result, and the fingerprint of the files, blank lines and all. */
  run: v.optional(v.object({ json: v.string(), files: v.string() })),
});

export const MODES = ["graphs", "table", "reach", "steps", "sets"] as const;

/** One pane for each algorithm, one graph for all, or a map of the modules. */
export const ARRANGEMENTS = ["apart", "together", "map"] as const;

export const ViewSchema = v.object({
  mode: v.optional(v.picklist(MODES)),
  /** Whose run is stepped through, and whose edge is explained. */
  algorithm: v.optional(v.string()),
  /** How many steps of the recording have been taken. */
  step: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  /** Edges, each as `caller->callee`. */
  selected: v.optional(v.array(v.string())),
  /** The file in the editor. */
  file: v.optional(v.string()),
  /** The function in the middle, between its callers and its callees. */
  focus: v.optional(v.string()),
  /** With a focus: the callers and callees whose own are listed too, each as its path from the focus. */
  unfolded: v.optional(v.array(v.string())),
  /** With a focus: draw its callers and callees all the way, as one graph. */
  wholeChains: v.optional(v.boolean()),
  /** The package, module or class that the map shows the inside of. */
  within: v.optional(v.string()),
  /** The one or two algorithms whose verdicts are drawn. Absent means all of them. */
  shown: v.optional(v.array(v.string())),
  /** Absent means whichever can be read in the room that there is. */
  arrangement: v.optional(v.picklist(ARRANGEMENTS)),
  hideBuiltins: v.optional(v.boolean()),
  hideLibraries: v.optional(v.boolean()),
  /** With a pinned version: only what some algorithm has gained or lost. */
  changesOnly: v.optional(v.boolean()),
  disagreementsOnly: v.optional(v.boolean()),
});

const FileSchema = v.object({ path: v.string(), text: v.string() });

export const SurroundingsSchema = v.object({
  manifests: v.array(v.string()),
  ignored: v.array(v.string()),
  compiled: v.array(v.string()),
  excluded: v.array(v.string()),
  /** Of each template and file of settings, only its names. */
  others: v.array(FileSchema),
});

/** Version 1 of what links and storage hold. Fields may be added if they are optional. */
export const WorkSchema = v.object({
  title: v.string(),
  /** The bundled case that this began as. */
  case: v.optional(v.string()),
  files: v.pipe(v.array(FileSchema), v.minLength(1)),
  /** What else was in the folder or the archive. */
  surroundings: v.optional(SurroundingsSchema),
  /** The version that the panes show the changes from. */
  pinned: v.optional(v.array(FileSchema)),
  truth: v.optional(TruthSchema),
  settings: SettingsSchema,
  /** What is shown when the work is opened. */
  view: v.optional(ViewSchema),
});

/** A program, its truth and how to analyse it. Never changed in place. */
export type Work = v.InferOutput<typeof WorkSchema>;
export type Settings = Work["settings"];

export type View = v.InferOutput<typeof ViewSchema>;
export type Mode = (typeof MODES)[number];

export type Configure = (change: Settings) => void;

/** The settings that make sense for another program too. */
export function portable(settings: Settings): Settings {
  const kept = { ...settings };
  delete kept.entries;
  delete kept.reach;
  delete kept.tools;
  return kept;
}

export function workOfCase({ name, files, truth }: Case, counted: Counted, settings: Settings): Work {
  const { edges, ...conventions } = truth;
  const recorded = { text: formatTruth(edges), ...conventions, counted, code: codeFingerprint(files) };
  return { title: name, case: name, files, truth: recorded, settings };
}

/** Takes `text` as the truth of the code as it now stands. Blank text removes the truth. */
export function withTruth(work: Work, text: string): Work {
  if (!text.trim()) return { ...work, truth: undefined };
  const truth = { counted: "all" as const, ...work.truth, text, code: codeFingerprint(work.files), run: undefined };
  return { ...work, truth };
}

/** Unlike an edited truth, one from elsewhere inherits no conventions from the last. */
export function withReplacedTruth(work: Work, text: string): Work {
  return withTruth({ ...work, truth: undefined }, text);
}

/** Takes a run of `files` as the truth. A run sees all calls to the project, but not all others. */
export function withRun(work: Work, files: SourceFile[], json: string, { edges, optional }: Truth): Work {
  const counted = work.truth?.run ? work.truth.counted : "project";
  const run = { json, files: exactFingerprint(files) };
  return { ...work, truth: { text: formatTruth(edges), optional, counted, code: codeFingerprint(files), run } };
}

/** For files that say the same in another form: a truth that held for the old ones still does. */
export function withRewrittenFiles(work: Work, files: SourceFile[]): Work {
  const { truth } = work;
  if (!truth || isTruthStale(work)) return { ...work, files };
  const run = truth.run && { ...truth.run, files: exactFingerprint(files) };
  return { ...work, files, truth: { ...truth, code: codeFingerprint(files), run } };
}

export function isTruthStale({ truth, files }: Work): boolean {
  // A run knows its calls by line and column.
  if (truth?.run) return truth.run.files !== exactFingerprint(files);
  return truth !== undefined && truth.code !== codeFingerprint(files);
}

export function formatTruth(graph: PycgGraph): string {
  return `${JSON.stringify(graph, undefined, 2)}\n`;
}

export function optionsFor({ language, basis, options, entries }: Settings, algorithm: string): RunOptions {
  return { language, basis, entries, settings: options?.[algorithm] ?? {} };
}

function exactFingerprint(files: SourceFile[]): string {
  return fingerprint(files.map(({ path, text }) => `${path}\n${text}`).join("\0"));
}

/** Blank lines, comment lines and trailing spaces change no call, so they do not count. */
export function codeFingerprint(files: SourceFile[]): string {
  const significant = (text: string): string[] =>
    text
      .split(/\r\n?|\n/)
      .map((line) => line.trimEnd())
      .filter((line) => !/^\s*(#|$)/.test(line));
  return fingerprint(
    files
      .map(({ path, text }) => [path, ...significant(text)].join("\n"))
      .sort()
      .join("\0"),
  );
}

/** 32-bit FNV-1a over UTF-16 units. It is stored in links, so it must not change. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function sizeOf(work: Work): number {
  const files = [...work.files, ...(work.pinned ?? [])];
  const texts = [...files.map(({ text }) => text), work.truth?.text, work.truth?.run?.json];
  texts.push(JSON.stringify(work.settings.tools), work.settings.solver?.text);
  return texts.reduce((size, text = "") => size + text.length, 0);
}
