import * as v from "valibot";

/** One family of keys in `localStorage` or `sessionStorage`. Storage that is blocked or full never throws here. */
export class Notes {
  readonly #storage: () => Storage;
  readonly #prefix: string;

  /** `storage` is a function because even reading `localStorage` throws where it is blocked. */
  constructor(storage: () => Storage, family: string) {
    this.#storage = storage;
    this.#prefix = `callscope:${family}`;
  }

  keys(): string[] {
    const all = this.#attempt((storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index)));
    return (all ?? []).flatMap((key) => (key?.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : []));
  }

  get(key = ""): string | undefined {
    return this.#attempt((storage) => storage.getItem(this.#prefix + key)) ?? undefined;
  }

  /** The JSON under `key`, if it fits `schema`. */
  read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), this.get(key));
    return result.success ? result.output : undefined;
  }

  /** Returns whether it was stored. No text removes the key. */
  set(key: string, text: string | undefined): boolean {
    const write = (storage: Storage): boolean => {
      if (text === undefined) storage.removeItem(this.#prefix + key);
      else storage.setItem(this.#prefix + key, text);
      return true;
    };
    return this.#attempt(write) ?? false;
  }

  remove(key: string): void {
    this.set(key, undefined);
  }

  #attempt<T>(action: (storage: Storage) => T): T | undefined {
    try {
      return action(this.#storage());
    } catch {
      return undefined;
    }
  }
}

export function newId(): string {
  return Math.random().toString(36).slice(2, 12);
}
