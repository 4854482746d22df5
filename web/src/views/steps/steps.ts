import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { Inquiry } from "../ui/inquiry.ts";
import type { RecordedStep, Recording, StatePanel } from "../../generated/wire.ts";
import { shortName } from "../../model/graph/names.ts";
import { CUT_SHORT, placeButton } from "../results/details.ts";
import { withCode } from "../ui/code.ts";
import { segmented } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { controls } from "./controls.ts";
import "./diagram.ts";
import { extent, replay, type Moment, type Row } from "./replay.ts";
import { listing, queue, showFresh, table } from "./tables.ts";

const STEP_MILLISECONDS = 1200;

/** One algorithm's recorded run, at one of its steps. */
export class Steps extends SessionElement {
  static override properties = { speed: { state: true } };
  declare speed: number;
  readonly #inquiry = new Inquiry<Recording>(this);
  #timer: ReturnType<typeof setTimeout> | undefined;
  #shown: { recording: Recording; count: number; moment: Moment } | undefined;
  #scrolledFor: unknown;
  /** Until the user steps, the editor's cursor is theirs. A link's step counts as one of theirs. */
  #revealsNext = true;

  constructor() {
    super();
    this.speed = 1;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#pause();
    this.#shown = undefined;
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
    const [recording, count] = [this.#inquiry.answer, this.#count];
    if (recording === this.#shown?.recording && count === this.#shown?.count) return;
    this.#shown = recording && { recording, count, moment: replay(recording, count) };
    const place = this.#shown?.moment.step?.location ?? undefined;
    session.attention.set({ place });
    if (recording && this.#revealsNext) session.reveal(place);
    this.#revealsNext &&= !recording;
  }

  protected override updated(): void {
    if (this.#shown === this.#scrolledFor) return;
    this.#scrolledFor = this.#shown;
    for (const body of this.querySelectorAll(".state-body:not(.drawn)")) showFresh(body);
  }

  protected override render(): unknown {
    const { session } = this;
    const choices = session.chosen.map(({ id, title }) => ({ value: id, label: title }));
    const choose = (algorithm: string): void => session.look({ algorithm, step: undefined });
    const choice =
      choices.length > 1
        ? segmented("Algorithm to step through", choices, (id) => id === this.#algorithm, choose)
        : nothing;
    return html`${choice}${this.#shown ? this.#run(this.#shown) : html`<div class="card">${this.#inquiry.placeholder("Record")}</div>`}`;
  }

  #run({ recording, count, moment }: { recording: Recording; count: number; moment: Moment }): TemplateResult {
    const panels = recording.panels.map((panel, index) => ({ panel, index, rows: moment.panels[index] ?? [] }));
    const cards = panels.filter(({ panel }) => panel.shape !== "list");
    return html`${controls(recording, {
        count,
        speed: this.speed,
        isPlaying: this.#timer !== undefined,
        go: (to) => {
          this.#pause();
          this.#go(to);
        },
        toggle: () => this.#toggle(recording),
        setSpeed: (speed) => (this.speed = speed),
      })}
      ${this.session.isIncomplete(recording.algorithm) ? CUT_SHORT : nothing}
      ${recording.isCapped ? html`<p class="callout">This run is long, so its recording is capped. The last step adds all the edges that it found later.</p>` : nothing}
      <div class="caption" aria-live=${this.#timer === undefined ? "polite" : "off"}>${this.#caption(moment.step)}</div>
      ${panels
        .filter(({ panel }) => panel.shape === "list")
        .map(
          ({ panel, rows }) =>
            html`<div class="queue" role="group" aria-label=${panel.title} tabindex="0">
              <b title=${panel.hint}>${panel.title}</b>${queue(rows)}
            </div>`,
        )}
      <div class="states" data-count=${cards.length + 1} aria-busy=${this.#inquiry.state !== "answered"}>
        ${cards.map(({ panel, index, rows }) => this.#card(panel, this.#content(recording, index, rows, moment.step)))}
        ${this.#card({ title: "Call graph", hint: "The edges so far.", shape: "graph", lines: [] }, this.#callGraph(recording, moment))}
      </div>`;
  }

  #caption(step: RecordedStep | undefined): TemplateResult {
    if (!step)
      return html`<p>
        This is the real run of ${this.session.titleOf(this.#algorithm)}, recorded. Play it, or step forward.
      </p>`;
    return html`<p class="source">
        <span class="stage">${step.stage}</span> <span class="rule">${step.rule}</span>
        ${step.location ? placeButton(this.session, step.location) : nothing}
      </p>
      <p>${withCode(step.text)}</p>`;
  }

  #card({ title, hint, shape }: StatePanel, content: unknown): TemplateResult {
    return html`<div class="state card" data-panel=${title}>
      <h2>${title}</h2>
      <p class="hint">${hint}</p>
      <div class="state-body ${shape === "graph" ? "drawn" : shape}" role="group" aria-label=${title} tabindex="0">
        ${content}
      </div>
    </div>`;
  }

  #content(recording: Recording, index: number, rows: Row[], step: RecordedStep | undefined): unknown {
    const panel = recording.panels[index];
    if (panel?.shape === "code") return listing(panel.lines, rows, step?.line);
    if (panel?.shape !== "graph") return table(rows, step?.group);
    const count = this.#count;
    return html`<callscope-diagram
      .session=${this.session}
      .extent=${guard([recording, count], () => extent(recording, index, count))}
      .rows=${rows}
    ></callscope-diagram>`;
  }

  #callGraph(recording: Recording, moment: Moment): TemplateResult {
    const { picture } = this.session.explorer;
    const short = (name: string): string => shortName(name, picture?.scene.prefix ?? "");
    const shorten = (row: Row): Row => ({
      ...row,
      name: short(row.name),
      values: row.values.map(short),
      gained: row.gained.map(short),
    });
    const markOf = (): ((from: string, to: string) => string | undefined) => {
      const edges = picture?.comparison.scored ? picture.comparison.edges : [];
      const marks = new Map(
        edges.map(({ caller, callee, marks }) => [`${short(caller)}->${short(callee)}`, marks[recording.algorithm]]),
      );
      return (from, to) => marks.get(`${from}->${to}`);
    };
    return html`<callscope-diagram
      .session=${this.session}
      .extent=${guard([recording, picture], () => replay(recording, recording.steps.length).calls.map(shorten))}
      .rows=${guard([moment, picture], () => moment.calls.map(shorten))}
      .markOf=${guard([recording, picture], markOf)}
    ></callscope-diagram>`;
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
