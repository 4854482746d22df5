import * as v from "valibot";
import { MEGABYTE } from "../../base/limits.ts";
import { pack, unpackWork } from "./packing.ts";
import { sizeOf, WorkSchema, type Work } from "./work.ts";

const WORK_PREFIX = "callscope:work:";
const LAST_KEY = "callscope:last";

const EntrySchema = v.object({
  version: v.literal(1),
  title: v.string(),
  savedAt: v.number(),
  /** Packed when large, as browsers give a site only about 5 MB. */
  work: v.union([WorkSchema, v.string()]),
});

export interface Saved {
  id: string;
  title: string;
  savedAt: number;
}

export function isSavedPacked(work: Work): boolean {
  return sizeOf(work) > MEGABYTE;
}

/**
 * The user's saved work. Each piece has its own key, so opening something else never overwrites it.
 * What the browser refuses to store is kept in memory.
 */
export class Shelf {
  readonly #storage: () => Storage;
  readonly #unstored = new Map<string, string>();
  /** What this tab last saw under each id, which shows whether another tab has written since. */
  readonly #seen = new Map<string, string>();

  /** `storage` is a function because even reading `localStorage` throws where it is blocked. */
  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  get isBlocked(): boolean {
    return this.#attempt((storage) => storage.getItem(LAST_KEY)) === undefined;
  }

  /** Whether closing the page would lose something. */
  get hasUnstored(): boolean {
    return this.#unstored.size > 0;
  }

  get lastId(): string | undefined {
    return this.#attempt((storage) => storage.getItem(LAST_KEY)) ?? undefined;
  }

  set lastId(id: string | undefined) {
    this.#attempt((storage) => (id === undefined ? storage.removeItem(LAST_KEY) : storage.setItem(LAST_KEY, id)));
  }

  /** Newest first. */
  list(): Saved[] {
    const keys =
      this.#attempt((storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index))) ?? [];
    const stored = keys.flatMap((key) => (key?.startsWith(WORK_PREFIX) ? key.slice(WORK_PREFIX.length) : []));
    return [...new Set([...stored, ...this.#unstored.keys()])]
      .flatMap((id) => {
        const entry = v.safeParse(v.pipe(v.string(), v.parseJson(), EntrySchema), this.#read(id));
        return entry.success ? { id, title: entry.output.title, savedAt: entry.output.savedAt } : [];
      })
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Throws if the entry exists but cannot be read; it is then left as it is. */
  load(id: string): Work | undefined {
    const text = this.#read(id);
    if (text === undefined) return undefined;
    const { work } = v.parse(EntrySchema, JSON.parse(text));
    this.#seen.set(id, text);
    // With its pin and its truth, work may be larger than a link may be.
    return typeof work === "string" ? unpackWork(work, Infinity) : work;
  }

  /** Saves under `id`, or under a new one if there is none or another tab has changed that entry. */
  save(work: Work, id?: string, packed?: string): { id: string; stored: boolean } {
    if (id === undefined || this.#read(id) !== this.#seen.get(id)) id = Math.random().toString(36).slice(2, 12);
    const entry = {
      version: 1,
      title: work.title,
      savedAt: Date.now(),
      work: isSavedPacked(work) ? (packed ?? pack(work)) : work,
    };
    const text = JSON.stringify(entry);
    const key = WORK_PREFIX + id;
    const stored = this.#attempt((storage) => (storage.setItem(key, text), true)) ?? false;
    if (stored) this.#unstored.delete(id);
    else this.#unstored.set(id, text);
    this.#seen.set(id, text);
    return { id, stored };
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    this.#attempt((storage) => storage.removeItem(WORK_PREFIX + id));
  }

  #read(id: string): string | undefined {
    return this.#unstored.get(id) ?? this.#attempt((storage) => storage.getItem(WORK_PREFIX + id)) ?? undefined;
  }

  #attempt<T>(action: (storage: Storage) => T): T | undefined {
    try {
      return action(this.#storage());
    } catch {
      return undefined;
    }
  }
}
