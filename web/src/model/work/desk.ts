import type { Case, SourceFile } from "../../generated/wire.ts";
import { Observable } from "../../base/observable.ts";
import { messageOf } from "../../base/text.ts";
import type { Examples } from "./examples.ts";
import { caseFragment, isComparatorFragment, namesCase, readFragment, shareFragment } from "./link.ts";
import type { Notices } from "./notices.ts";
import { isSavedPacked, type Shelf } from "./shelf.ts";
import { portable, sizeOf, workOfCase, type Settings, type Work } from "./work.ts";

const SAVE_DELAY_MILLISECONDS = 400;
/** Larger work is not mirrored in the address bar as it is typed. */
const ADDRESS_LIMIT = 50_000;

type Pack = (work: Work) => Promise<string>;

/** The work that is open in the playground, kept in step with the address bar and the shelf. */
export class Desk extends Observable {
  work: Work;
  /** Counts the times that other work was opened, as opposed to edited. */
  openings = 0;
  readonly shelf: Shelf;
  readonly examples: Examples;
  readonly #notices: Notices;
  readonly #pack: Pack;
  /** An untouched example or link is not the user's own, and is not shelved. */
  #isOwn = false;
  #id: string | undefined;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;
  #warnedOfStorage = false;

  /** `pack` works off the main thread: a big project would hold the page up for a second. */
  constructor(examples: Examples, shelf: Shelf, notices: Notices, pack: Pack) {
    super();
    this.#pack = pack;
    this.examples = examples;
    this.shelf = shelf;
    this.#notices = notices;
    this.work = this.#example(undefined, {});
    if (shelf.isBlocked) this.#warnOfStorage();
    if (!this.#followAddress()) this.#openSaved(shelf.lastId);

    addEventListener("hashchange", () => {
      this.#shelve();
      if (namesCase(location.hash)) this.withExamples(() => this.#followAddress());
      else this.#followAddress();
    });
    addEventListener("pagehide", () => this.#flush());
    document.addEventListener("visibilitychange", () => this.#flush());
    addEventListener("beforeunload", (event) => {
      this.#flush();
      if (shelf.hasUnstored) event.preventDefault();
    });
  }

  /** The shelf's id of the open work, if it is there. */
  get id(): string | undefined {
    return this.#id;
  }

  edit(work: Work): void {
    const title = this.#isOwn || work.title !== work.case ? work.title : `${work.title}, edited`;
    this.#isOwn = true;
    // A step or an edge that a link pointed at is of the code as it was.
    this.#update({ ...work, title, view: undefined });
  }

  configure(settings: Settings): void {
    this.#update({ ...this.work, settings: { ...this.work.settings, ...settings } });
  }

  pin(pinned: SourceFile[] | undefined): void {
    this.#update({ ...this.work, pinned });
  }

  openCase({ name }: Case): void {
    const settings = portable(this.work.settings);
    // An example's truth ends at a library's name.
    delete settings.libraries;
    this.#open(this.#example(name, settings), false);
    this.#record();
  }

  openOwn(work: Work): void {
    this.#open({ ...work, settings: portable(work.settings) }, true);
    if (!isSavedPacked(work)) return this.#record();
    // Until it is saved, a reload must not return to what the address held.
    history.replaceState(null, "", location.pathname + location.search);
    this.#recordAfter(0);
  }

  openSaved(id: string): void {
    this.#shelve();
    if (this.#openSaved(id)) this.#record();
  }

  /** Comes from the comparator, which stays one step back in the history, to other work or to what was open. */
  enter(work?: Work): void {
    history.pushState(null, "", "#");
    if (work) this.#open(work, sizeOf(work) > ADDRESS_LIMIT);
    this.#record();
    this.changed();
  }

  /** Returns to the example that the work began as, or else the opening one, with default settings. */
  reset(): void {
    const name = this.work.case;
    const open = (): void => {
      this.#open(this.#example(name, {}), false);
      this.#record();
    };
    if (name === undefined || name === this.examples.opening?.name) open();
    else this.withExamples(open);
  }

  /** Runs `action` once all of the examples are here, or says why they are not. */
  withExamples(action: () => void): void {
    if (this.examples.isWhole) return action();
    this.examples.load().then(action, (error: unknown) => {
      this.#notices.warn(`The examples could not be loaded: ${messageOf(error)}.`);
    });
  }

  forget(id: string): void {
    this.shelf.remove(id);
    this.changed();
  }

  #example(name: string | undefined, settings: Settings): Work {
    const { cases, counted } = this.examples.suite;
    const found = cases.find((other) => other.name === name) ?? this.examples.opening;
    if (!found) throw new Error("The bundled suite is empty.");
    return workOfCase(found, counted, settings);
  }

  /** A history entry that was edited names its saved work, which is newer than any fragment. */
  #followAddress(): boolean {
    if (this.#openSaved((history.state as { work?: string } | null)?.work)) return true;
    try {
      const linked = readFragment(location.hash, this.examples.suite);
      if (linked) this.#open(linked, false);
      return linked !== undefined;
    } catch (error) {
      this.#notices.warn(`The link could not be opened: ${messageOf(error)}`);
      return false;
    }
  }

  #openSaved(id: string | undefined): boolean {
    try {
      const work = id === undefined ? undefined : this.shelf.load(id);
      if (work) this.#open(work, true, id);
      return work !== undefined;
    } catch {
      this.#notices.warn("Your saved work is damaged or comes from a newer Callscope. It has been left as it is.");
      return false;
    }
  }

  #open(work: Work, isOwn: boolean, id?: string): void {
    this.#shelve();
    const left = this.#id;
    if (left !== undefined && left !== id) {
      const action = { label: "Go back", run: () => this.openSaved(left) };
      this.#notices.show({ text: "What you had open is kept under “Your work”, with the examples.", action });
    }
    [this.work, this.#isOwn, this.#id] = [work, isOwn, id];
    this.openings++;
    this.changed();
  }

  #update(work: Work): void {
    this.work = work;
    this.#recordAfter(SAVE_DELAY_MILLISECONDS);
    // A reload saves what is pending, but is too late to tell the history entry where to find it.
    if (this.#id === undefined) this.#record();
    this.changed();
  }

  /** The save counts as pending while the work is packed, so whatever cannot wait for that still saves it. */
  #recordAfter(delay: number): void {
    const record = async (): Promise<void> => {
      const { work } = this;
      const packed = this.#isOwn && isSavedPacked(work) ? await this.#pack(work).catch(() => undefined) : undefined;
      if (this.#saveTimer === timer) this.#record(packed);
    };
    clearTimeout(this.#saveTimer);
    const timer = (this.#saveTimer = setTimeout(() => void record(), delay));
  }

  #flush(): void {
    if (this.#saveTimer !== undefined) this.#record();
  }

  /** Saves the user's own work, if the shelf does not have this version yet. */
  #shelve(packed?: string): void {
    const isNew = this.#saveTimer !== undefined || this.#id === undefined;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    if (!this.#isOwn || !isNew) return;
    const { id, stored } = this.shelf.save(this.work, this.#id, packed);
    this.shelf.lastId = this.#id = id;
    if (!stored) this.#warnOfStorage();
  }

  #record(packed?: string): void {
    this.#shelve(packed);
    this.shelf.lastId = this.#id;
    // A run may end while the comparator has the address.
    if (isComparatorFragment(location.hash)) return;
    history.replaceState({ work: this.#id }, "", location.pathname + location.search + this.#fragment());
  }

  #fragment(): string {
    const { case: name, settings, files, pinned } = this.work;
    const isExample = !pinned && this.examples.suite.cases.some((other) => other.files === files);
    if (name !== undefined && isExample && !this.#isOwn && Object.keys(settings).length === 0)
      return caseFragment(name);
    return this.#isOwn && sizeOf(this.work) > ADDRESS_LIMIT ? "" : shareFragment(this.work);
  }

  #warnOfStorage(): void {
    if (this.#warnedOfStorage) return;
    this.#warnedOfStorage = true;
    this.#notices.warn(
      "This browser’s storage is blocked or full, so edits are not saved. Use Share or Export to keep them.",
    );
  }
}
