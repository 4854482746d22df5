// Version 2 of saved work, in IndexedDB. docs/saving.md describes it.

import { openDB, type IDBPDatabase } from "idb";
import * as v from "valibot";
import type { SourceFile } from "../../generated/wire.ts";
import { haveSameCode } from "./naming.ts";
import { ViewSchema, WorkSchema, type View, type Work } from "./work.ts";

/** All that is listed or changes with a look is here, apart from the work, which may be large. */
const EntrySchema = v.object({
  version: v.literal(2),
  id: v.string(),
  title: v.string(),
  savedAt: v.number(),
  libraries: v.array(v.string()),
  view: v.optional(ViewSchema),
  /** The `savedAt` of the version 1 entry that this began as. */
  migrated: v.optional(v.number()),
});

const LibrarySchema = v.object({
  name: v.string(),
  files: v.array(v.object({ path: v.string(), bytes: v.instance(Uint8Array) })),
});

export type Entry = v.InferOutput<typeof EntrySchema>;
export type StoredLibrary = { name: string; files: { path: string; bytes: Uint8Array }[] };

/** One version of a piece of work. Its `view` is how it was last looked at. */
export interface Version {
  id: string;
  savedAt: number;
  work: Work;
}

type Stores = Record<"entries" | "works" | "libraries", { key: string; value: unknown }> & {
  files: { key: [id: string, list: List, batch: number]; value: SourceFile[] };
};

const LISTS = ["files", "pinned"] as const;
export type List = (typeof LISTS)[number];

/** In characters. Storing a value holds the page up, so a project's files are stored a batch at a time. */
const BATCH_SIZE = 250_000;

/** Each method rejects if storage is blocked or full. What cannot be read is never changed. */
export class Database {
  #connection: Promise<IDBPDatabase<Stores>> | undefined;
  /** What was last read or written. The next version need not write the batches that it shares with this. */
  #known: Version | undefined;

  async entries(): Promise<Entry[]> {
    return (await (await this.#open()).getAll("entries")).filter((entry) => v.is(EntrySchema, entry));
  }

  /** Throws a `ValiError` if the entry is damaged or of a later version. */
  async read(id: string): Promise<Version | undefined> {
    const transaction = (await this.#open()).transaction(["entries", "works", "files"]);
    const [entry, rest, files = [], pinned = []] = await Promise.all([
      transaction.objectStore("entries").get(id),
      transaction.objectStore("works").get(id),
      ...LISTS.map((list) => transaction.objectStore("files").getAll(batchesFrom(0, id, list))),
    ]);
    if (entry === undefined) return undefined;
    const { title, savedAt, view } = v.parse(EntrySchema, entry);
    const work = { ...(rest as object), files: files.flat(), pinned: pinned.length > 0 ? pinned.flat() : undefined };
    return (this.#known = { id, savedAt, work: { ...v.parse(WorkSchema, work), title, view } });
  }

  /** Resolves once this version, or a later one, is on the disk. */
  async write({ id, savedAt, work }: Version, migrated?: number): Promise<void> {
    const database = await this.#open();
    const transaction = database.transaction(["entries", "works", "files"], "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    const entries = transaction.objectStore("entries");
    const put = async (): Promise<void> => {
      const old = v.parse(v.optional(EntrySchema), await entries.get(id));
      if (old && old.savedAt >= savedAt) return;
      const known = this.#known?.id === id && this.#known.savedAt === old?.savedAt ? this.#known.work : undefined;
      for (const list of LISTS) {
        const [batches, stored] = [batchesOf(work[list]), batchesOf(known?.[list])];
        for (const [index, batch] of batches.entries())
          if (!haveSameCode(batch, stored[index] ?? [])) await files.put(batch, [id, list, index]);
        await files.delete(batchesFrom(batches.length, id, list));
      }
      const { title, settings, view } = work;
      const libraries = settings.libraries ?? [];
      const entry: Entry = { version: 2, id, title, savedAt, libraries, view, migrated: old?.migrated ?? migrated };
      await transaction.objectStore("works").put({ ...work, files: undefined, pinned: undefined, view: undefined }, id);
      await entries.put(entry, id);
    };
    // A request that fails aborts the transaction by itself, but one that throws would leave it half written.
    const abort = (error: unknown): never => {
      transaction.abort();
      throw error;
    };
    await Promise.all([transaction.done, put().catch(abort)]);
    this.#known = { id, savedAt, work };
  }

  async amend(id: string, change: { title: string } | { view: View }): Promise<void> {
    const { store, done } = (await this.#open()).transaction("entries", "readwrite");
    const put = async (old: unknown): Promise<unknown> =>
      v.is(EntrySchema, old) && store.put({ ...old, ...change }, id);
    await Promise.all([done, store.get(id).then(put)]);
  }

  async remove(id: string): Promise<void> {
    const transaction = (await this.#open()).transaction(["entries", "works", "files"], "readwrite");
    await Promise.all([
      transaction.done,
      transaction.objectStore("entries").delete(id),
      transaction.objectStore("works").delete(id),
      ...LISTS.map((list) => transaction.objectStore("files").delete(batchesFrom(0, id, list))),
    ]);
  }

  async readLibrary(name: string): Promise<StoredLibrary | undefined> {
    const library = await (await this.#open()).get("libraries", name);
    return v.is(LibrarySchema, library) ? library : undefined;
  }

  async writeLibrary(library: StoredLibrary): Promise<void> {
    await (await this.#open()).put("libraries", library, library.name);
  }

  /** Drops the libraries that no entry names, and resolves to the names that have no library. */
  async pruneLibraries(): Promise<string[]> {
    const transaction = (await this.#open()).transaction(["entries", "libraries"], "readwrite");
    const libraries = transaction.objectStore("libraries");
    const prune = async (): Promise<string[]> => {
      const [all, stored] = await Promise.all([transaction.objectStore("entries").getAll(), libraries.getAllKeys()]);
      const entries = all.filter((entry) => v.is(EntrySchema, entry));
      const named = new Set(entries.flatMap((entry) => entry.libraries));
      // An entry that cannot be read may name any of them.
      if (entries.length === all.length)
        await Promise.all(stored.filter((name) => !named.has(name)).map((name) => libraries.delete(name)));
      return [...named].filter((name) => !stored.includes(name));
    };
    return (await Promise.all([prune(), transaction.done]))[0];
  }

  async #open(): Promise<IDBPDatabase<Stores>> {
    const close = (): void => {
      void this.#connection?.then((database) => database.close());
      this.#connection = undefined;
    };
    return (this.#connection ??= openDB<Stores>("callscope", 2, {
      upgrade(database) {
        for (const name of ["entries", "works", "files", "libraries"] as const) database.createObjectStore(name);
      },
      // A later Callscope, in another tab, must not have to wait for this one.
      blocking: close,
      terminated: close,
    }));
  }
}

function batchesOf(files: SourceFile[] = []): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let size = Infinity;
  for (const file of files) {
    if (size >= BATCH_SIZE) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(file);
    size += file.text.length;
  }
  return batches;
}

function batchesFrom(first: number, id: string, list: List): IDBKeyRange {
  return IDBKeyRange.bound([id, list, first], [id, list, Infinity]);
}
