// Version 2 of saved work, in IndexedDB. docs/saving.md describes it.

import { openDB, type IDBPDatabase } from "idb";
import * as v from "valibot";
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

type Stores = Record<"entries" | "works" | "libraries", { key: string; value: unknown }>;

/** Each method rejects if storage is blocked or full. What cannot be read is never changed. */
export class Database {
  #connection: Promise<IDBPDatabase<Stores>> | undefined;

  async entries(): Promise<Entry[]> {
    return (await (await this.#open()).getAll("entries")).filter((entry) => v.is(EntrySchema, entry));
  }

  /** Throws a `ValiError` if the entry is damaged or of a later version. */
  async read(id: string): Promise<Version | undefined> {
    const transaction = (await this.#open()).transaction(["entries", "works"]);
    const [entry, work] = await Promise.all([
      transaction.objectStore("entries").get(id),
      transaction.objectStore("works").get(id),
    ]);
    if (entry === undefined) return undefined;
    const { title, savedAt, view } = v.parse(EntrySchema, entry);
    return { id, savedAt, work: { ...v.parse(WorkSchema, work), title, view } };
  }

  /** Resolves once this version, or a later one, is on the disk. */
  async write({ id, savedAt, work: { view, ...work } }: Version, migrated?: number): Promise<void> {
    const transaction = (await this.#open()).transaction(["entries", "works"], "readwrite", { durability: "strict" });
    const entries = transaction.objectStore("entries");
    const put = async (): Promise<void> => {
      const old = v.parse(v.optional(EntrySchema), await entries.get(id));
      if (old && old.savedAt >= savedAt) return;
      const { title, settings } = work;
      const libraries = settings.libraries ?? [];
      const entry: Entry = { version: 2, id, title, savedAt, libraries, view, migrated: old?.migrated ?? migrated };
      await Promise.all([transaction.objectStore("works").put(work, id), entries.put(entry, id)]);
    };
    await Promise.all([transaction.done, put()]);
  }

  async amend(id: string, change: { title: string } | { view: View }): Promise<void> {
    const { store, done } = (await this.#open()).transaction("entries", "readwrite");
    const put = async (old: unknown): Promise<unknown> =>
      v.is(EntrySchema, old) && store.put({ ...old, ...change }, id);
    await Promise.all([done, store.get(id).then(put)]);
  }

  async remove(id: string): Promise<void> {
    const transaction = (await this.#open()).transaction(["entries", "works"], "readwrite");
    await Promise.all([
      transaction.done,
      transaction.objectStore("entries").delete(id),
      transaction.objectStore("works").delete(id),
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
        for (const name of ["entries", "works", "libraries"] as const) database.createObjectStore(name);
      },
      // A later Callscope, in another tab, must not have to wait for this one.
      blocking: close,
      terminated: close,
    }));
  }
}
