import { html, nothing, type TemplateResult } from "lit";
import type { Trace } from "../../generated/wire.ts";
import { OUTPUT_LIMIT, RUN_SECONDS } from "../../base/limits.ts";
import { scriptOf, withRun, type Work } from "../../model/work/work.ts";
import { follow, SessionElement } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";
import { activity } from "./activity.ts";

/** Under the editor: the button that runs the program, then what it printed and how it ended. */
export class RunPanel extends SessionElement {
  static override properties = { path: {} };
  /** The file in the editor, which runs if there is no `main.py`. */
  declare path: string;
  declare edit: (work: Work) => void;
  #timedOut: string | undefined;

  constructor() {
    super();
    follow(this, () => [this.session.runner]);
  }

  protected override render(): unknown {
    const { runner, explorer, work } = this.session;
    const { phase, isBusy } = runner;
    const trace = phase.name === "idle" && work.truth?.run ? explorer.picture?.report.trace : undefined;
    const script = scriptOf(work.files, this.path);
    return html`${this.#output(trace)}
      <div class="run-bar" data-run=${phase.name}>
        <button
          type="button"
          class="run"
          title=${isBusy ? nothing : `Runs ${script} in a sandbox in this browser, and records its calls`}
          @click=${() => (isBusy ? runner.stop() : this.#run(script))}
        >
          ${icon(isBusy ? "stop" : "play")}${isBusy ? "Stop" : "Run for ground truth"}
        </button>
        <div class="run-status" role="status">
          ${phase.name === "failed" ? html`<span class="problem">${phase.cause} Nothing was recorded.</span>` : nothing}
          ${trace ? this.#ending(trace) : activity(phase, `Running ${script}`)}
        </div>
      </div>`;
  }

  #run(script: string): Promise<void> {
    const { session } = this;
    const { files } = session.work;
    const libraries = session.work.case === undefined ? [] : session.stubs;
    return session.runner.start(async (run, signal) => {
      const { json, timedOut } = await run({ files, script, libraries });
      const { truth } = await session.analyser.readRun(json);
      signal.throwIfAborted();
      this.#timedOut = timedOut ? json : undefined;
      this.edit(withRun(session.work, files, json, truth));
    });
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
