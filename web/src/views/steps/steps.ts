import { html, nothing, type TemplateResult } from "lit";
import type { Recording } from "../../generated/wire.ts";
import { CUT_SHORT, placeButton } from "../results/details.ts";
import { segmented } from "../ui/controls.ts";
import { SessionElement, valueOf } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";
import { Inquiry } from "../ui/inquiry.ts";
import { caption } from "./caption.ts";
import { cardsOf, type Shown } from "./cards.ts";
import { controls } from "./controls.ts";
import { Presentation } from "./presentation.ts";
import { replay } from "./replay.ts";
import { Slide } from "./slide.ts";

const STEP_MILLISECONDS = 1200;
const CHOICE = "Algorithm to step through";

/** One algorithm's recorded run, at one of its steps. */
export class Steps extends SessionElement {
  static override properties = { speed: { state: true } };
  declare speed: number;
  readonly #inquiry = new Inquiry<Recording>(this);
  #timer: ReturnType<typeof setTimeout> | undefined;
  #shown: Shown | undefined;
  readonly #presentation = new Presentation(this, (steps) => this.#jump(this.#count + steps));
  #slide: Slide | undefined;
  #recorded: { openings: number; files: unknown } | undefined;
  /** Until the user steps, the editor's cursor is theirs. A link's step counts as one of theirs. */
  #revealsNext = true;

  constructor() {
    super();
    this.speed = 1;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#pause();
    this.#shown = this.#recorded = undefined;
    this.session.attention.set({ place: undefined });
  }

  get #algorithm(): string {
    const { chosen, view } = this.session;
    return (chosen.find(({ id }) => id === view.algorithm) ?? chosen[0])?.id ?? "";
  }

  get #count(): number {
    return Math.min(this.session.view.step ?? 0, this.#inquiry.answer?.steps.length ?? 0);
  }

  protected override willUpdate(): void {
    const [{ session }, algorithm] = [this, this.#algorithm];
    if (!this.isConnected) return;
    this.#inquiry.follow(session, `${session.openings} ${algorithm}`, (signal) =>
      session.analyser.record(session.work, algorithm, signal),
    );
    if (this.#inquiry.state !== "answered") this.#pause();
    this.#followEdit();
    const [recording, count] = [this.#inquiry.answer, this.#count];
    if (recording === this.#shown?.recording && count === this.#shown?.count) return;
    this.#shown = recording && { recording, count, moment: replay(recording, count) };
    const place = this.#shown?.moment.step?.location ?? undefined;
    session.attention.set({ place });
    if (recording && this.#revealsNext) session.reveal(place);
    this.#revealsNext &&= !recording;
  }

  /** An old step's number means nothing in the run of edited code. Its end shows what the edit has changed. */
  #followEdit(): void {
    const [{ session }, { answer, state }] = [this, this.#inquiry];
    if (state !== "answered" || !answer) return;
    const [last, { openings, work }] = [this.#recorded, session];
    this.#recorded = { openings, files: work.files };
    if (last?.openings === openings && last.files !== work.files)
      session.look({ algorithm: this.#algorithm, step: answer.steps.length });
  }

  protected override render(): unknown {
    const { session } = this;
    const choices = session.chosen.map(({ id, title }) => ({ value: id, label: title }));
    const choose = (algorithm: string): void => session.look({ algorithm, step: undefined });
    if (this.#presentation.isOn) return this.#present(choose);
    return html`<div class="steps-head">
        ${choices.length > 1 ? segmented(CHOICE, choices, (id) => id === this.#algorithm, choose) : nothing}
        <button type="button" class="present" title="Show this run as a slide" @click=${this.#presentation.start}>
          ${icon("expand")}Present
        </button>
      </div>
      ${this.#shown ? this.#run(this.#shown) : html`<div class="card">${this.#inquiry.placeholder("Record")}</div>`}`;
  }

  #run(shown: Shown): TemplateResult {
    const { session } = this;
    const { step } = shown.moment;
    const { queues, listings, others, callGraph } = cardsOf(session, shown, false);
    const place = step?.location ? placeButton(session, step.location) : nothing;
    return html`${this.#controls(shown)}${this.#remarks(shown)}
      <div class="caption" aria-live=${this.#timer === undefined ? "polite" : "off"}>
        ${caption(step, session.titleOf(this.#algorithm), place)}
      </div>
      ${queues}
      <div
        class="states"
        data-count=${listings.length + others.length + 1}
        aria-busy=${this.#inquiry.state !== "answered"}
      >
        ${listings}${others}${callGraph}
      </div>`;
  }

  #present(choose: (algorithm: string) => void): TemplateResult {
    const [{ session }, shown] = [this, this.#shown];
    const options = session.chosen.map(
      ({ id, title }) => html`<option value=${id} .selected=${id === this.#algorithm}>${title}</option>`,
    );
    const choice =
      options.length > 1
        ? html`<select aria-label=${CHOICE} @change=${(event: Event) => choose(valueOf(event))}>
            ${options}
          </select>`
        : html`<b>${session.titleOf(this.#algorithm)}</b>`;
    const run = shown
      ? { shown, controls: this.#controls(shown), remarks: this.#remarks(shown), cards: cardsOf(session, shown, true) }
      : { placeholder: this.#inquiry.placeholder("Record") };
    this.#slide ??= new Slide(session, this.#presentation);
    return this.#slide.render({ choice, run, isPlaying: this.#timer !== undefined });
  }

  #controls({ recording, count }: Shown): TemplateResult {
    return controls(recording, {
      count,
      speed: this.speed,
      isPlaying: this.#timer !== undefined,
      go: (to) => this.#jump(to),
      toggle: () => this.#toggle(recording),
      setSpeed: (speed) => (this.speed = speed),
    });
  }

  #remarks({ recording }: Shown): TemplateResult {
    return html`${this.session.isIncomplete(recording.algorithm) ? CUT_SHORT : nothing}
    ${recording.isCapped ? html`<p class="callout">This run is long, so its recording is capped. The last step adds all the edges that it found later.</p>` : nothing}`;
  }

  #jump(count: number): void {
    this.#pause();
    this.#go(count);
  }

  #go(count: number): void {
    this.#revealsNext = true;
    const step = Math.max(0, Math.min(count, this.#inquiry.answer?.steps.length ?? 0));
    this.session.look({ algorithm: this.#algorithm, step });
  }

  #toggle({ steps }: Recording): void {
    const advance = (): void => {
      this.#go(this.#count + 1);
      this.#timer = this.#count < steps.length ? setTimeout(advance, STEP_MILLISECONDS / this.speed) : undefined;
    };
    if (this.#timer !== undefined) this.#pause();
    else {
      if (this.#count === steps.length) this.#go(0);
      advance();
    }
    this.requestUpdate();
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

customElements.define("callscope-steps", Steps);
