import type { Engine } from "../../../model/engine/engine.ts";
import type { Upload } from "../../../model/files/read.ts";
import { titleOf, uploadsOfDrop } from "../../../model/files/uploads.ts";
import { Observable } from "../../../base/observable.ts";
import type { Libraries } from "../../../model/engine/libraries.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { withReplacedTruth } from "../../../model/work/work.ts";
import { messageOf, plural } from "../../../base/text.ts";

const WARNINGS_LISTED = 5;
/** The share of the window's height, at its bottom, where dropped files become libraries. */
export const LIBRARY_ZONE = 0.25;

/** Opens files that are chosen, or dropped anywhere on the page. */
export class Importer extends Observable {
  state: "idle" | "hovering" | "hovering-libraries" | "reading" = "idle";
  /** Takes the files in place of the playground, while another view is shown. */
  divert: ((uploads: Upload[]) => Promise<void>) | undefined;
  /** Patterns as in a `.gitignore`, for the folders and archives that are opened as code. */
  excluded: string[] = [];
  readonly #engine: Engine;
  readonly #desk: Desk;
  readonly #notices: Notices;
  readonly #libraries: Libraries;

  constructor(engine: Engine, desk: Desk, notices: Notices, libraries: Libraries) {
    super();
    [this.#engine, this.#desk, this.#notices, this.#libraries] = [engine, desk, notices, libraries];
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#enter(this.#isForLibraries(event) ? "hovering-libraries" : "hovering");
    });
    addEventListener("dragleave", ({ relatedTarget }) => {
      if (!relatedTarget && this.state !== "reading") this.#enter("idle");
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const uploads = uploadsOfDrop(event.dataTransfer, (folder) => engine.call("isPythonPath", [`${folder}/any.py`]));
      void (this.#isForLibraries(event) ? this.addLibraries(uploads) : this.open(uploads));
    });
  }

  #isForLibraries({ clientY }: DragEvent): boolean {
    return !this.divert && (isScopeOpen() || clientY > innerHeight * (1 - LIBRARY_ZONE));
  }

  async addLibraries(coming: Upload[] | Promise<Upload[]>): Promise<void> {
    this.#enter("reading");
    try {
      const { libraries: read, warnings } = await this.#engine.call("readLibraries", [await coming]);
      if (read.length === 0)
        throw new Error(remarksOf(warnings) || "The page takes wheels, sdists, zips and .py files.");
      const { shelf, work } = this.#desk;
      const libraries = await Promise.all(read.map((one) => shelf.libraries.add(one, work.settings.libraries ?? [])));
      this.#libraries.add(libraries, remarksOf(warnings));
      const names = [...(this.#desk.work.settings.libraries ?? []), ...libraries.map(({ name }) => name)];
      this.#desk.configure({ libraries: [...new Set(names)] });
      await shelf.flush();
    } catch (error) {
      this.#libraries.add([], `No library was added. ${messageOf(error)}`);
    }
    // A notice would be behind the dialog, which shows the remarks itself.
    if (this.#libraries.remarks && !isScopeOpen()) this.#notices.warn(this.#libraries.remarks);
    this.#enter("idle");
  }

  async open(coming: Upload[] | Promise<Upload[]>): Promise<void> {
    this.#enter("reading");
    try {
      const uploads = await coming;
      await (this.divert ? this.divert(uploads) : this.#load(uploads));
    } catch (error) {
      this.#notices.warn(`Nothing was opened. ${messageOf(error)}`);
    }
    this.#enter("idle");
  }

  async #load(uploads: Upload[]): Promise<void> {
    const desk = this.#desk;
    const unpacked = await this.#engine.call("unpack", [uploads, this.excluded]);
    const { files, surroundings, truth, restored, leftOut, warnings } = unpacked;
    const title = titleOf(uploads, files.length || uploads.length);
    const remarks = remarksOf(warnings);
    const omission = leftOut > 0 ? `Left out ${plural(leftOut, "file")}, by ${reasonsOf(this.excluded)}.` : "";

    // The pin stays, so that one release can be compared with another.
    const { settings, pinned } = desk.work;
    if (restored) {
      desk.openOwn({ title, pinned, ...restored });
      desk.configure({ entries: restored.settings.entries });
    } else if (files.length > 0)
      desk.openOwn(withReplacedTruth({ title, files, surroundings, settings, pinned }, truth ?? ""));
    else if (truth?.trim()) this.#replaceTruth(truth, title);
    else {
      const place = uploads.length > 0 ? ` in ${title}` : "";
      const hint = "The page reads .py files, notebooks, folders, zips, wheels and sdists.";
      throw new Error(remarks || `Found no Python file${place}. ${omission || hint}`);
    }
    await desk.shelf.flush();
    if (remarks) this.#notices.warn(remarks);
    if (omission) this.#notices.show({ text: omission });
  }

  #replaceTruth(text: string, source: string): void {
    const desk = this.#desk;
    const { work, openings } = desk;
    desk.edit(withReplacedTruth(work, text));
    const run = (): void => {
      if (desk.openings === openings) desk.edit({ ...desk.work, truth: work.truth });
    };
    this.#notices.show({ text: `Loaded the truth from ${source}.`, action: { label: "Undo", run } });
  }

  #enter(state: Importer["state"]): void {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }
}

function isScopeOpen(): boolean {
  return document.querySelector("dialog[open] callscope-scope") !== null;
}

function reasonsOf(excluded: string[]): string {
  return `${excluded.length > 0 ? `“${excluded.join(", ")}”, by ` : ""}a .gitignore or as part of an environment`;
}

function remarksOf(warnings: string[]): string {
  const unlisted = warnings.length - WARNINGS_LISTED;
  return warnings.slice(0, WARNINGS_LISTED).join(" ") + (unlisted > 0 ? ` And ${unlisted} more.` : "");
}
