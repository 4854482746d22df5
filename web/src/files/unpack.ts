import { unzipSync } from "fflate";
import type { Decoded, SourceFile } from "../generated/wire.ts";
import { FILE_LIMIT, MEGABYTE, PROJECT_LIMIT } from "../limits.ts";
import { messageOf } from "../text.ts";

export interface Upload {
  path: string;
  file: Blob;
}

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
  const warnings: string[] = [];
  let total = 0;
  const admit = (path: string, size: number): boolean => {
    if (size > FILE_LIMIT) {
      warnings.push(`${path} was skipped: the limit is ${FILE_LIMIT / MEGABYTE} MB a file.`);
      return false;
    }
    total += size;
    if (total > PROJECT_LIMIT) throw new Error(`The page takes at most ${PROJECT_LIMIT / MEGABYTE} MB of source.`);
    return true;
  };
  const isWanted = (path: string): boolean => rules.isPythonPath(path) || isTruth(path);

  const contents = new Map<string, Uint8Array>();
  const take = (entries: [string, Uint8Array][], findRoot: boolean): void => {
    const sources = entries.map(([path]) => path).filter((path) => rules.isPythonPath(path));
    const found = findRoot ? rules.findRoot(sources) : "";
    // A truth's names start at its own folder, even if all the code lies deeper.
    const truthFolders = entries.filter(([path]) => isTruth(path)).map(([path]) => path.slice(0, -TRUTH_FILE.length));
    const root = truthFolders.find((folder) => found.startsWith(folder)) ?? found;
    for (const [path, bytes] of entries) if (path.startsWith(root)) contents.set(path.slice(root.length), bytes);
  };

  const loose: [string, Uint8Array][] = [];
  for (const { path, file } of uploads) {
    const chosenByName = !path.includes("/");
    try {
      if (chosenByName && /\.(zip|whl)$/i.test(path)) {
        const entries = unzipSync(await bytesOf(file), {
          filter: ({ name, originalSize }) => isWanted(inside(name)) && admit(name, originalSize),
        });
        // A wheel's top level is already its import root.
        take(
          Object.entries(entries).map(([name, bytes]) => [inside(name), bytes]),
          /\.zip$/i.test(path),
        );
      } else if (chosenByName && /\.json$/i.test(path)) {
        if (admit(path, file.size)) contents.set(TRUTH_FILE, await bytesOf(file));
      } else if (isWanted(path) && admit(path, file.size)) {
        loose.push([path, await bytesOf(file)]);
      }
    } catch (error) {
      if (total > PROJECT_LIMIT) throw error;
      warnings.push(`${path} could not be read: ${messageOf(error)}.`);
    }
  }
  take(loose, true);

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

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** An archive's path, with nothing that could lead out of it. */
function inside(path: string): string {
  return path
    .split(/[\\/]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
}
