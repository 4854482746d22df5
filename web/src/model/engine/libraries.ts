import type { Engine } from "./engine.ts";
import type { Entry } from "../files/read.ts";
import { Observable } from "../../base/observable.ts";
import { sortReleases } from "./releases.ts";

/** The core starts the path of each library file with this. */
const PREFIX = "<lib>/";

/** Source, stubs, compiled modules, templates and the list of plug-ins. */
const ANALYSED = /\.(py[wi]?|so|html|jinja2?)$|\/templates\/|\/entry_points\.txt$/i;

export function isLibraryPath(path: string | undefined): boolean {
  return path?.startsWith(PREFIX) ?? false;
}

export function withoutPrefix(path: string): string {
  return isLibraryPath(path) ? path.slice(PREFIX.length) : path;
}

/** A wheel's files, as bytes: only the few that are reached get decoded. Its data is there for runs. */
export interface Library {
  name: string;
  files: Entry[];
}

export function pythonFiles(files: Entry[]): Entry[] {
  return files.filter(({ path }) => /\.pyw?$/i.test(path));
}

/** The wheels that a session has been given. Work holds only their names. */
export class Libraries extends Observable {
  /** What went wrong when libraries were last added. */
  remarks = "";
  readonly #engine: Engine;
  readonly #byName = new Map<string, Library>();
  readonly #texts = new WeakMap<Entry, string>();
  #inUse: { libraries: Library[]; files: Entry[] } = { libraries: [], files: [] };

  constructor(engine: Engine) {
    super();
    this.#engine = engine;
  }

  get(name: string): Library | undefined {
    return this.#byName.get(name);
  }

  add(libraries: Library[], remarks: string): void {
    this.remarks = remarks;
    for (const library of libraries) this.#byName.set(library.name, library);
    this.changed();
  }

  /** The same libraries give the same array, so that the worker is sent them once. The last to have a path wins. */
  use(names: string[] = []): Entry[] {
    const libraries = sortReleases(names).installed.flatMap((name) => this.get(name) ?? []);
    const known = this.#inUse.libraries;
    if (libraries.length !== known.length || libraries.some((library, index) => library !== known[index])) {
      const byPath = new Map(libraries.flatMap(({ files }) => files.map((file) => [file.path, file] as const)));
      this.#inUse = { libraries, files: [...byPath.values()].filter(({ path }) => ANALYSED.test(path)) };
    }
    return this.#inUse.files;
  }

  /** The text of a file in use, once it has been read. */
  textOf(path: string): string | undefined {
    const file = this.#file(path);
    return file && this.#texts.get(file);
  }

  /** Resolves to whether there is such a file. */
  async read(path: string): Promise<boolean> {
    const file = this.#file(path);
    if (file && !this.#texts.has(file)) this.#texts.set(file, await this.#engine.call("decode", [file.bytes]));
    return file !== undefined;
  }

  #file(path: string): Entry | undefined {
    return this.#inUse.files.find((file) => PREFIX + file.path === path);
  }
}
