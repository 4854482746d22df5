import type { Database, StoredLibrary } from "./database.ts";

/** The libraries that saved work names. They are stored once, however many entries name them. */
export class LibraryShelf {
  readonly #database: Database;
  readonly #known = new Map<string, StoredLibrary>();
  /** Added in this tab, and so newer than what is stored under the same name. */
  readonly #fresh = new Set<string>();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Those that have been added or loaded. */
  get(names: string[] = []): StoredLibrary[] {
    return names.flatMap((name) => this.#known.get(name) ?? []);
  }

  async load(names: string[] = []): Promise<void> {
    for (const name of names) {
      const library = this.#known.get(name) ?? (await this.#database.readLibrary(name).catch(() => undefined));
      if (library) this.#known.set(name, library);
    }
  }

  /**
   * Returns the library under the name that it is kept by. It replaces a library of the open work, whose names are
   * `inUse`, but not another work's: loose files are all called "2 files" or the like.
   */
  async add({ name: wanted, files }: StoredLibrary, inUse: string[]): Promise<StoredLibrary> {
    for (let copy = 1; ; copy++) {
      const library = { name: copy === 1 ? wanted : `${wanted} (${copy})`, files };
      const other = inUse.includes(library.name)
        ? undefined
        : await this.#database.readLibrary(library.name).catch(() => undefined);
      if (other && !haveSameFiles(library, other)) continue;
      this.#known.set(library.name, library);
      this.#fresh.add(library.name);
      return library;
    }
  }

  /** Stores those that saved work names, and drops the rest. */
  async store(): Promise<void> {
    const missing = await this.#database.pruneLibraries();
    for (const library of this.get([...new Set([...missing, ...this.#fresh])])) {
      this.#fresh.delete(library.name);
      await this.#database.writeLibrary(library);
    }
  }
}

function haveSameFiles(one: StoredLibrary, other: StoredLibrary): boolean {
  return (
    one.files.length === other.files.length &&
    one.files.every(({ path, bytes }, index) => {
      const file = other.files[index];
      return file?.path === path && indexedDB.cmp(file.bytes, bytes) === 0;
    })
  );
}
