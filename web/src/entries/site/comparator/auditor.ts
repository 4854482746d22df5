import type { Engine } from "../../../model/engine/engine.ts";
import type { Case, CaseAudit } from "../../../generated/wire.ts";
import { RunError, Runner } from "../../../model/session/runner.ts";
import type { NamedSuite } from "./measurer.ts";

export interface Checked {
  case: Case;
  /** Why it has no audit. */
  problem?: string;
  audit?: CaseAudit;
  /** The tracer's result. */
  json?: string;
}

/** Runs each program of a suite in the sandbox, and holds what the runs say of its truths. */
export class Auditor extends Runner {
  source: NamedSuite | undefined;
  checked: Checked[] = [];
  readonly #engine: Engine;

  constructor(engine: Engine) {
    super(async (installed) => ({ tracer: await engine.call("tracerSource", []), installed }));
    this.#engine = engine;
  }

  /** The cases share an interpreter, since a new one takes seconds. One that breaks it costs only itself. */
  check(source: NamedSuite): Promise<void> {
    const { cases, stubs } = source.suite;
    return this.start(async (run, signal) => {
      const checked: Checked[] = [];
      [this.source, this.checked] = [source, checked];
      for (const one of cases) {
        if (!one.files.some(({ path }) => path === "main.py")) {
          checked.push({ case: one, problem: "It has no main.py." });
          continue;
        }
        try {
          const { json } = await run({ files: one.files, script: "main.py", libraries: stubs });
          checked.push({ case: one, json, ...(await this.#engine.call("auditCase", [one, json])) });
        } catch (error) {
          if (signal.aborted || !(error instanceof RunError)) throw error;
          checked.push({ case: one, problem: error.message });
        }
      }
    });
  }

  override clear(): void {
    this.source = undefined;
    super.clear();
  }
}
