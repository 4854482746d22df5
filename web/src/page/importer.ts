import type { Engine } from "../engine/engine.ts";
import type { Upload } from "../files/read.ts";
import { titleOf, uploadsOfDrop } from "../files/uploads.ts";
import { Observable } from "../observable.ts";
import type { Desk } from "../state/desk.ts";
import type { Notices } from "../state/notices.ts";
import { withReplacedTruth } from "../state/work.ts";
import { messageOf } from "../text.ts";

const WARNINGS_LISTED = 5;

/** Opens files that are chosen, or dropped anywhere on the page. */
export class Importer extends Observable {
  state: "idle" | "hovering" | "reading" = "idle";
  /** Takes the files in place of the playground, while another view is shown. */
  divert: ((uploads: Upload[]) => Promise<void>) | undefined;
  readonly #engine: Engine;
  readonly #desk: Desk;
  readonly #notices: Notices;

  constructor(engine: Engine, desk: Desk, notices: Notices) {
    super();
    [this.#engine, this.#desk, this.#notices] = [engine, desk, notices];
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#enter("hovering");
    });
    addEventListener("dragleave", ({ relatedTarget }) => {
      if (!relatedTarget && this.state === "hovering") this.#enter("idle");
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      void this.open(uploadsOfDrop(event.dataTransfer, (folder) => engine.call("isPythonPath", [`${folder}/any.py`])));
    });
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
    const { files, truth, warnings } = await this.#engine.call("unpack", [uploads]);
    const title = titleOf(uploads, files.length || uploads.length);
    const unlisted = warnings.length - WARNINGS_LISTED;
    const remarks = warnings.slice(0, WARNINGS_LISTED).join(" ") + (unlisted > 0 ? ` And ${unlisted} more.` : "");

    if (files.length > 0) desk.openOwn(withReplacedTruth({ title, files, settings: desk.work.settings }, truth ?? ""));
    else if (truth?.trim()) this.#replaceTruth(truth, title);
    else
      throw new Error(
        remarks || `Found no Python file in ${title}. The page reads .py files, folders, zips and wheels.`,
      );
    if (remarks) this.#notices.warn(remarks);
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
