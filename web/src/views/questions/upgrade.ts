import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../base/text.ts";
import type { Reach, Upgrade } from "../../generated/wire.ts";
import { chain } from "../results/chain.ts";
import { doubtList } from "../results/details.ts";
import { closeDialog } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { Inquiry } from "../ui/inquiry.ts";
import { answeringAlgorithm } from "./algorithm.ts";

const GROUPS: [heading: string, isIn: (reach: Reach) => boolean][] = [
  ["Called", ({ answer }) => answer === "reachable"],
  ["Not ruled out", ({ certain }) => !certain],
  ["Ruled out", ({ reason }) => reason !== undefined],
];

/** Whether the program calls what a later release of a library changes. */
export class UpgradeAnswer extends SessionElement {
  declare release: string;
  readonly #inquiry = new Inquiry<Upgrade>(this, "Comparing the releases…");

  protected override willUpdate(): void {
    const { session, release } = this;
    const ask = (signal: AbortSignal): Promise<Upgrade> =>
      session.analyser.upgrade(session.work, answeringAlgorithm(session), release, signal);
    this.#inquiry.follow(session, release, ask);
  }

  protected override render(): unknown {
    if (!this.#inquiry.answer) return this.#inquiry.placeholder("Compare");
    const { level, summary, packages, answers, otherChanges, algorithm } = this.#inquiry.answer;
    const group = ([heading, isIn]: (typeof GROUPS)[number]): unknown => {
      const own = answers.filter(isIn);
      return own.length > 0
        ? html`<h3>${heading}</h3>
            ${own.map((reach) => this.#target(reach, reach === answers[0]))}`
        : nothing;
    };
    const leave = (event: Event): unknown => (event.target as Element).matches(".place") && closeDialog(event);
    return html`<div class="answer" data-level=${level} @click=${leave}>
      <p role="status"><b>${summary}.</b></p>
      <p class="hint">
        This release changes ${plural(answers.length, "function")} of ${packages.join(", ")}. The chains are those of
        ${this.session.titleOf(algorithm)}.
      </p>
      ${GROUPS.map(group)} ${otherChanges.length > 0 ? html`<h3>Differs, and runs on import</h3>` : nothing}
      ${otherChanges.map((name) => html`<code>${name}</code>`)}
    </div>`;
  }

  #target({ to, reason, chain: steps, doubts }: Reach, isFirst: boolean): TemplateResult {
    const { session } = this;
    const { picture } = session.explorer;
    if (reason) return html`<code data-target=${to}>${to}</code>`;
    return html`<details data-target=${to} ?open=${isFirst}>
      <summary><code>${to}</code></summary>
      ${picture && steps.length > 0 ? chain(session, steps, picture) : doubtList(session, doubts, true)}
    </details>`;
  }
}

customElements.define("callscope-upgrade", UpgradeAnswer);
