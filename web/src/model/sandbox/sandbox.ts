// Runs Python that nobody has vouched for. The browser draws the boundary, not this code: the frame has no origin,
// so no storage and no access to the page; its policy forbids every connection; and the program runs in the frame's
// worker, which cannot navigate and ends when the frame is removed.

import * as v from "valibot";
import type { Answer } from "../../generated/wire.ts";
import { EVALUATION_SECONDS, FILE_LIMIT, OUTPUT_LIMIT, RUN_SECONDS } from "../../base/limits.ts";
import { messageOf } from "../../base/text.ts";
import { downloadPyodide } from "./download.ts";
import guest from "./guest.ts?script";
import host from "./host.py?raw";
import { MessageSchema, type Boot, type Message, type Problem, type Program, type Tool } from "./protocol.ts";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; worker-src blob: data:";
/** Chromium starts no module worker from a `blob:` address here. */
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ data: { guest, boot }, ports }) => {
    onmessage = null;
    window.worker = new Worker("data:text/javascript," + encodeURIComponent(guest), { type: "module" });
    worker.postMessage(boot, ports);
  };
</script>`;

const START_SECONDS = 90;
/** How long a program has to obey the interrupt. */
const GRACE_SECONDS = 3;
const LONGEST_CAUSE = 2000;

export interface Traced {
  /** What the tracer wrote, or what the program forged: only the core's reader may interpret it. */
  json: string;
  timedOut: boolean;
}

export type OutputListener = (text: string, isError: boolean) => void;

/** One Python interpreter. Its methods throw a sentence for the user, and it is then closed. */
export class Sandbox {
  readonly #frame = document.createElement("iframe");
  readonly #channel = new MessageChannel();
  readonly #signal: AbortSignal;

  private constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Aborting `signal` stops the download, the start or a run. */
  static async open(tool: Tool, progress: (share: number) => void, signal: AbortSignal): Promise<Sandbox> {
    const pyodide = await downloadPyodide(progress, signal).catch((error: unknown) => {
      throw new Error(`Python could not be downloaded: ${messageOf(error)}.`);
    });
    progress(1);
    const seconds = "evaluator" in tool ? EVALUATION_SECONDS : RUN_SECONDS;
    const boot: Boot = { pyodide, tool, host, seconds, outputLimit: OUTPUT_LIMIT };
    const sandbox = new Sandbox(signal);
    const frame = sandbox.#frame;
    frame.setAttribute("sandbox", "allow-scripts");
    Object.assign(frame, { hidden: true, title: "Python sandbox", srcdoc: FRAME });
    frame.onload = () => frame.contentWindow?.postMessage({ guest, boot }, "*", [sandbox.#channel.port2]);
    document.body.append(frame);
    await sandbox.#until(START_SECONDS, `Python did not start within ${START_SECONDS} s.`, ({ type }) =>
      type === "ready" ? true : undefined,
    );
    return sandbox;
  }

  /** `listener` gets at most one character more than the output limit. */
  run(program: Program | Problem, listener?: OutputListener): Promise<Traced> {
    let room = OUTPUT_LIMIT + 1;
    this.#channel.port1.postMessage(program);
    const tooLong = `The program did not stop at the time limit of ${RUN_SECONDS} s, and was ended.`;
    return this.#until(RUN_SECONDS + GRACE_SECONDS, tooLong, (message) => {
      if (message.type === "traced" && message.json.length <= FILE_LIMIT) return message;
      if (message.type === "traced") throw new Error("The record of the run is too large for the page.");
      if (message.type !== "output" || !message.text || message.text.length > room) throw unexpected();
      room -= message.text.length;
      listener?.(message.text, message.isError);
      return undefined;
    });
  }

  /** An expression that ignores the time limit, or brings Python down, closes the sandbox. */
  async evaluate(question: string): Promise<Answer> {
    this.#channel.port1.postMessage(question);
    const tooLong = "The evaluation did not stop.";
    try {
      return await this.#until(EVALUATION_SECONDS + GRACE_SECONDS, tooLong, (message) =>
        message.type === "answered" ? message.answer : undefined,
      );
    } catch (error) {
      this.#signal.throwIfAborted();
      return { outcome: messageOf(error) === tooLong ? "timedOut" : "raised" };
    }
  }

  get isOpen(): boolean {
    return this.#frame.isConnected;
  }

  close(): void {
    this.#channel.port1.close();
    this.#frame.remove();
  }

  /** Hands each message to `read`, until that returns something. */
  async #until<T>(seconds: number, tooLong: string, read: (message: Message) => T | undefined): Promise<T> {
    const port = this.#channel.port1;
    const done = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      this.#signal.throwIfAborted();
      return await new Promise<T>((resolve, reject) => {
        timer = setTimeout(() => reject(new Error(tooLong)), seconds * 1000);
        this.#signal.addEventListener("abort", () => reject(new Error("Stopped.")), { signal: done.signal });
        port.onmessage = ({ data }: MessageEvent<unknown>) => {
          try {
            const { success, output } = v.safeParse(MessageSchema, data);
            if (!success) throw unexpected();
            if (output.type === "failed") throw new Error(`Python stopped: ${output.cause.slice(-LONGEST_CAUSE)}`);
            const result = read(output);
            if (result !== undefined) resolve(result);
          } catch (error) {
            reject(new Error(messageOf(error)));
          }
        };
      });
    } catch (error) {
      this.close();
      throw error;
    } finally {
      clearTimeout(timer);
      done.abort();
      port.onmessage = null;
    }
  }
}

function unexpected(): Error {
  return new Error("The program interfered with the tracer, and was ended.");
}
