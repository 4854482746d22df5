import type { Case, SourceFile } from "../../generated/wire.ts";
import { Observable } from "../../base/observable.ts";
import { messageOf } from "../../base/text.ts";
import { fitsAddress, Mirror, plainFragment } from "./address.ts";
import type { Examples } from "./examples.ts";
import { isComparatorFragment, namesCase, packedFragment, readFragment, shareFragment } from "./link.ts";
import { haveSameCode, isReplacement, titleOfCode } from "./naming.ts";
import type { Notices } from "./notices.ts";
import type { Pack } from "./packing.ts";
import { pinUndoably } from "./pinning.ts";
import type { Shelf } from "./shelf.ts";
import type { Claims } from "./tabs.ts";
import { Trail, type Stop } from "./trail.ts";
import { portable, sizeOf, type Settings, type View, type Work } from "./work.ts";

/** An untouched example or link is not the user's own, and has no id. */
interface Opened {
  work: Work;
  id?: string;
  /** How it was last looked at, if it has been. */
  view?: View;
}

/** The work that is open in the playground, kept in step with the tab's history and the shelf. */
export class Desk extends Observable {
  work: Work;
  /** Counts the times that other work was opened, as opposed to edited. */
  openings = 0;
  /** The view that Back or Forward last returned to, within the open work. A new object is a new request. */
  revisited: View | undefined;
  readonly shelf: Shelf;
  readonly examples: Examples;
  readonly #claims: Claims;
  readonly #notices: Notices;
  readonly #pack: Pack;
  readonly #mirror: Mirror;
  readonly #trail = new Trail();
  #id: string | undefined;
  #view: View = {};
  /** The programs that others were pasted over, for the editor's Undo and Redo to return to. */
  #replaced: Opened[] = [];
  /** The opening that is under way. A later one takes its place. */
  #arrival: object | undefined;

