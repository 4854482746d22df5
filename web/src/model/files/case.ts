// Work as a folder: a benchmark case, and beside it what else the page needs to give the same scores.

import * as v from "valibot";
import type { SourceFile } from "../../generated/wire.ts";
import {
  fingerprint,
  SettingsSchema,
  SurroundingsSchema,
  TruthSchema,
  withRewrittenFiles,
  withTruth,
  type Work,
} from "../work/work.ts";
import { inside } from "./paths.ts";

export const TRUTH_FILE = "callgraph.json";
export const STATE_FILE = "callscope.json";

/** Version 1 of `callscope.json`. Fields may be added if they are optional. */
const StateSchema = v.object({
  version: v.literal(1),
  /** In the page's order. A run knows the files by their paths in the page. */
  files: v.array(v.object({ written: v.string(), path: v.string() })),
  surroundings: v.optional(SurroundingsSchema),
  settings: SettingsSchema,
  truth: v.optional(TruthSchema),
  /** The fingerprint of `callgraph.json`, which tells whether that has been edited since. */
  truthFile: v.string(),
});

export type Restored = Pick<Work, "files" | "surroundings" | "truth" | "settings">;

const CODING_LINE = /^((?:.*\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+/;

/** `fullTruth` is the truth's text with full names, if that has short ones. */
export function writeCase(work: Work, fullTruth = work.truth?.text ?? ""): SourceFile[] {
  const { files, truth } = withRewrittenFiles(work, work.files.map(asUtf8));
  const settings = { ...work.settings, reach: undefined };
  const texts = new Map<string, string>();
  const places = files.map(({ path, text }) => {
    let written = asPythonFile(inside(path));
    while (texts.has(written)) written = written.replace(/\.\w+$/, "_$&");
    texts.set(written, text);
    return { written, path };
  });
  const truthFile = truthFingerprint(fullTruth);
  const { surroundings } = work;
  const state: v.InferOutput<typeof StateSchema> = {
    version: 1,
    files: places,
    surroundings,
    settings,
    truth,
    truthFile,
  };
  if (truth) texts.set(TRUTH_FILE, fullTruth);
  texts.set(STATE_FILE, `${JSON.stringify(state, undefined, 2)}\n`);
  return [...texts].map(([path, text]) => ({ path, text }));
}

/** The folder may have been edited since it was written, and what it holds now counts. Throws a message for the user. */
export function readCase(found: SourceFile[], json: string, truthText = ""): Restored {
  const { success, output: state } = v.safeParse(v.pipe(v.string(), v.parseJson(), StateSchema), json);
  if (!success) throw new Error("it is damaged, or from a later version of Callscope");
  const left = new Map(found.map(({ path, text }) => [path, text]));
  const taken = new Set(left.keys());
  const files = state.files.flatMap(({ written, path }) => {
    const text = left.get(written);
    left.delete(written);
    if (text === undefined) return [];
    const isFree = !taken.has(path) && asPythonFile(path) === written;
    taken.add(path);
    return { path: isFree ? path : written, text };
  });
  for (const [path, text] of left) files.push({ path, text });

  const { surroundings, settings, truth } = state;
  if (state.truthFile === truthFingerprint(truthText)) return { files, surroundings, settings, truth };
  return { files, surroundings, settings, truth: withTruth({ title: "", files, settings, truth }, truthText).truth };
}

/** The page holds decoded text, whatever its coding line says. */
function asUtf8({ path, text }: SourceFile): SourceFile {
  const plain = text.replace(/^\ufeff/, "");
  return { path, text: /\P{ASCII}/u.test(plain) ? plain.replace(CODING_LINE, "$1utf-8") : plain };
}

/** The page holds only a notebook's code, and the search of a folder passes over a script with no shebang. */
function asPythonFile(path: string): string {
  return /\.pyw?$/i.test(path) ? path : `${path.replace(/\.ipynb$/i, "")}.py`;
}

function truthFingerprint(text: string): string {
  return fingerprint(text.replace(/\s/g, ""));
}
