import { html, nothing, type TemplateResult } from "lit";
import { Inquiry } from "../ui/inquiry.ts";
import type { ExplainStep, Explanation, Holding, Location } from "../../generated/wire.ts";
import { CUT_SHORT, placeButton } from "../results/details.ts";
import { withCode } from "../ui/code.ts";
import { SessionElement } from "../ui/element.ts";

/** Why one algorithm has an edge, or lacks it. */
export class ExplanationView extends SessionElement {
  static override properties = { algorithm: {}, caller: {}, callee: {}, isTrue: {}, against: {} };
  declare algorithm: string;
  declare caller: string;
  declare callee: string;
  /** What the truth says of the edge. */
  declare isTrue: boolean | undefined;
  /** The algorithms to compare with, in place of the core's choice. */
  declare against: string[] | undefined;
  readonly #inquiry = new Inquiry<Explanation>(this);
  #isPointing = false;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.#isPointing) this.#point(undefined);
  }

  protected override willUpdate(): void {
    const { session, algorithm, caller, callee, isTrue, against } = this;
    const query = { caller, callee, isTrue, against };
    if (this.isConnected)
      this.#inquiry.follow(session, JSON.stringify([algorithm, query]), (signal) =>
        session.analyser.explain(session.work, algorithm, query, signal),
      );
  }

  protected override render(): unknown {
    const { answer, state } = this.#inquiry;
    if (!answer) return this.#inquiry.placeholder("Explain");
    const { summary, chain, contrast, found, known, cause } = answer;
    const title = this.session.titleOf(this.algorithm);
    return html`<div class="explanation" aria-busy=${state !== "answered"} data-cause=${cause ?? nothing}>
      <p class="gist" role="status">${withCode(summary)}</p>
      ${answer.finished ? nothing : CUT_SHORT}
      ${
        chain.length > 0
          ? html`<div class="way">
              ${contrast && !found ? html`<p class="heading">How ${contrast.title} finds it</p>` : nothing}
              <ol @pointerleave=${() => this.#point(undefined)} @focusout=${() => this.#point(undefined)}>
                ${chain.map((step, index) => this.#step(step, index, answer))}
              </ol>
            </div>`
          : nothing
      }
      <div class="holdings">
        ${contrast?.merge ? this.#holdings(`Together in ${title}`, [contrast.merge.merged], "merged") : nothing}
        ${contrast?.merge ? this.#holdings(`Apart in ${contrast.title}`, contrast.merge.apart, "apart") : nothing}
        ${this.#holdings(`At the call, ${title} knows`, known, "known")}
        ${contrast ? this.#holdings(`At the call, ${contrast.title} knows`, contrast.known, "known") : nothing}
      </div>
    </div>`;
  }

  #step({ depth, kind, rule, text, code, location }: ExplainStep, index: number, answer: Explanation): TemplateResult {
    const { contrast, found } = answer;
    const without = found ? contrast?.title : this.session.titleOf(this.algorithm);
    const point = (): void => this.#point(location);
    return html`<li data-depth=${depth} data-kind=${kind} @pointerenter=${point} @focusin=${point}>
      <p>
        ${depth > 0 ? html`<span class="unseen">On the way of an object that is needed: </span>` : nothing}
        ${withCode(text)} <span class="rule">${rule}</span>
        ${contrast?.merge?.step === index ? html`<b class="flag merged">Values merge here</b>` : nothing}
        ${contrast?.parting === index ? html`<b class="flag parting">Not in ${without}</b>` : nothing}
      </p>
      <p class="source">${placeButton(this.session, location)} <code>${code}</code></p>
    </li>`;
  }

  #holdings(heading: string, holdings: Holding[], kind: string): unknown {
    if (holdings.length === 0) return nothing;
    const row = ({ name, values, location }: Holding): TemplateResult =>
      html`<li>
        <code>${name}</code>
        ${location && holdings.some((other) => other.location?.line !== location.line) ? placeButton(this.session, location) : nothing}
        <span class="hint">${values.length === 0 ? "holds nothing" : values.length > 1 ? "may be" : "is"}</span>
        ${values.map((value) => html`<code class="value">${value}</code> `)}
      </li>`;
    return html`<div class=${kind}>
      <p class="heading">${heading}</p>
      <ul>
        ${holdings.map(row)}
      </ul>
    </div>`;
  }

  #point(place: Location | undefined): void {
    this.#isPointing = place !== undefined;
    this.session.attention.set({ place });
  }
}

customElements.define("callscope-explanation", ExplanationView);
