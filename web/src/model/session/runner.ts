import { OUTPUT_LIMIT } from "../../base/limits.ts";
import { Observable } from "../../base/observable.ts";
import type { Entry } from "../files/read.ts";
import type { Problem, Program, Tool } from "../sandbox/protocol.ts";
import type { Sandbox, Traced } from "../sandbox/sandbox.ts";
import { messageOf } from "../../base/text.ts";

export type Phase =
  | { name: "idle" | "starting" | "running" }
  | { name: "downloading"; share: number }
  /** Nothing was recorded. */
  | { name: "failed"; cause: string };

export interface Printed {
  text: string;
  isError: boolean;
}

/** Python started, but this program ended it. The next run starts another. */
export class RunError extends Error {}

/** Runs programs in a sandbox, and holds what there is to show meanwhile. Pyodide is loaded on first use. */
export class Runner<Job extends Program | Problem = Program> extends Observable {
  phase: Phase = { name: "idle" };
  output: Printed[] = [];
  readonly #tool: (installed: Entry[]) => Promise<Tool>;
  #job = new AbortController();

  constructor(tool: (installed: Entry[]) => Promise<Tool>) {
    super();
    this.#tool = tool;
  }

  get isBusy(): boolean {
    return this.phase.name !== "idle" && this.phase.name !== "failed";
  }

  get isOutputCut(): boolean {
    return this.output.reduce((length, { text }) => length + text.length, 0) > OUTPUT_LIMIT;
  }

  /**
   * Lends `use` a new interpreter, so that no earlier program can have changed it. It can import what is `installed`.
   * A failure becomes the phase.
   */
  async start(
    use: (run: (program: Job) => Promise<Traced>, signal: AbortSignal) => Promise<void>,
    installed: Entry[] = [],
  ): Promise<void> {
    this.clear();
    const { signal } = (this.#job = new AbortController());
    const enter = (phase: Phase): void => {
      if (!signal.aborted) this.#enter(phase);
    };
    const progress = (share: number): void => enter(share < 1 ? { name: "downloading", share } : { name: "starting" });
    let sandbox: Sandbox | undefined;
    const run = async (program: Job): Promise<Traced> => {
      if (!sandbox) {
        const [{ Sandbox }, tool] = await Promise.all([import("../sandbox/sandbox.ts"), this.#tool(installed)]);
        sandbox = await Sandbox.open(tool, progress, signal);
      }
      this.output = [];
      enter({ name: "running" });
      return sandbox
        .run(program, (text, isError) => this.#print(text, isError))
        .catch((error: unknown) => {
          sandbox = undefined;
          throw new RunError(messageOf(error));
        });
    };
    progress(0);
    try {
      await use(run, signal);
      enter({ name: "idle" });
    } catch (error) {
      enter({ name: "failed", cause: messageOf(error) });
    }
    sandbox?.close();
  }

  stop(): void {
    this.#job.abort();
    this.#enter({ name: "failed", cause: "Stopped." });
  }

  clear(): void {
    this.#job.abort();
    this.output = [];
    this.#enter({ name: "idle" });
  }

  #print(text: string, isError: boolean): void {
    const last = this.output.at(-1);
    if (last?.isError === isError) last.text += text;
    else this.output.push({ text, isError });
    this.changed();
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.changed();
  }
}