  constructor(examples: Examples, shelf: Shelf, claims: Claims, notices: Notices, pack: Pack) {
    super();
    [this.examples, this.shelf, this.#claims, this.#notices, this.#pack] = [examples, shelf, claims, notices, pack];
    this.#mirror = new Mirror(pack);
    this.work = examples.work(undefined, {});
    shelf.subscribe(() => this.#followTitle());
  }

  /** The shelf's id of the open work, if it is there. */
  get id(): string | undefined {
    return this.#id;
  }

  /** Whether other work is being fetched. */
  get isOpening(): boolean {
    return this.#arrival !== undefined;
  }

  /** Opens what the tab had, what its address names, or else the last work. */
  async start(): Promise<void> {
    await this.shelf.refresh();
    await this.#arrive(this.#trail.start(), this.shelf.lastId);
    addEventListener("popstate", () => this.#travel());
  }

  edit(edited: Work): void {
    const { work, id } = this;
    const earlier = this.#replaced.find((other) => haveSameCode(other.work.files, edited.files));
    const { settings, pinned } = edited;
    if (earlier) return this.#replace({ ...earlier, work: { ...earlier.work, settings, pinned } });
    const title = titleOfCode(edited.files);
    if (isReplacement(work, edited.files)) {
      const truth = this.examples.hasTruthOf(work) ? undefined : edited.truth;
      return this.#replace({ work: { ...edited, title, case: undefined, surroundings: undefined, truth } }, true);
    }
    if (work.title === titleOfCode(work.files)) this.#keep({ ...edited, title });
    else
      this.#keep(id === undefined && work.title === work.case ? { ...edited, title: `${work.title}, edited` } : edited);
  }

  configure(settings: Settings): void {
    const work = { ...this.work, settings: { ...this.work.settings, ...settings } };
    // A library is stored only for saved work.
    if (settings.libraries) this.edit(work);
    else this.#adjust(work);
  }

  pin(files: SourceFile[] | undefined): void {
    pinUndoably(this, files, (pinned) => this.#adjust({ ...this.work, pinned }), this.#notices);
  }

  /** Notes what is on show. Moving to another function, or into or out of a package, is a step in the history. */
  look(view: View): void {
    const before = this.#view;
    if (this.isOpening || JSON.stringify(view) === JSON.stringify(before)) return;
    this.#view = view;
    if (this.#id !== undefined && this.#claims.has(this.#id)) this.shelf.look(this.#id, view);
    if (isComparatorFragment(location.hash)) return;
    if (view.focus !== before.focus || view.within !== before.within) {
      this.#trail.push();
      this.#trail.write(this.#id, view);
    } else this.#trail.note(view);
    this.#mirrorSoon();
  }

  /** The fragment of a link to `work`. A small one comes at once, as some browsers copy only within the click. */
  link(work: Work): string | Promise<string> {
    return fitsAddress(work) ? shareFragment(work) : this.#pack(work).then(packedFragment);
  }

  openCase({ name }: Case): void {
    const settings = portable(this.work.settings);
    // An example's truth ends at a library's name.
    delete settings.libraries;
    this.#open({ work: this.examples.work(name, settings) });
    this.#record();
  }

  openOwn(work: Work): void {
    const opened = { work: { ...work, settings: portable(work.settings) }, id: this.#claims.claimNew() };
    this.shelf.save(opened.id, opened.work);
    this.#open(opened);
    this.#record();
  }

  async openSaved(id: string): Promise<void> {
    const opened = await this.#fetch(() => this.#load(id));
    if (!opened) return;
    this.#open(opened);
    this.#record();
  }

  /** Comes from the comparator, which stays one step back in the history, to other work or to what was open. */
  enter(work?: Work): void {
    this.#trail.push("#");
    if (work && !fitsAddress(work)) {
      this.openOwn(work);
      const { entries, tools } = work.settings;
      return entries || tools ? this.configure({ entries, tools }) : undefined;
    }
    if (work) this.#open({ work });
    this.#record();
    this.changed();
  }

  /** Returns to the example that the work began as, or else the opening one, with default settings. A solver stays. */
  reset(): void {
    const [name, { solver }] = [this.work.case, this.work.settings];
    const open = (): void => {
      this.#open({ work: this.examples.work(name, solver ? { solver } : {}) });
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

  /** For a page that the browser has kept and shows again: its entry is its own again, unless it has changed. */
  async reclaim(): Promise<void> {
    const id = this.#id;
    const savedAt = (): number | undefined => this.shelf.list().find((saved) => saved.id === id)?.savedAt;
    const before = savedAt();
    await this.shelf.refresh();
    if (id !== undefined && savedAt() === before) await this.#claims.claim(id);
    this.#record();
  }

  #travel(): void {
    this.#mirror.cancel();
    if (isComparatorFragment(location.hash)) return;
    const stop = this.#trail.read();
    if (stop.opening !== this.#trail.opening) return void this.#arrive(stop);
    // The entry's address may hold older code. Only its view is taken.
    this.#arrival = undefined;
    this.#trail.resume(stop);
    this.#view = stop.view ?? {};
    this.revisited = whole(this.#view, this.work);
    this.#record();
    this.changed();
  }

  /** A history entry that was edited names its saved work, which is newer than any fragment. */
  async #arrive(stop: Stop, lastId?: string): Promise<void> {
    const opened = await this.#fetch(async () => {
      const found = (await this.#load(stop.work)) ?? (await this.#readLink());
      if (found) return found;
      // An entry of ours with a bare address had the opening example.
      if (stop.opening !== undefined && !location.hash) return { work: this.examples.work(undefined, {}) };
      return (await this.#load(lastId)) ?? "nothing";
    });
    if (opened === undefined) return;
    if (opened === "nothing") this.#trail.resume({ opening: this.#trail.opening });
    else {
      const { work, id } = opened;
      this.#open({ id, work, view: stop.view ?? opened.view }, stop);
      if (id !== undefined) return this.#record();
    }
    // The address stays as it was given, also if it is to be mended.
    this.#trail.write(this.#id, this.#view);
  }

  /** Resolves to nothing if other work was opened meanwhile. */
  async #fetch<T>(find: () => Promise<T>): Promise<T | undefined> {
    const arrival = (this.#arrival = {});
    this.changed();
    const found = await find();
    if (this.#arrival !== arrival) return undefined;
    this.#arrival = undefined;
    this.changed();
    return found;
  }

  async #readLink(): Promise<Opened | undefined> {
    const { hash } = location;
    try {
      if (namesCase(hash)) await this.examples.load();
      const work = readFragment(hash, this.examples.suite);
      await this.shelf.libraries.load(work?.settings.libraries);
      return work && { work: await this.examples.recognise(work) };
    } catch (error) {
      this.#notices.warn(`The link could not be opened: ${messageOf(error)}`);
      return undefined;
    }
  }

  async #load(id: string | undefined): Promise<Opened | undefined> {
    if (id === undefined) return undefined;
    try {
      await this.#claims.claim(id);
      const work = await this.shelf.load(id);
      await this.shelf.libraries.load(work?.settings.libraries);
      return work && { id, work, view: work.view };
    } catch {
      this.#notices.warn("Your saved work is damaged or comes from a newer Callscope. It has been left as it is.");
      return undefined;
    }
  }

  #open({ work, id, view }: Opened, stop?: Stop): void {
    if (id !== this.#id) this.#leave();
    this.#mirror.cancel();
    this.#claims.release(id);
    this.#trail.resume(stop);
    [this.work, this.#id, this.#view] = [
      view ? { ...work, view: whole(view, work) } : work,
      id,
      view ?? work.view ?? {},
    ];
    [this.#replaced, this.#arrival] = [[], undefined];
    this.openings++;
    this.changed();
  }

  /** Another program takes the editor's place without an opening, so that the editor's Undo still works. */
  #replace(next: Opened, isNew = false): void {
    const left = { work: this.work, id: this.#id };
    this.#replaced = this.#replaced.filter(({ work }) => work.files !== next.work.files);
    if (sizeOf(left.work) > 0) this.#replaced.push(left);
    this.#leave(isNew);
    [this.work, this.#id] = [next.work, next.id];
    if (isNew || next.id !== undefined) return this.#keep(next.work, false);
    this.#adjust(next.work);
  }

  #leave(isAnnounced = true): void {
    const id = this.#id;
    if (id === undefined) return;
    if (sizeOf(this.work) === 0 && this.work.title === titleOfCode([]) && this.#claims.has(id))
      return void this.shelf.remove(id);
    const action = { label: "Go back", run: () => void this.openSaved(id) };
    if (isAnnounced)
      this.#notices.show({ text: "What you had open is kept under “Your work”, with the examples.", action });
  }

  /** Saves a change, in a new entry if there is none or another tab has it. */
  #keep(changed: Work, isEditOfSaved = true): void {
    const from = this.#id === undefined ? undefined : { id: this.#id, work: this.work };
    const id = from && this.#claims.has(from.id) ? from.id : this.#claims.claimNew();
    const isCopy = from !== undefined && id !== from.id;
    if (isCopy) this.#notices.show({ text: "Another tab has this work open, so your changes here go into a copy." });
    this.work = { ...changed, title: isCopy ? `${changed.title} (copy)` : changed.title, view: undefined };
    this.#id = id;
    this.shelf.save(id, { ...this.work, view: this.#view }, isEditOfSaved ? from : undefined);
    if (id !== from?.id || !isEditOfSaved) this.#record();
    else {
      this.shelf.lastId = id;
      this.#mirrorSoon();
    }
    this.changed();
  }

  /** A change that does not make an example or a link the user's own, if the address can hold it. */
  #adjust(work: Work): void {
    if (this.#id !== undefined || !fitsAddress(work)) return this.#keep(work);
    this.work = work;
    this.#record();
    this.changed();
  }

  /** The entry may have been renamed, here or in another tab. */
  #followTitle(): void {
    const title = this.shelf.list().find(({ id }) => id === this.#id)?.title;
    if (title === undefined || title === this.work.title) return;
    this.work = { ...this.work, title };
    this.changed();
  }

  /** Tells the history entry where a reload finds the work: on the shelf, or else in the address. */
  #record(): void {
    this.shelf.lastId = this.#id;
    const work = { ...this.work, view: undefined };
    const unsaved = (): string | undefined =>
      this.#plainFragment(work) ?? (fitsAddress(work) || !location.hash ? shareFragment(work) : undefined);
    // An entry is not written while the browser is at another.
    if (!this.isOpening) this.#trail.write(this.#id, this.#view, this.#id === undefined ? unsaved() : "");
    this.#mirrorSoon();
  }

  /** Makes the address a link to all that is on show. */
  #mirrorSoon(): void {
    const work = { ...this.work, view: this.#view };
    const show = (fragment: string): void => {
      if (!this.isOpening) this.#trail.write(this.#id, this.#view, this.#plainFragment(work) ?? fragment);
    };
    if (fitsAddress(work)) return this.#mirror.request(work, show);
    this.#mirror.cancel();
    if (this.#id !== undefined && location.hash) show("");
  }

  #plainFragment(work: Work): string | undefined {
    return this.#id === undefined && this.examples.isUntouched(work) ? plainFragment(work) : undefined;
  }
}

/** A view that names no mode would keep the one in use. */
function whole(view: View, { settings }: Work): View {
  return { mode: settings.reach ? "reach" : "graphs", ...view };
}
