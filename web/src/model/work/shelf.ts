import { Observable } from "../../base/observable.ts";
import { Database, type Entry, type Version } from "./database.ts";
import { narrow, writeDraft, type Base } from "./drafts.ts";
import { Leftovers } from "./leftovers.ts";
import { LibraryShelf } from "./library-shelf.ts";
import { Notes } from "./notes.ts";
import type { Unpack } from "./packing.ts";
import type { View, Work } from "./work.ts";

/** The first change is written at once, and those that follow it no more often than this. */
const WRITE_INTERVAL_MILLISECONDS = 400;

export interface Saved {
  id: string;
  title: string;
  savedAt: number;
  status: "saved" | "saving" | "refused";
}

/** A version that the database does not have yet. */
interface Pending extends Version {
  base: Base | undefined;
  isRefused?: boolean;
  isDrafted?: boolean;
}

/** The user's saved work. What the browser refuses to store is kept in memory. */
export class Shelf extends Observable {
  readonly libraries: LibraryShelf;
  /** What storage last refused, until it takes it. */
  refused: "work" | "libraries" | undefined;
  readonly #database = new Database();
  readonly #leftovers: Leftovers;
  readonly #last: Notes;
  readonly #pending = new Map<string, Pending>();
  readonly #views = new Map<string, View>();
  #entries: Entry[] = [];
  #turn: Promise<void> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wroteAt = -Infinity;

  constructor(storage: () => Storage, unpack: Unpack) {
    super();
    this.libraries = new LibraryShelf(this.#database);
    this.#leftovers = new Leftovers(storage, this.#database, unpack);
    this.#last = new Notes(storage, "last");
  }

  /** The entry that a new visit opens. */
  get lastId(): string | undefined {
    return this.#last.get();
  }

  set lastId(id: string | undefined) {
    this.#last.set("", id);
  }

  /** Newest first. */
  list(): Saved[] {
    const row = ({ id, savedAt, work }: Version, status: Saved["status"]): Saved => ({
      id,
      title: work.title,
      savedAt,
      status,
    });
    const rows: Saved[] = [
      ...this.#entries.map(({ id, title, savedAt }) => ({ id, title, savedAt, status: "saved" as const })),
      ...[...this.#leftovers.stranded.values()].map((version) => row(version, "saved")),
      ...[...this.#pending.values()].map((version) => row(version, version.isRefused ? "refused" : "saving")),
    ];
    return [...new Map(rows.map((one) => [one.id, one])).values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Learns what other tabs and earlier visits have saved. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#leftovers.collect());
  }

  /** Throws if the entry exists but cannot be read; it is then left as it is. */
  async load(id: string): Promise<Work | undefined> {
    await this.refresh();
    const held = this.#pending.get(id) ?? this.#leftovers.stranded.get(id);
    const isBlocked = this.refused === "work" && this.#entries.length === 0;
    const work = (held ?? (isBlocked ? undefined : await this.#database.read(id)))?.work;
    if (!work && this.#leftovers.has(id)) throw new Error("The entry cannot be read.");
    return work && { ...work, view: this.#views.get(id) ?? work.view };
  }

  /** `from` is the entry that this is an edit of, as it was last saved or loaded. */
  save(id: string, work: Work, from?: { id: string; work: Work }): void {
    const stored = from && !this.#leftovers.stranded.has(from.id) ? { ...from.work, id: from.id } : undefined;
    const before = from && this.#pending.get(from.id);
    const base = before ? before.base : stored;
    // Of two versions the later wins, even if the clock has been put back.
    const savedAt = Math.max(Date.now(), (this.list().find((saved) => saved.id === id)?.savedAt ?? 0) + 1);
    this.#pending.set(id, { id, savedAt, work, base: base && narrow(base, work) });
    this.#views.delete(id);
    this.#schedule();
    this.changed();
  }

  /** Keeps how the work is looked at, without writing the work again. */
  look(id: string, view: View): void {
    this.#views.set(id, view);
    this.#schedule();
  }

  async rename(id: string, title: string): Promise<void> {
    const held = this.#pending.get(id) ?? this.#leftovers.stranded.get(id);
    if (held) this.save(id, { ...held.work, title }, held);
    else await this.#inTurn(() => this.#database.amend(id, { title }));
  }

  async remove(id: string): Promise<void> {
    this.#pending.delete(id);
    this.#leftovers.remove(id);
    await this.#inTurn(() => this.#database.remove(id));
    // There may now be room.
    for (const pending of this.#pending.values()) pending.isRefused = false;
    await this.flush();
  }

  /** Resolves when all is stored or refused. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#wroteAt = performance.now();
    return this.#inTurn(async () => {
      for (const pending of [...this.#pending.values()]) if (!pending.isRefused) await this.#write(pending);
      const isAnyRefused = [...this.#pending.values()].some(({ isRefused }) => isRefused);
      const hasLibraries = await succeeds(this.libraries.store());
      for (const [id, view] of [...this.#views]) {
        const isKept = await succeeds(this.#database.amend(id, { view }));
        if (isKept && this.#views.get(id) === view && !this.#pending.has(id)) this.#views.delete(id);
      }
      this.refused = isAnyRefused ? "work" : hasLibraries ? undefined : "libraries";
    });
  }

  /** For a page that may never run again. Returns whether all of its work would be found by the next. */
  secure(isLeaving: boolean): boolean {
    for (const pending of this.#pending.values()) {
      if (pending.isDrafted) continue;
      const draft = writeDraft(pending, pending.base, isLeaving && !pending.isRefused);
      pending.isDrafted = draft !== undefined && this.#leftovers.drafts.set(pending.id, draft);
    }
    if (this.#timer !== undefined) void this.flush();
    return [...this.#pending.values()].every(({ isDrafted }) => isDrafted);
  }

  #schedule(): void {
    const delay = this.#wroteAt + WRITE_INTERVAL_MILLISECONDS - performance.now();
    this.#timer ??= setTimeout(() => void this.flush(), Math.max(0, delay));
  }

  async #write(written: Pending): Promise<void> {
    const { id, work } = written;
    written.isRefused = !(await succeeds(this.#database.write(written)));
    if (written.isRefused) return;
    // The list must not be without the row, or show the old one, until it is next read.
    this.#entries = await this.#database.entries();
    const latest = this.#pending.get(id);
    if (latest === written) {
      this.#pending.delete(id);
      this.#leftovers.stranded.delete(id);
      this.#leftovers.drafts.remove(id);
    } else if (latest) latest.base = narrow({ ...work, id }, latest.work);
  }

  /** Changes to the database take turns, and each ends with a fresh list. */
  #inTurn(change: () => Promise<void>): Promise<void> {
    const run = async (): Promise<void> => {
      try {
        await change();
        this.#entries = await this.#database.entries();
      } catch {
        this.refused = "work";
      }
      this.changed();
    };
    return (this.#turn = this.#turn.then(run));
  }
}

function succeeds(action: Promise<unknown>): Promise<boolean> {
  return action.then(
    () => true,
    () => false,
  );
}
