import * as v from "valibot";
import { isComparatorFragment } from "./link.ts";
import { newId, Notes } from "./notes.ts";
import { fingerprint, ViewSchema, type View } from "./work.ts";

/** What an entry of the tab's history holds. Version 1 had only `work`. */
const StopSchema = v.object({
  /** The same for all stops from when some work was opened until other work is, across reloads too. */
  opening: v.optional(v.string()),
  stop: v.optional(v.string()),
  /** The id of the saved work. */
  work: v.optional(v.string()),
  view: v.optional(ViewSchema),
});

/** `replaced` has the fingerprints of the last few addresses that were written over. */
const LatestSchema = v.object({ stop: StopSchema, fragment: v.string(), replaced: v.array(v.string()) });
const REPLACED_KEPT = 8;

export type Stop = v.InferOutput<typeof StopSchema>;

/**
 * The tab's history. Only the current entry can be written, not often, and not once a reload has begun. So what
 * changes is also noted in sessionStorage: each opening's saved work, each stop's view, and the latest entry.
 */
export class Trail {
  opening = newId();
  #stop = newId();
  #replaced: string[] = [];
  readonly #works = new Notes(() => sessionStorage, "opening:");
  readonly #views = new Notes(() => sessionStorage, "stop:");
  readonly #latest = new Notes(() => sessionStorage, "latest");

  /** The entry that the page was loaded at. A reload that overtakes a write gets the old address, and no state. */
  start(): Stop {
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const latest = navigation?.type === "reload" ? this.#latest.read("", LatestSchema) : undefined;
    if (!latest?.replaced.includes(fingerprint(location.hash))) return this.read();
    replaceEntry(latest.stop, latest.fragment);
    return this.read(latest.stop);
  }

  /** The entry that the browser has come to. */
  read(state: unknown = history.state): Stop {
    this.#latest.remove("");
    const result = v.safeParse(StopSchema, state);
    const { opening, stop, work, view } = result.success ? result.output : ({} as Stop);
    return {
      opening,
      stop,
      work: (opening && this.#works.get(opening)) ?? work,
      view: (stop === undefined ? undefined : this.#views.read(stop, ViewSchema)) ?? view,
    };
  }

  /** Goes on from an entry, or without one starts on other work. */
  resume({ opening = newId(), stop = newId() }: Stop = {}): void {
    [this.opening, this.#stop] = [opening, stop];
  }

  push(address = location.href): void {
    this.#stop = newId();
    history.pushState(null, "", address);
  }

  note(view: View | undefined): void {
    this.#views.set(this.#stop, view && JSON.stringify(view));
  }

  write(work: string | undefined, view: View | undefined, fragment = location.hash): void {
    this.#works.set(this.opening, work);
    this.note(view);
    const stop: Stop = { opening: this.opening, stop: this.#stop, work, view };
    const replaced = (this.#replaced = [...this.#replaced, fingerprint(location.hash)].slice(-REPLACED_KEPT));
    if (!this.#latest.set("", JSON.stringify({ stop, fragment, replaced }))) this.#latest.remove("");
    replaceEntry(stop, fragment);
  }
}

function replaceEntry(stop: Stop, fragment: string): void {
  // A run may end while the comparator has the address.
  if (isComparatorFragment(location.hash) || isComparatorFragment(fragment)) return;
  history.replaceState(stop, "", location.pathname + location.search + fragment);
}
