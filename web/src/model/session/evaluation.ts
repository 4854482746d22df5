import type { Answer } from "../../generated/wire.ts";
import { Observable } from "../../base/observable.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Session } from "./session.ts";
import { messageOf } from "../../base/text.ts";
import type { Phase } from "./runner.ts";

/**
 * Hybrid evaluation: answers an algorithm's questions in the sandbox, round after round. The answers are never
 * stored or shared, and only `start` gets new ones, so nothing is evaluated but on a click.
 */
export class Evaluation extends Observable {
  phase: Phase = { name: "idle" };
  readonly #session: Session;
  readonly #setup: () => Promise<{ source: string; rounds: number }>;
  #job = new AbortController();

  constructor(session: Session, setup: () => Promise<{ source: string; rounds: number }>) {
    super();
    this.#session = session;
    this.#setup = setup;
  }

  get isBusy(): boolean {
    return this.phase.name !== "idle" && this.phase.name !== "failed";
  }

  async start(algorithm: string): Promise<void> {
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    const enter = (phase: Phase): void => {
      if (!signal.aborted) this.#enter(phase);
    };
    const progress = (share: number): void => enter(share < 1 ? { name: "downloading", share } : { name: "starting" });
    const { analyser, work } = this.#session;
    const answers: Record<string, Answer> = { ...analyser.answers };
    let sandbox: Sandbox | undefined;
    enter({ name: "running" });
    try {
      const [{ Sandbox }, { source, rounds }] = await Promise.all([import("../sandbox/sandbox.ts"), this.#setup()]);
      for (let round = 0; round < rounds; round++) {
        const questions = await analyser.questions(work, algorithm, answers, signal);
        if (questions.length === 0) break;
        for (const question of questions) {
          if (!sandbox?.isOpen) sandbox = await Sandbox.open({ evaluator: source }, progress, signal);
          if (this.phase.name !== "running") enter({ name: "running" });
          answers[question] = await sandbox.evaluate(question);
        }
      }
      signal.throwIfAborted();
      analyser.answers = answers;
      this.#session.analyse();
      enter({ name: "idle" });
    } catch (error) {
      enter({ name: "failed", cause: messageOf(error) });
    }
    sandbox?.close();
  }

  /** Turns evaluation off. The caller analyses again. */
  clear(): void {
    this.#session.analyser.answers = undefined;
    this.stop();
  }

  stop(): void {
    this.#job.abort();
    this.#enter({ name: "idle" });
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.changed();
  }
}
