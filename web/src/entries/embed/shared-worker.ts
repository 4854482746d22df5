// One worker that looks to each engine like its own. An engine ends its worker to cancel a call, and after a failure.
// The others then lose their workspaces, so the calls that made those are kept, and made again when next needed.

import type { Port } from "../../model/engine/engine.ts";
import type { Reply, Request } from "../../model/engine/worker.ts";

export class WorkerShare {
  readonly #spawn: () => Port;
  #worker: Port | undefined;
  /** The tenants whose workspaces the present worker has. */
  readonly #housed = new Set<Tenant>();
  #running: { tenant: Tenant; end: (reply: Reply) => void } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spawn: () => Port) {
    this.#spawn = spawn;
  }

  port(): Port {
    const tenant = new Tenant();
    const port: Port = {
      onmessage: null,
      onerror: null,
      postMessage: (request) =>
        this.#inTurn(async () => {
          const data = await this.#serve(tenant, request);
          port.onmessage?.(new MessageEvent("message", { data }));
        }),
      terminate: () => this.#evict(tenant),
    };
    return port;
  }

  #inTurn(action: () => Promise<void>): void {
    this.#queue = this.#queue.then(action);
  }

  async #serve(tenant: Tenant, request: Request): Promise<Reply> {
    if (tenant.hasLeft) return LEFT;
    const lost = this.#housed.has(tenant) ? [] : tenant.history;
    this.#housed.add(tenant);
    for (const earlier of lost) {
      const reply = await this.#send(tenant, earlier);
      if ("error" in reply) return reply;
    }
    tenant.remember(request);
    return this.#send(tenant, request);
  }

  async #send(tenant: Tenant, request: Request): Promise<Reply> {
    const reply = await new Promise<Reply>((end) => {
      this.#running = { tenant, end };
      const worker = (this.#worker ??= this.#spawn());
      worker.onmessage = ({ data }) => end(data);
      worker.onerror = ({ message }) => end({ error: message || BLOCKED });
      worker.postMessage(request);
    }).catch((): Reply => ({ error: BLOCKED }));
    this.#running = undefined;
    if ("error" in reply) {
      this.#worker?.terminate();
      this.#worker = undefined;
      this.#housed.clear();
    }
    return reply;
  }

  #evict(tenant: Tenant): void {
    tenant.hasLeft = true;
    if (this.#running?.tenant === tenant) this.#running.end(LEFT);
    this.#inTurn(async () => {
      if (!this.#housed.delete(tenant)) return;
      for (const id of new Set(tenant.history.map(({ args }) => args[0])))
        await this.#send(tenant, { name: "closeWorkspace", args: [id] });
    });
  }
}

const LEFT: Reply = { error: "Cancelled." };
const BLOCKED = "the worker could not be started. The page’s content security policy must allow “worker-src blob:”.";

class Tenant {
  hasLeft = false;
  /** The calls that bring a new worker to where this tenant is. */
  history: Request[] = [];

  remember(request: Request): void {
    if (!["setFiles", "setLibraries", "analyse", "closeWorkspace"].includes(request.name)) return;
    this.history = this.history.filter((earlier) => !supersedes(request, earlier));
    if (request.name !== "closeWorkspace") this.history.push(request);
  }
}

function supersedes({ name, args: [workspace, algorithm] }: Request, earlier: Request): boolean {
  if (earlier.args[0] !== workspace) return false;
  if (name === "analyse") return earlier.name === name && earlier.args[1] === algorithm;
  return name === "closeWorkspace" || earlier.name === name || earlier.name === "analyse";
}
