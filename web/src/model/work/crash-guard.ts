// Work that brings the whole tab down would do so again at each visit, since the page reopens it.

import { fingerprint, sizeOf, type Work } from "./work.ts";

const PREFIX = "callscope:crashes:";

/** Marks the work in storage while the page is busy with it. Only a tab that crashes or freezes leaves a mark behind. */
export class CrashGuard {
  readonly #storage: () => Storage;
  #key: string | undefined;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  /** How many times in a row a tab has ended while it was busy with this work. */
  crashesOf(work: Work): number {
    return Number(this.#attempt((storage) => storage.getItem(keyOf(work)))) || 0;
  }

  enter(work: Work): void {
    const key = keyOf(work);
    if (key === this.#key) return;
    this.leave();
    this.#attempt((storage) => storage.setItem(key, String(this.crashesOf(work) + 1)));
    this.#key = key;
  }

  leave(): void {
    const key = this.#key;
    if (key !== undefined) this.#attempt((storage) => storage.removeItem(key));
    this.#key = undefined;
  }

  #attempt<T>(action: (storage: Storage) => T): T | undefined {
    try {
      return action(this.#storage());
    } catch {
      return undefined;
    }
  }
}

/** Cheap enough for each keystroke in a big project. Other work with the same key loses only a click. */
function keyOf(work: Work): string {
  return PREFIX + fingerprint(`${work.title} ${sizeOf(work)}`);
}
