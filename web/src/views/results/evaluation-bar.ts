import { html, nothing, type TemplateResult } from "lit";
import type { Success } from "../../model/engine/report.ts";
import { activity } from "../running/activity.ts";
import type { Session } from "../../model/session/session.ts";

const PURPOSE =
  "Evaluates expressions over constants and side-effect-free libraries, in a sandbox in this browser. " +
  "Your own code is not run.";

/** In the pane of an algorithm that has hybrid evaluation. */
export function evaluationBar(session: Session, { graph, questions }: Success): unknown {
  const { evaluation } = session;
  const { phase } = evaluation;
  const leavesProject = graph.unresolved.length > 0 || graph.nodes.some(({ location }) => !location);
  if (!leavesProject && !graph.evaluated && !evaluation.isBusy) return nothing;
  const button = (label: string, action: () => unknown, title?: string): TemplateResult =>
    html`<button type="button" class="text" title=${title ?? nothing} @click=${action}>${label}</button>`;
  const start = (label: string): TemplateResult => button(label, () => evaluation.start(graph.algorithm), PURPOSE);
  const turnOff = (): void => {
    evaluation.clear();
    session.analyse();
  };
  const controls = evaluation.isBusy
    ? [activity(phase, "Evaluating"), button("Stop", () => evaluation.stop())]
    : !graph.evaluated
      ? [start("Evaluate library calls")]
      : [
          questions.length > 0 ? start("Evaluate what is new") : html`<span class="hint">Evaluated</span>`,
          button("Turn off", turnOff),
        ];
  return html`<div class="evaluation" data-evaluation=${phase.name}>
    ${phase.name === "failed" ? html`<span class="problem" role="alert">${phase.cause}</span>` : nothing}${controls}
  </div>`;
}
