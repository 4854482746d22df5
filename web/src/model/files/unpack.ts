import type { Decoded, SourceFile, Surroundings } from "../../generated/wire.ts";
import { messageOf } from "../../base/text.ts";
import { readCase, STATE_FILE, TRUTH_FILE, type Restored } from "./case.ts";
import { exclusionsOf } from "./exclusions.ts";
import { folderOf, nameOf } from "./paths.ts";
import { glanceAt, readUploads, type Choice, type Entry, type Listed, type Upload } from "./read.ts";
import { addFrom, emptySurroundings, note } from "./surroundings.ts";

export interface Unpacked {
  files: SourceFile[];
  /** Absent if there is nothing but code. */
  surroundings?: Surroundings;
  /** The text of a ground truth that came with the files, or alone. */
  truth?: string;
  /** Present if the page exported these files: they and their truth as it held them, with its settings. */
  restored?: Restored;
  /** How many source files lie in an environment, or are listed by a `.gitignore` or by the user. */
  leftOut: number;
  warnings: string[];
}

/** The core's rules for source files. */
export interface SourceRules {
  decode(bytes: Uint8Array): Decoded;
  isPythonPath(path: string): boolean;
  isSourcePath(path: string): boolean;
  mayBeScript(path: string): boolean;
  isPythonShebang(start: Uint8Array): boolean;
  isManifestPath(path: string): boolean;
  compiledModule(path: string): string | undefined;
  installedPath(path: string): string;
  mayNameCode(path: string): boolean;
  namesIn(path: string, bytes: Uint8Array): string;
  readNotebook(json: string): string;
  findRoot(paths: string[]): string;
}

/**
 * Turns chosen files, a folder's files and archives into one project. `excluded` holds patterns as in a
 * `.gitignore`. Throws a message for the user.
 */
export async function unpack(uploads: Upload[], rules: SourceRules, excluded: string[] = []): Promise<Unpacked> {
  let leftOut = 0;
  /** By archive. */
  const around = new Map<string | undefined, Surroundings>();
  const search = async (root: string, files: Listed[], archive?: string): Promise<Listed[]> => {
    const exclusionOf = await exclusionsOf(root, files, excluded);
    const found = around.get(archive) ?? emptySurroundings();
    around.set(archive, found);
    const kept = files.filter(({ path }) => isCaseFile(path));
    for (const file of files.filter(({ path }) => !isCaseFile(path))) {
      const [isSource, exclusion] = [rules.isSourcePath(file.path), exclusionOf(file.path)];
      const mayBeScript = !exclusion && rules.mayBeScript(file.path);
      if (isSource ? !exclusion : mayBeScript && rules.isPythonShebang(await glanceAt(file))) kept.push(file);
      else await note(found, file, exclusion, rules);
      leftOut += Number(isSource && exclusion !== undefined);
    }
    return kept;
  };
  const choose: Choice = async (files, archive) => {
    const tops = new Set(files.map(({ path }) => topOf(path)));
    if (archive !== undefined)
      return search(tops.size === 1 && !isWheel(archive) ? [...tops].join("") : "", files, archive);
    const chosen = files.filter(({ path }) => isChosenJson(path) || isChosenSource(path, rules));
    const within = (top: string): Listed[] => files.filter(({ path }) => path.startsWith(top));
    return chosen.concat(...(await Promise.all([...tops].map(async (top) => (top ? search(top, within(top)) : [])))));
  };
  const { archives, loose, warnings } = await readUploads(uploads, choose);

  const contents = new Map<string, Uint8Array>();
  const surroundings = emptySurroundings();
  const take = (entries: Entry[], archive?: string): void => {
    // A wheel's top level is already its import root.
    const findRoot = archive === undefined || !isWheel(archive);
    const paths = entries.map(({ path }) => path);
    const found = findRoot ? rules.findRoot(paths.filter((path) => !isCaseFile(path))) : "";
    // A truth's names start at its own folder, even if all the code lies deeper.
    const truthFolders = paths.filter(isCaseFile).map(folderOf);
    const root = truthFolders.find((folder) => found.startsWith(folder)) ?? found;
    for (const { path, bytes } of entries) if (path.startsWith(root)) contents.set(path.slice(root.length), bytes);
    addFrom(root, around.get(archive) ?? emptySurroundings(), surroundings);
  };
  for (const { name, entries } of archives) take(entries, name);
  for (const { path, bytes } of loose)
    if (isChosenJson(path)) contents.set(path === STATE_FILE ? path : TRUTH_FILE, bytes);
  take(loose.filter(({ path }) => !isChosenJson(path)));

  const decode = (path: string, bytes: Uint8Array): string => {
    const { text, warning } = rules.decode(bytes);
    if (warning) warnings.push(`${path}: ${warning}`);
    return text;
  };
  const sourceOf = ([path, bytes]: [string, Uint8Array]): SourceFile[] => {
    const text = decode(path, bytes);
    try {
      return [{ path, text: /\.ipynb$/i.test(path) ? rules.readNotebook(text) : text }];
    } catch (error) {
      warnings.push(`${path} was skipped: ${messageOf(error)}.`);
      return [];
    }
  };
  const files = [...contents]
    .filter(([path]) => !isCaseFile(path))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(sourceOf);
  const [truth, state] = [TRUTH_FILE, STATE_FILE].map((path) => {
    const bytes = contents.get(path);
    return bytes && decode(path, bytes);
  });
  let restored: Restored | undefined;
  try {
    if (state !== undefined && files.length > 0) restored = readCase(files, state, truth);
  } catch (error) {
    warnings.push(`${STATE_FILE} was skipped, so the scores may differ from those exported: ${messageOf(error)}.`);
  }
  const isBare = Object.values(surroundings).every((found: unknown[]) => found.length === 0);
  return { files, surroundings: isBare ? undefined : surroundings, truth, restored, leftOut, warnings };
}

function topOf(path: string): string {
  return path.slice(0, path.indexOf("/") + 1);
}

function isWheel(name: string): boolean {
  return /\.whl$/i.test(name);
}

function isCaseFile(path: string): boolean {
  return [TRUTH_FILE, STATE_FILE].includes(nameOf(path));
}

function isChosenJson(path: string): boolean {
  return /^[^/]*\.json$/i.test(path);
}

/** A file with no extension that is chosen by name needs no shebang. */
function isChosenSource(path: string, rules: SourceRules): boolean {
  return !path.includes("/") && (rules.isSourcePath(path) || /^[^.]+$/.test(path));
}
