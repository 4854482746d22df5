import type { Decoded, SourceFile } from "../generated/wire.ts";
import { readUploads, type Entry, type Upload } from "./read.ts";

export interface Unpacked {
  files: SourceFile[];
  /** The text of a ground truth that came with the files, or alone. */
  truth?: string;
  warnings: string[];
}

/** The core's rules for source files. */
export interface SourceRules {
  decode(bytes: Uint8Array): Decoded;
  isPythonPath(path: string): boolean;
  findRoot(paths: string[]): string;
}

const TRUTH_FILE = "callgraph.json";

/** Turns chosen files, a folder's files, zips and wheels into one project. Throws a message for the user. */
export async function unpack(uploads: Upload[], rules: SourceRules): Promise<Unpacked> {
  const isChosenJson = (path: string): boolean => /^[^/]*\.json$/i.test(path);
  const { archives, loose, warnings } = await readUploads(
    uploads,
    (path, isInArchive) => rules.isPythonPath(path) || isTruth(path) || (!isInArchive && isChosenJson(path)),
  );

  const contents = new Map<string, Uint8Array>();
  const take = (entries: Entry[], findRoot: boolean): void => {
    const paths = entries.map(({ path }) => path);
    const found = findRoot ? rules.findRoot(paths.filter((path) => rules.isPythonPath(path))) : "";
    // A truth's names start at its own folder, even if all the code lies deeper.
    const truthFolders = paths.filter(isTruth).map((path) => path.slice(0, -TRUTH_FILE.length));
    const root = truthFolders.find((folder) => found.startsWith(folder)) ?? found;
    for (const { path, bytes } of entries) if (path.startsWith(root)) contents.set(path.slice(root.length), bytes);
  };
  // A wheel's top level is already its import root.
  for (const { name, entries } of archives) take(entries, /\.zip$/i.test(name));
  for (const { path, bytes } of loose) if (isChosenJson(path)) contents.set(TRUTH_FILE, bytes);
  take(
    loose.filter(({ path }) => !isChosenJson(path)),
    true,
  );

  const decode = (path: string, bytes: Uint8Array): string => {
    const { text, warning } = rules.decode(bytes);
    if (warning) warnings.push(`${path}: ${warning}`);
    return text;
  };
  const files = [...contents]
    .filter(([path]) => rules.isPythonPath(path))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, bytes]) => ({ path, text: decode(path, bytes) }));
  const truth = contents.get(TRUTH_FILE);
  return { files, truth: truth && decode(TRUTH_FILE, truth), warnings };
}

function isTruth(path: string): boolean {
  return path.split("/").at(-1) === TRUTH_FILE;
}
