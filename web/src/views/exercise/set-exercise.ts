import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { SessionElement } from "../ui/element.ts";
import { Inquiry } from "../ui/inquiry.ts";
import { keyOf, mark, type Call, type ExerciseScore, type Marks } from "./marking.ts";
import { figures } from "./marks-sheet.ts";

interface Question {
  /** As the algorithm names them. */
  pointers: string[];
  /** Every object that any name holds, which tells nothing of the answer. */
  objects: string[];
  /** Pairs of a pointer and an object. */
  answer: Call[];
}

/** Asks what some names may point to in one algorithm, and marks the reply. */
export class SetExercise extends SessionElement {
  static override properties = { graphs: {}, guesses: { state: true }, marks: { state: true } };
  declare target: string;
  declare pointers: string[];
  /** Shown once the answer is marked. */
  declare graphs: unknown;
  declare guesses: Call[];
  declare marks: Marks | undefined;
  readonly #inquiry = new Inquiry<Question>(this, "Preparing the exercise…");
  #attempts = 0;

  constructor() {
    super();
    this.guesses = [];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.conceal(false);
  }

  protected override willUpdate(): void {
    if (this.isConnected) this.#inquiry.follow(this.session, "", (signal) => this.#prepare(signal));
  }

  /** A name's alias query with itself says what it is called in full, or why it names nothing. */
  async #prepare(signal: AbortSignal): Promise<Question> {
    const { session, target } = this;
    const run = await session.analyser.pointsTo(
      session.work,
      target,
      this.pointers.map((name) => [name, name]),
      signal,
    );
    if (!run.hasSets) throw new Error(`${session.titleOf(target)} follows no values, so it has no points-to sets.`);
    if (!run.finished)
      throw new Error(`The run of ${session.titleOf(target)} was cut short, so it cannot be the answer.`);
    const pointers = run.aliases.map(({ names: [name] }) => name);
    const asked = run.pointers.filter(({ name }) => pointers.includes(name));
    return {
      pointers,
      objects: [...new Set(run.pointers.flatMap(({ objects }) => objects))].sort(),
      answer: asked.flatMap(({ name, objects }) => objects.map((object): Call => [name, object])),
    };
  }

  protected override updated(): void {
    const { state } = this.#inquiry;
    if (this.isConnected && this.session.isConcealed === Boolean(this.marks)) this.session.conceal(!this.marks);
    this.dataset.exercise = this.marks
      ? "marked"
      : state === "failed"
        ? "problem"
        : state === "answered"
          ? "asking"
          : "preparing";
  }

  protected override render(): unknown {
    const [question, { marks }] = [this.#inquiry.answer, this];
    if (!question) return html`<div class="sheet">${this.#inquiry.placeholder("Prepare")}</div>`;
    return html`<div class="sheet">
        <p class="task">
          <strong>What may each name point to in ${this.session.titleOf(this.target)}?</strong>
          <span class="hint"><code>Box@3</code> is the <code>Box</code> made in line 3. Any context counts.</span>
        </p>
        ${marks ? this.#marked(marks) : question.pointers.map((pointer) => this.#choices(pointer, question))}
        <div class="buttons">
          <button
            type="button"
            class=${marks ? "" : "primary"}
            @click=${() => (marks ? (this.marks = undefined) : this.#mark(question))}
          >
            ${marks ? "Try again" : "Mark my answer"}
          </button>
        </div>
      </div>
      ${marks ? this.graphs : nothing}`;
  }

  #choices(pointer: string, { objects }: Question): TemplateResult {
    const chip = (object: string): TemplateResult => {
      const others = this.guesses.filter((guess) => keyOf(guess) !== keyOf([pointer, object]));
      const isOn = others.length < this.guesses.length;
      const toggle = (): void => void (this.guesses = isOn ? others : [...others, [pointer, object]]);
      return html`<label class="chip"
        ><input type="checkbox" .checked=${live(isOn)} @change=${toggle} /><code>${object}</code></label
      >`;
    };
    return html`<fieldset>
      <legend><code>${pointer}</code></legend>
      ${objects.map(chip)}
    </fieldset>`;
  }

  #marked(marks: Marks): TemplateResult {
    const row =
      (kind: "false" | "missed") =>
      ([pointer, object]: Call) => {
        const style = kind === "false" ? kind : "missing";
        return html`<li class=${style} data-mistake=${kind}>
          <p>
            <b class="count ${style}">${kind}</b> <code>${pointer}</code> ${kind === "false" ? "cannot" : "may also"}
            point to <code>${object}</code>.
          </p>
        </li>`;
      };
    return html`${figures(marks)}
    ${
      marks.exact
        ? nothing
        : html`<ul class="mistakes">
            ${marks.false.map(row("false"))}${marks.missed.map(row("missed"))}
          </ul>`
    }`;
  }

  #mark({ answer, objects }: Question): void {
    const { target, session } = this;
    this.marks = mark(this.guesses, { calls: answer, counted: "all", own: new Set(objects) });
    const detail: ExerciseScore = { target, attempt: ++this.#attempts, ...structuredClone(this.marks) };
    this.dispatchEvent(new CustomEvent("callscope-score", { detail, bubbles: true, composed: true }));
    session.look({ mode: "sets" });
  }
}

customElements.define("callscope-set-exercise", SetExercise);
