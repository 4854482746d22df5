// A page that is leaving cannot wait for IndexedDB. It writes what is unsaved to localStorage, which is synchronous.

import * as v from "valibot";
import { MEGABYTE } from "../../base/limits.ts";
import type { SourceFile } from "../../generated/wire.ts";
import type { Database, List, Version } from "./database.ts";
import { pack, type Unpack } from "./packing.ts";
import { sizeOf, WorkSchema, type Work } from "./work.ts";

/** Smaller work is drafted whole, and so depends on nothing that another tab can change. */
const WHOLE_LIMIT = 200_000;
/** Browsers give a site about 5 MB of localStorage. */
const PLAIN_LIMIT = 2 * MEGABYTE;

const DraftSchema = v.object({
  version: v.literal(2),
  savedAt: v.number(),
  work: v.union([WorkSchema, v.string()]),
  /** The paths whose text is left out, as this entry has it. */
  base: v.optional(v.object({ id: v.string(), files: v.array(v.string()), pinned: v.array(v.string()) })),
});

/** Files that the database has under `id`, whether or not the writes under way succeed. */
export interface Base {
  id: string;
  files: SourceFile[];
  pinned?: SourceFile[];
}

/** What `work` still has of `base`. */
export function narrow(base: Base, work: Work): Required<Base> {
  const common = (some: SourceFile[] = [], others: SourceFile[] = []): SourceFile[] => {
    const kept = new Set(others);
    return some.filter((file) => kept.has(file));
  };
  return { id: base.id, files: common(base.files, work.files), pinned: common(base.pinned, work.pinned) };
}

/** Packing can take a second, so without `mayPack` a draft that needs it is not written. */
export function writeDraft({ savedAt, work }: Version, base: Base | undefined, mayPack: boolean): string | undefined {
  const known = base && sizeOf(work) > WHOLE_LIMIT ? narrow(base, work) : undefined;
  const paths = known && { id: known.id, files: known.files.map(pathOf), pinned: known.pinned.map(pathOf) };
  const changes = paths ? withTexts(work, paths, () => "") : work;
  const isPlain = sizeOf(changes) <= PLAIN_LIMIT;
  if (!isPlain && !mayPack) return undefined;
  return JSON.stringify({ version: 2, savedAt, work: isPlain ? changes : pack(changes), base: paths });
}

/** Throws if it is damaged, of a later version, or rests on files that are gone. */
export async function readDraft(id: string, text: string, database: Database, unpack: Unpack): Promise<Version> {
  const { savedAt, work: stored, base } = v.parse(DraftSchema, JSON.parse(text));
  const work = typeof stored === "string" ? await unpack(stored) : stored;
  if (!base) return { id, savedAt, work };
  const old = (await database.read(base.id))?.work;
  const texts = { files: textsOf(old?.files), pinned: textsOf(old?.pinned) };
  return { id, savedAt, work: withTexts(work, base, (list, path) => v.parse(v.string(), texts[list].get(path))) };
}

function withTexts(work: Work, paths: Record<List, string[]>, textOf: (list: List, path: string) => string): Work {
  const replace = (list: List, files: SourceFile[]): SourceFile[] => {
    const replaced = new Set(paths[list]);
    return files.map((file) => (replaced.has(file.path) ? { ...file, text: textOf(list, file.path) } : file));
  };
  return { ...work, files: replace("files", work.files), pinned: work.pinned && replace("pinned", work.pinned) };
}

function pathOf({ path }: SourceFile): string {
  return path;
}

function textsOf(files: SourceFile[] = []): Map<string, string> {
  return new Map(files.map(({ path, text }) => [path, text]));
}
