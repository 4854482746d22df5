// What the slide adds to the parts of Steps: the program's text, and a place for each part.

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import type { Recording } from "../../generated/wire.ts";
import { withoutPrefix } from "../../model/engine/libraries.ts";
import type { Session } from "../../model/session/session.ts";
import { iconButton } from "../ui/icons.ts";
import { caption } from "./caption.ts";
import type { Cards, Shown } from "./cards.ts";
import "./panel.ts";
import type { Presentation } from "./presentation.ts";
import { coloured, linesOf, sourceListing, type SourceLine } from "./source.ts";

/** Code of up to this many lines, and columns, leaves room for the call graph under it. */
const SHORT = { lines: 16, columns: 48 };
/** Longer code cannot be whole on the slide, however closely it is set. */
const MOST_SQUEEZED = 52;
/** Code this small is set larger. */
const TINY = { lines: 12, columns: 30 };
/** An algorithm's own code of more lines is set closer, and gets more of the width. */
const LONGEST_LOOSE_LISTING = 24;

export interface SlideParts {
  choice: unknown;
  /** Until there is a recording, what stands for it. */
  run: { shown: Shown; controls: unknown; remarks: unknown; cards: Cards } | { placeholder: unknown };
  isPlaying: boolean;
}

export class Slide {
  readonly #session: Session;
  readonly #presentation: Presentation;
  #source: { text: string; lines: SourceLine[] } | undefined;
  #measured: { recording: Recording; lines: number; columns: number } | undefined;

  constructor(session: Session, presentation: Presentation) {
    [this.#session, this.#presentation] = [session, presentation];
  }

  render({ choice, run, isPlaying }: SlideParts): TemplateResult {
    const { toggleFullScreen, leave } = this.#presentation;
    const ready = "shown" in run ? run : undefined;
    const { lines, columns } = ready ? this.#sizeOf(ready.shown.recording) : { lines: 0, columns: 0 };
    const isWithin = (limit: typeof SHORT): boolean => lines <= limit.lines && columns <= limit.columns;
    const isTall = !isWithin(SHORT);
    const listed = ready?.shown.recording.panels.find(({ shape }) => shape === "code")?.lines.length;
    const classes = {
      tall: isTall,
      scrolling: lines > MOST_SQUEEZED,
      tiny: isWithin(TINY),
      "with-listing": listed !== undefined,
      "long-listing": (listed ?? 0) > LONGEST_LOOSE_LISTING,
    };
    return this.#presentation.frame(
      html`<div
        class="slide ${classMap(classes)}"
        tabindex="-1"
        .style=${`--code-columns: ${columns}; --number-columns: ${String(lines).length}`}
      >
        <div class="slide-bar">
          ${choice}${ready?.controls ?? html`<span class="spacer"></span>`}
          ${document.fullscreenEnabled ? iconButton("fit", "Full screen (F)", toggleFullScreen) : nothing}
          ${iconButton("close", "Leave the presentation (Escape)", leave)}
        </div>
        ${
          "shown" in run
            ? html`<div class="narration">
                  ${run.remarks}${this.#captions(run.shown, isPlaying)}${isTall ? run.cards.queues : nothing}
                </div>
                ${this.#code(run.shown)}${run.cards.listings}
                <div class="slide-state">
                  ${isTall ? nothing : run.cards.queues}
                  <div>${run.cards.others}</div>
                </div>
                ${run.cards.callGraph}`
            : html`<div class="card slide-state">${run.placeholder}</div>`
        }
      </div>`,
    );
  }

  #textOf(file: string | undefined): string {
    const { work, libraries } = this.#session;
    return work.files.find(({ path }) => path === file)?.text ?? libraries.textOf(file ?? "") ?? "";
  }

  /** Of the largest file that the run visits, so that the slide keeps its shape from file to file. */
  #sizeOf(recording: Recording): { lines: number; columns: number } {
    if (this.#measured?.recording === recording) return this.#measured;
    const visited = new Set(recording.steps.flatMap(({ location }) => location?.file ?? []));
    const texts = [...(visited.size > 0 ? visited : [this.#session.work.files[0]?.path])].map((file) =>
      linesOf(this.#textOf(file)),
    );
    const longest = (all: { length: number }[]): number => all.reduce((most, { length }) => Math.max(most, length), 0);
    const widened = texts.flat().map((line) => line.replaceAll("\t", "    "));
    this.#measured = { recording, lines: longest(texts), columns: longest(widened) };
    return this.#measured;
  }

  /** The longest sentence lies unseen under each, so that the panels keep still. */
  #captions({ recording, moment }: Shown, isPlaying: boolean): TemplateResult {
    const title = this.#session.titleOf(recording.algorithm);
    const longest = (): TemplateResult => {
      const lengths = recording.steps.map(({ stage, rule, text }) => (stage + rule + text).length);
      return caption(recording.steps[lengths.indexOf(Math.max(...lengths))], title);
    };
    return html`<div class="caption">
      <div aria-live=${isPlaying ? "off" : "polite"}>${caption(moment.step, title)}</div>
      <div class="stand-in" aria-hidden="true">${guard([recording], longest)}</div>
    </div>`;
  }

  #code({ recording: { steps }, count, moment }: Shown): TemplateResult {
    const { files } = this.#session.work;
    const near = (
      steps.findLast(({ location }, index) => location && index < count) ?? steps.find(({ location }) => location)
    )?.location;
    const file = near?.file ?? files[0]?.path ?? "";
    const text = this.#textOf(file);
    if (text !== this.#source?.text) this.#source = { text, lines: coloured(text) };
    const { lines } = this.#source;
    return html`<callscope-panel
      class="state card slide-code ${files.length === 1 && file === files[0]?.path ? "only" : ""}"
      .heading=${withoutPrefix(file)}
      .moment=${guard([moment, lines], () => ({}))}
      .content=${guard([moment, lines], () => sourceListing(lines, moment.step?.location ?? undefined, near?.line ?? 1))}
    ></callscope-panel>`;
  }
}
