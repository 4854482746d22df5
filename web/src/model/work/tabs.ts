import { newId, Notes } from "./notes.ts";

/** A tab that is merely busy answers within this time. */
const ROLL_CALL_MILLISECONDS = 3000;

/** What this tab knows of the site's other tabs. */
export class Tabs {
  readonly id = newId();
  readonly #channel = new BroadcastChannel("callscope:tabs");
  /** Plain http has none. */
  readonly #locks: LockManager | undefined;

  constructor(locks: LockManager | undefined) {
    this.#locks = locks;
    // The browser frees the lock when the tab ends, however it ends. It refuses one where storage is blocked.
    locks?.request(lockOf(this.id), () => new Promise(() => undefined)).catch(() => undefined);
    this.#channel.addEventListener("message", ({ data }) => {
      if (data === `${this.id}?`) this.#channel.postMessage(this.id);
    });
  }

  /** False where that cannot be known. */
  async hasEnded(tab: string): Promise<boolean> {
    const state = await this.#locks?.query().catch(() => undefined);
    return state?.held?.every(({ name }) => name !== lockOf(tab)) ?? false;
  }

  /** A tab that has frozen still holds its lock, so it is asked. */
  async isResponsive(tab: string): Promise<boolean> {
    if (await this.hasEnded(tab)) return false;
    return new Promise((resolve) => {
      const signal = AbortSignal.timeout(ROLL_CALL_MILLISECONDS);
      signal.addEventListener("abort", () => resolve(false));
      this.#channel.addEventListener("message", ({ data }) => data === tab && resolve(true), { signal });
      this.#channel.postMessage(`${tab}?`);
    });
  }
}

function lockOf(tab: string): string {
  return `callscope:tab:${tab}`;
}

/** Only the tab that has claimed an entry writes to it. In doubt a claim fails, which costs only a copy. */
export class Claims {
  readonly #tabs: Tabs;
  readonly #holders: Notes;
  readonly #mine = new Set<string>();

  constructor(storage: () => Storage, tabs: Tabs) {
    this.#tabs = tabs;
    this.#holders = new Notes(storage, "holder:");
  }

  async claim(id: string): Promise<void> {
    const holder = this.#holders.get(id);
    const isFree = holder === undefined || holder === this.#tabs.id || (await this.#tabs.hasEnded(holder));
    if (isFree && this.#holders.set(id, this.#tabs.id)) this.#mine.add(id);
  }

  claimNew(): string {
    const id = newId();
    this.#holders.set(id, this.#tabs.id);
    this.#mine.add(id);
    return id;
  }

  /** Of two tabs that claim at once, the later wins. */
  has(id: string): boolean {
    return this.#mine.has(id) && (this.#holders.get(id) ?? this.#tabs.id) === this.#tabs.id;
  }

  release(kept?: string): void {
    for (const id of this.#mine) {
      if (id === kept) continue;
      if (this.has(id)) this.#holders.remove(id);
      this.#mine.delete(id);
    }
  }
}
