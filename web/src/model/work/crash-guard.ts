// Work that brings the whole tab down would do so again at each visit, since the page reopens it.

import { Notes } from "./notes.ts";
import type { Tabs } from "./tabs.ts";
import { fingerprint, sizeOf, type Work } from "./work.ts";

/** Marks the work in storage while the page is busy with it. Only a tab that crashes or freezes leaves a mark behind. */
export class CrashGuard {
  /** Each is a count of crashes, should this one happen too, then a space and the tab. */
  readonly #marks: Notes;
  readonly #tabs: Tabs;
  readonly #crashes = new Map<string, number>();
  #key: string | undefined;

  constructor(storage: () => Storage, tabs: Tabs) {
    this.#marks = new Notes(storage, "crashes:");
    this.#tabs = tabs;
  }

  /** How many times in a row a tab has ended or frozen while it was busy with this work. */
  async crashesOf(work: Work): Promise<number> {
    const key = keyOf(work);
    const mark = this.#marks.get(key);
    const [count, tab] = mark?.split(" ") ?? [];
    const isAtWork = tab !== undefined && (await this.#tabs.isResponsive(tab));
    // A tab that was closed meanwhile gives no answer, but has taken its mark away.
    const crashes = isAtWork || this.#marks.get(key) !== mark ? 0 : Number(count) || 0;
    this.#crashes.set(key, crashes);
    return crashes;
  }

  enter(work: Work): void {
    const key = keyOf(work);
    if (key === this.#key) return;
    this.leave();
    this.#marks.set(key, `${(this.#crashes.get(key) ?? 0) + 1} ${this.#tabs.id}`);
    this.#key = key;
  }

  leave(): void {
    const key = this.#key;
    if (key === undefined) return;
    if (this.#marks.get(key)?.endsWith(this.#tabs.id)) this.#marks.remove(key);
    this.#crashes.delete(key);
    this.#key = undefined;
  }
}

/** Cheap enough for each keystroke in a big project. Other work with the same key loses only a click. */
function keyOf(work: Work): string {
  return fingerprint(`${work.title} ${sizeOf(work)}`);
}
