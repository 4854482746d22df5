import { html, nothing, type TemplateResult } from "lit";
import "../explain/explanation.ts";
import type { Work } from "../../model/work/work.ts";
import { messageOf } from "../../base/text.ts";
import { withCode } from "../ui/code.ts";
import { SessionElement } from "../ui/element.ts";
import { mistakesOf, type Evidence, type Mistake } from "./feedback.ts";
import "./guess-form.ts";
import type { GuessForm } from "./guess-form.ts";
import { keyOf, mark, type Call, type ExerciseScore, type Marks } from "./marking.ts";
import { figures, mistakeRow, otherEdges } from "./marks-sheet.ts";
import { haveSameAnswers, prepare } from "./preparation.ts";
import { TRUTH } from "./question.ts";
import "./set-exercise.ts";

const COUNTED = {
  project: "Only calls to its own functions count.",
  builtins: "Calls to built-ins count too.",
  all: "Calls to built-ins and libraries count too.",
};

/** Asks for the edges of a session's truth or of one algorithm, and marks the reply. */
export class Exercise extends SessionElement {
  static override properties = { target: {}, graphs: {} };
  /** `truth`, or an algorithm's id. */
  declare target: string;
  /** What "See the graphs" shows. */
  declare graphs: unknown;

  #asked: { work: Work; target: string; openings: number } | undefined;
  #evidence: Evidence | undefined;
  #problem: string | undefined;
  #isPreparing = true;
  #guesses: Call[] = [];
  #marks: Marks | undefined;
  #attempts = 0;
  #showsGraphs = false;
  /** The mistakes whose explanation was asked for. Each costs a run. */
  readonly #explained = new Set<string>();

  get #isReady(): boolean {
    return !this.#isPreparing && this.session.analyser.pending.size === 0;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#conceal();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.conceal(false);
  }

  /** The editor knows the answer too. */
  #conceal(): void {
    const isAsking = !this.#marks;
    if (this.isConnected && this.session.isConcealed !== isAsking) this.session.conceal(isAsking);
  }

  protected override willUpdate(): void {
    const { analyser, openings, work } = this.session;
    if (analyser.pending.size > 0) return;
    const target = this.target || TRUTH;
    const last = this.#asked;
    const isAnother = last?.target !== target || last.openings !== openings;
    if (!isAnother && haveSameAnswers(last.work, work)) return;
    if (isAnother) [this.#guesses, this.#attempts] = [[], 0];
    this.#asked = { work, target, openings };
    void this.#prepare(target);
  }

  async #prepare(target: string): Promise<void> {
    const asked = this.#asked;
    this.#isPreparing = true;
    this.#marks = undefined;
    this.#showsGraphs = false;
    const result = await prepare(this.session, target).catch(messageOf);
    if (asked !== this.#asked) return;
    [this.#evidence, this.#problem] = typeof result === "string" ? [undefined, result] : [result, undefined];
    this.#isPreparing = false;
    this.requestUpdate();
  }

  protected override updated(): void {
    this.#conceal();
    const state = this.#marks ? "marked" : this.#problem ? "problem" : "asking";
    this.dataset.exercise = this.#isReady ? state : "preparing";
  }

  protected override render(): unknown {
    const evidence = this.#evidence;
    const body = evidence
      ? html`${this.#task(evidence)} ${this.#marks ? this.#marked(this.#marks, evidence) : this.#form(evidence)}`
      : html`<p class=${this.#problem ? "callout" : "hint"} role="status">
          ${withCode(this.#problem ?? "Preparing the exercise…")}
        </p>`;
    return html`<div class="sheet">${body}</div>
      ${this.#showsGraphs ? this.graphs : nothing}`;
  }

  #task({ target, question, titleOf }: Evidence): TemplateResult {
    return html`<p class="task">
      <strong>
        ${target === TRUTH ? "Which calls does this program really make?" : `Which edges does ${titleOf(target)} report?`}
      </strong>
      <span class="hint">${COUNTED[question.answer.counted]}</span>
    </p>`;
  }

  #form(evidence: Evidence): TemplateResult {
    const { callers, callees, prefix, answer } = evidence.question;
    const change = (guesses: Call[]): void => {
      this.#guesses = guesses;
      this.requestUpdate();
    };
    return html`<callscope-guess-form
        .names=${{ callers, callees, prefix }}
        .takesOthers=${answer.counted !== "project"}
        .guesses=${this.#guesses}
        .change=${change}
      ></callscope-guess-form>
      <div class="buttons">
        <button type="button" class="primary" ?disabled=${!this.#isReady} @click=${() => this.#mark(evidence)}>
          Mark my answer
        </button>
      </div>`;
  }

  #marked(marks: Marks, evidence: Evidence): TemplateResult {
    const { question } = evidence;
    const mistakes = mistakesOf(marks, evidence);
    const toggleGraphs = (): void => {
      this.#showsGraphs = !this.#showsGraphs;
      this.requestUpdate();
    };
    return html`${figures(marks)}
      ${
        mistakes.length > 0
          ? html`<ul class="mistakes">
              ${mistakes.map((mistake) => mistakeRow(mistake, question, this.#explanation(mistake, evidence)))}
            </ul>`
          : nothing
      }
      ${otherEdges(marks, question)}
      <div class="buttons">
        <button type="button" @click=${() => this.#tryAgain()}>Try again</button>
        ${
          this.graphs
            ? html`<button type="button" aria-expanded=${this.#showsGraphs} @click=${toggleGraphs}>
                ${this.#showsGraphs ? "Hide the graphs" : "See the graphs"}
              </button>`
            : nothing
        }
      </div>`;
  }

  #explanation({ call, witness }: Mistake, { isTrue }: Evidence): unknown {
    if (!witness) return nothing;
    const ask = (): void => {
      this.#explained.add(keyOf(call));
      this.requestUpdate();
    };
    return html`<details @toggle=${ask}>
      <summary>${withCode(witness.offer)}</summary>
      ${this.#explained.has(keyOf(call)) ? html`<callscope-explanation .session=${this.session} .algorithm=${witness.algorithm} .caller=${call[0]} .callee=${call[1]} .isTrue=${isTrue(call)}></callscope-explanation>` : nothing}
    </details>`;
  }

  #mark({ target, question }: Evidence): void {
    this.#explained.clear();
    this.#marks = mark(this.#guesses, question.answer);
    // A copy, so that a listener cannot change what is shown.
    const detail: ExerciseScore = { target, attempt: ++this.#attempts, ...structuredClone(this.#marks) };
    this.dispatchEvent(new CustomEvent("callscope-score", { detail, bubbles: true, composed: true }));
    void this.#turnTo(".figures");
  }

  #tryAgain(): void {
    this.#marks = undefined;
    this.#showsGraphs = false;
    void this.#turnTo("input[type=radio]:checked");
  }

  /** The button that had the focus is gone. */
  async #turnTo(selector: string): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    await this.querySelector<GuessForm>("callscope-guess-form")?.updateComplete;
    this.querySelector<HTMLElement>(selector)?.focus();
  }
}

customElements.define("callscope-exercise", Exercise);
