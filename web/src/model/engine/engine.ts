import type { Calls, Reply, Request } from "./worker.ts";

/** How long an abandoned call may go on. Waiting a moment is cheaper than parsing again in a new worker. */
const GRACE_MILLISECONDS = 750;

/** As the reason for an abort, it ends the call with no grace. */
export const CANCELLED = new Error("Cancelled.");

/** What an engine needs of a worker. */
export interface Port {
  onmessage: ((event: MessageEvent<Reply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(request: Request): void;
  terminate(): void;
}

/** Runs calls in a worker, one at a time, so that a failure costs only the call that caused it. */
export class Engine {
  /** Counts replaced workers: what an earlier generation was told is gone. */
  generation = 0;
  readonly #spawn: () => Port;
  #worker: Port | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spawn: () => Port) {
    this.#spawn = spawn;
  }

  /** Another engine of the same kind. */
  sibling(): Engine {
    return new Engine(this.#spawn);
  }

  /** Ends the worker once it is idle, which frees its memory. The next call starts a new one. */
  release(): void {
    this.#queue = this.#queue.then(() => this.#replace());
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const result = this.#queue.then(() => this.#send({ name, args }, signal));
    this.#queue = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<Calls[Name]>>>;
  }

  async #send(request: Request, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= this.#spawn());
    let timer: ReturnType<typeof setTimeout> | undefined;
    const reply = await new Promise<Reply>((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => resolve({ error: event.message || "The worker could not be loaded." });
      const abandon = (): void => {
        const grace = signal?.reason === CANCELLED ? 0 : GRACE_MILLISECONDS;
        timer = setTimeout(() => resolve({ error: CANCELLED.message }), grace);
      };
      signal?.addEventListener("abort", abandon, { once: true });
      worker.postMessage(request);
    });
    clearTimeout(timer);

    // After a panic or a stack overflow, a wasm instance looks healthy but is not.
    if ("error" in reply) {
      this.#replace();
      throw new Error(reply.error);
    }
    return reply.value;
  }

  #replace(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.generation++;
  }
}
