import * as v from "valibot";
import type { Database, Version } from "./database.ts";
import { readDraft } from "./drafts.ts";
import { Notes } from "./notes.ts";
import type { Unpack } from "./packing.ts";
import { WorkSchema } from "./work.ts";

const VersionOneSchema = v.object({
  version: v.literal(1),
  title: v.string(),
  savedAt: v.number(),
  work: v.union([WorkSchema, v.string()]),
});

/** Work in localStorage: all that version 1 saved, and the drafts of pages that left in a hurry. */
export class Leftovers {
  readonly drafts: Notes;
  /** What the database would not take. It stays in localStorage, and opens from here. */
  readonly stranded = new Map<string, Version>();
  readonly #versionOne: Notes;
  readonly #database: Database;
  readonly #unpack: Unpack;
  readonly #tried = new Set<string>();

  constructor(storage: () => Storage, database: Database, unpack: Unpack) {
    this.drafts = new Notes(storage, "draft:");
    this.#versionOne = new Notes(storage, "work:");
    this.#database = database;
    this.#unpack = unpack;
  }

  has(id: string): boolean {
    return (this.#versionOne.get(id) ?? this.drafts.get(id)) !== undefined;
  }

  remove(id: string): void {
    this.stranded.delete(id);
    this.#versionOne.remove(id);
    this.drafts.remove(id);
  }

  /** Moves them into the database. Each is removed only once it is there, and one that cannot be read is left. */
  async collect(): Promise<void> {
    await this.#each(this.#versionOne, (id, text) => this.#migrate(id, text));
    await this.#each(this.drafts, async (id, text) =>
      this.#copy(await readDraft(id, text, this.#database, this.#unpack)),
    );
  }

  async #each(notes: Notes, copy: (id: string, text: string) => Promise<void>): Promise<void> {
    for (const id of notes.keys()) {
      const text = notes.get(id);
      if (text === undefined || this.#tried.has(id + text)) continue;
      try {
        await copy(id, text);
        if (notes.get(id) === text) notes.remove(id);
      } catch {
        this.#tried.add(id + text);
      }
    }
  }

  async #migrate(id: string, text: string): Promise<void> {
    const { savedAt, work: stored } = v.parse(VersionOneSchema, JSON.parse(text));
    const work = typeof stored === "string" ? await this.#unpack(stored) : stored;
    const taken = (await this.#database.entries().catch(() => [])).find((entry) => entry.id === id);
    if (taken?.migrated === savedAt) return;
    // A tab of version 1 that is still open has saved again. Both lines of edits are kept.
    await this.#copy({ id: taken ? `${id}-${savedAt}` : id, savedAt, work }, savedAt);
  }

  async #copy(version: Version, migrated?: number): Promise<void> {
    try {
      await this.#database.write(version, migrated);
    } catch (error) {
      this.stranded.set(version.id, version);
      throw error;
    }
  }
}
