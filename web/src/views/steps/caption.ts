import { html, nothing, type TemplateResult } from "lit";
import type { RecordedStep } from "../../generated/wire.ts";
import { withCode } from "../ui/code.ts";

/** A step's sentence, after its stage, its rule and its `place`. `title` is the algorithm's. */
export function caption(step: RecordedStep | undefined, title: string, place: unknown = nothing): TemplateResult {
  if (!step) return html`<p>This is the real run of ${title}, recorded. Play it, or step forward.</p>`;
  return html`<p class="source">
      <span class="stage">${step.stage}</span> <span class="rule">${step.rule}</span> ${place}
    </p>
    <p>${withCode(step.text)}</p>`;
}
