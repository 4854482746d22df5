import { html, type ReactiveControllerHost, type TemplateResult } from "lit";
import type { Session } from "../../model/session/session.ts";
import { messageOf } from "../../base/text.ts";
import { CANCELLED } from "../../model/engine/engine.ts";

/** A recorded run takes several times as long as the first. Past this, it waits to be asked for. */
const QUICK_MILLISECONDS = 1000;

/** One view's question about the session's work, which may cost another run. A new question supersedes the last. */
export class Inquiry<Answer> {
  /** The last one, which stays while the next is on its way. */
  answer: Answer | undefined;
  state: "waiting" | "held" | "answered" | "failed" = "waiting";
  readonly #host: ReactiveControllerHost;
  readonly #waiting: string | undefined;
  #problem = "";
  #asked: unknown[] = [];
  #job = new AbortController();
  #start: (() => void) | undefined;

  /** A question that needs no run of its own has words for its wait, and is never held. */
  constructor(host: ReactiveControllerHost, waiting?: string) {
    [this.#host, this.#waiting] = [host, waiting];
    host.addController({ hostDisconnected: () => this.#drop() });
  }

  /** Call before each render. Nothing is asked while the work and the `subject` stay the same. */
  follow(session: Session, subject: string, ask: (signal: AbortSignal) => Promise<Answer>): void {
    const { work, analyser } = session;
    if (this.#asked[0] !== subject) this.answer = undefined;
    const asked = [subject, work.files, work.settings, analyser.report];
    if (analyser.pending.size > 0) return this.#drop(subject);
    if (asked.every((part, index) => part === this.#asked[index])) return;
    this.#drop();
    this.#asked = asked;
    this.#start = () => void this.#run(ask);
    const isSlow = [...analyser.report.outcomes.values()].some(
      (outcome) => "milliseconds" in outcome && outcome.milliseconds > QUICK_MILLISECONDS,
    );
    if (isSlow && !this.#waiting) [this.state, this.answer] = ["held", undefined];
    else this.#start();
  }

  /** What to show in place of an answer. `action` labels the button that asks. */
  placeholder(action: string): TemplateResult {
    const start = (): void => this.#start?.();
    const cancel = (): void => this.#job.abort(CANCELLED);
    const [text, label, click] = {
      held: ["This runs the analysis again, which takes a while on a program of this size.", action, start] as const,
      failed: [this.#problem, "Try again", start] as const,
      waiting: [this.#waiting ?? "Recording the run…", "Cancel", cancel] as const,
    }[this.state === "answered" ? "waiting" : this.state];
    return html`<div class="placeholder inquiry" data-state=${this.state}>
      <p role=${this.state === "failed" ? "alert" : "status"}>${text}</p>
      <button type="button" @click=${click}>${label}</button>
    </div>`;
  }

  #drop(subject?: string): void {
    this.#job.abort();
    [this.#asked, this.state] = [[subject], "waiting"];
  }

  async #run(ask: (signal: AbortSignal) => Promise<Answer>): Promise<void> {
    const { signal } = (this.#job = new AbortController());
    this.state = "waiting";
    this.#host.requestUpdate();
    try {
      const answer = await ask(signal);
      signal.throwIfAborted();
      [this.answer, this.state] = [answer, "answered"];
    } catch (error) {
      if (signal.aborted && signal.reason !== CANCELLED) return;
      const message = messageOf(error);
      this.#problem = message.charAt(0).toUpperCase() + message.slice(1);
      [this.answer, this.state] = [undefined, "failed"];
    }
    this.#host.requestUpdate();
  }
}
