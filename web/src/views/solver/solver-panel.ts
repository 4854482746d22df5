import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../base/text.ts";
import type { Case } from "../../generated/wire.ts";
import type { Checked } from "../../model/session/solving.ts";
import { fetchSuite } from "../../model/work/examples.ts";
import type { Notices } from "../../model/work/notices.ts";
import { SOLVER_NAME, SOLVER_PATH, solverText, STARTER, withSolver } from "../../model/work/solver.ts";
import type { Work } from "../../model/work/work.ts";
import { download } from "../export/download.ts";
import { activity } from "../running/activity.ts";
import { follow, SessionElement } from "../ui/element.ts";
import { icon, iconButton } from "../ui/icons.ts";

const ASSIGNMENTS = [
  ["cha", "CHA"],
  ["andersen", "Andersen"],
  ["contexts", "Context selector"],
] as const;

/** Under the solver's editor: the buttons that run and check it, what it printed, and what went wrong. */
export class SolverPanel extends SessionElement {
  declare edit: (work: Work) => void;
  declare notices: Notices;
  declare openCase: ((one: Case) => void) | undefined;

  constructor() {
    super();
    follow(this, () => [this.session.solving]);
  }

  protected override render(): unknown {
    const { solving, work } = this.session;
    const { phase, isBusy, output, checked } = solving;
    const { assignment } = work.settings.solver ?? {};
    const check = (): void =>
      void solving.check(solverText(work), assignment ?? "", fetchSuite).then(() => this.#showFault());
    const printed = output.map(({ text, isError }) => html`<span class=${isError ? "error" : ""}>${text}</span>`);
    return html`${printed.length > 0 ? html`<div class="run-output" role="region" aria-label="Output" tabindex="0"><pre>${printed}</pre></div>` : nothing}
      ${checked ? this.#verdict(checked) : nothing}
      <div class="run-bar solver-bar" data-solver=${phase.name}>
        <button
          type="button"
          class="run"
          title="Runs the solver on this program’s facts, in a sandbox in this browser"
          @click=${() => (isBusy ? solving.stop() : this.#run())}
        >
          ${icon(isBusy ? "stop" : "play")}${isBusy ? "Stop" : "Run solver"}
        </button>
        ${assignment && !isBusy ? html`<button type="button" title="Compares it with the assignment’s solution on every bundled case" @click=${check}>Check</button>` : nothing}
        ${isBusy ? nothing : this.#starts()}
        ${isBusy ? nothing : iconButton("download", `Download ${SOLVER_NAME}`, () => download(SOLVER_NAME, new Blob([solverText(work)])))}
        <div class="run-status" role="status">${this.#status()}</div>
      </div>`;
  }

  #status(): unknown {
    const { phase, fault, share, solved, checked } = this.session.solving;
    if (phase.name === "failed") return html`<span class="problem">${phase.cause}</span>`;
    if (phase.name !== "idle") return activity(phase, "Running the solver", share);
    if (!fault)
      return solved && !checked
        ? html`<span class="hint">It found ${plural(Object.values(solved.graph).flat().length, "edge")}.</span>`
        : nothing;
    return html`<span class="problem"
      ><button type="button" class="text place" @click=${() => this.#showFault()}>Line ${fault.line}</button>:
      ${fault.error}</span
    >`;
  }

  #verdict({ cases, passed, failure }: Checked): TemplateResult {
    if (!failure)
      return html`<div class="solver-verdict" role="status" data-check="passed">All ${cases} cases pass.</div>`;
    const { name, files } = failure.case;
    const edges = (word: string, all: string[]): unknown =>
      all.map((edge) => html`<li><b>${word}</b> <code>${edge}</code></li>`);
    const { openCase } = this;
    return html`<div class="solver-verdict" role="status" data-check="failed" tabindex="0">
      <p>
        The smallest case that fails is <code>${name}</code>, after ${passed} of ${cases} that pass.
        ${openCase ? html`<button type="button" class="text" @click=${() => this.#open(failure.case)}>Open it</button>` : nothing}
      </p>
      <ul>
        ${edges("missing", failure.missing)}${edges("extra", failure.extra)}
      </ul>
      ${files.map(({ path, text }) => html`<pre>${files.length > 1 ? `# ${path}\n` : ""}${text.trimEnd()}</pre>`)}
    </div>`;
  }

  #open(one: Case): void {
    this.openCase?.(one);
    this.session.look({ file: SOLVER_PATH });
  }

  #starts(): TemplateResult {
    const choose = (event: Event): void => {
      const select = event.target as HTMLSelectElement;
      const [id = "", part] = select.value.split(" ");
      select.value = "";
      void this.#startFrom(id, part === "solution");
    };
    const group = (label: string, part: string): TemplateResult =>
      html`<optgroup label=${label}>
        ${ASSIGNMENTS.map(([id, title]) => html`<option value="${id} ${part}">${title}: ${part}</option>`)}
      </optgroup>`;
    return html`<select aria-label="Start from" @change=${choose}>
      <option value="" hidden>Start from…</option>
      <option value="starter">Direct calls only</option>
      ${group("Assignments", "skeleton")}${group("Reference solutions", "solution")}
    </select>`;
  }

  async #startFrom(id: string, isSolution: boolean): Promise<void> {
    const { session } = this;
    const found = (await session.solving.assignments()).find((one) => one.id === id);
    const before = session.settings.solver;
    session.solving.clear();
    this.edit(withSolver(session.work, found?.[isSolution ? "solution" : "skeleton"] ?? STARTER, found?.id ?? ""));
    const undo = (): void => this.edit(withSolver(session.work, before?.text ?? "", before?.assignment ?? ""));
    if (before) this.notices.show({ text: "Replaced your solver.", action: { label: "Undo", run: undo } });
  }

  async #run(): Promise<void> {
    const { session } = this;
    // The comparator and a link need it to be a part of the work.
    if (!session.settings.solver) this.edit(withSolver(session.work, STARTER));
    await session.solving.solve(solverText(session.work), session.work.files);
    session.analyse();
    this.#showFault();
  }

  #showFault(): void {
    const { fault } = this.session.solving;
    if (!fault) return;
    const { line, source } = fault;
    const text = source.split(/\r\n?|\n/)[line - 1] ?? "";
    const column = text.length - text.trimStart().length + 1;
    this.session.reveal({ file: SOLVER_PATH, line, column, endLine: line, endColumn: text.length + 1 });
  }
}

customElements.define("callscope-solver", SolverPanel);
