import { html, nothing, type TemplateResult } from "lit";
import type { Trace } from "../../generated/wire.ts";
import { OUTPUT_LIMIT, RUN_SECONDS } from "../../base/limits.ts";
import { commandOf, launchOf, whyNothingRuns, whyNoTruth } from "../../model/session/launch.ts";
import { withRun, type Work } from "../../model/work/work.ts";
import { follow, SessionElement } from "../ui/element.ts";
import { sortReleases } from "../../model/engine/releases.ts";
import { icon } from "../ui/icons.ts";
import { activity } from "./activity.ts";

/** Under the editor: the button that runs the program, then what it printed and how it ended. */
export class RunPanel extends SessionElement {
  static override properties = { path: {} };
  /** The file in the editor, which runs if there is no `main.py`. */
  declare path: string;
  declare edit: (work: Work) => void;
  #timedOut: string | undefined;
  #command = "";
  /** The files that Run was pressed for, if they have no script. */
  #unrunnable: Work["files"] | undefined;

  constructor() {
    super();
    follow(this, () => [this.session.runner]);
  }

  protected override render(): unknown {
    const { runner, explorer, work } = this.session;
    const { phase, isBusy } = runner;
    const trace = phase.name === "idle" && work.truth?.run ? explorer.picture?.report.trace : undefined;
    const launch = launchOf(work.files, this.path);
    const refusal = !launch && !isBusy && this.#unrunnable === work.files && whyNothingRuns(work.files);
    const problem = refusal || (phase.name === "failed" && `${phase.cause} Nothing was recorded.`);
    return html`${this.#output(trace)}
      <div class="run-bar" data-run=${refusal ? "failed" : phase.name}>
        <button
          type="button"
          class="run"
          title=${isBusy || !launch ? nothing : `Runs ${commandOf(launch)} in a sandbox in this browser, and records its calls`}
          @click=${() => (isBusy ? runner.stop() : this.#run())}
        >
          ${icon(isBusy ? "stop" : "play")}${isBusy ? "Stop" : "Run for ground truth"}
        </button>
        <div class="run-status" role="status">
          ${problem ? html`<span class="problem">${problem}</span>` : trace ? this.#ending(trace) : activity(phase, `Running ${this.#command}`)}
        </div>
      </div>`;
  }

  async #run(): Promise<void> {
    const { session } = this;
    const { files, settings } = session.work;
    const launch = launchOf(files, this.path);
    this.#unrunnable = launch ? undefined : files;
    if (!launch) return session.runner.clear();
    this.#command = commandOf(launch);
    const installed = sortReleases(settings.libraries).installed.flatMap(
      (name) => session.libraries.get(name)?.files ?? [],
    );
    const libraries = session.work.case === undefined ? [] : session.stubs;
    await session.runner.start(async (run, signal) => {
      const { json, timedOut } = await run({ ...launch, files, libraries });
      const { trace, truth } = await session.analyser.readRun(json);
      signal.throwIfAborted();
      const problem = whyNoTruth(trace, launch, timedOut);
      if (problem) throw new Error(problem);
      this.#timedOut = timedOut ? json : undefined;
      this.edit(withRun(session.work, files, json, truth));
    }, installed);
  }

  #ending({ python, partial, error, exitCode }: Trace): TemplateResult {
    if (!partial) return html`<span class="hint">Recorded with Python ${python}</span>`;
    const cause =
      this.#timedOut === this.session.work.truth?.run?.json
        ? `Interrupted at the limit of ${RUN_SECONDS} s`
        : error
          ? `Raised ${error.type}`
          : exitCode
            ? `Exited with code ${exitCode}`
            : "Some calls were not traced";
    return html`<span class="problem"><b>Partial.</b> ${cause}</span>`;
  }

  #output(trace: Trace | undefined): unknown {
    const { output, isOutputCut } = this.session.runner;
    const parts = output.map(({ text, isError }) => html`<span class=${isError ? "error" : ""}>${text}</span>`);
    if (isOutputCut) parts.push(html`<i>Output is cut after ${OUTPUT_LIMIT.toLocaleString("en")} characters.</i>`);
    // The traceback was printed too, but that copy may have been cut, or lost in a reload.
    if (trace?.error && (isOutputCut || output.length === 0))
      parts.push(html`<span class="error">${trace.error.traceback.slice(-OUTPUT_LIMIT)}</span>`);
    parts.push(...(trace?.warnings ?? []).map((warning) => html`<i>${warning}</i>`));
    if (parts.length === 0) return nothing;
    return html`<div class="run-output" role="region" aria-label="Output" tabindex="0"><pre>${parts}</pre></div>`;
  }
}

customElements.define("callscope-run", RunPanel);
