import type { SourceFile } from "../../generated/wire.ts";
import type { Engine } from "./engine.ts";
import { RemoteWorkspace } from "./remote-workspace.ts";

/** Below this many characters, starting another worker takes longer than the runs that it would take over. */
const WORTH_SHARING = 500_000;
/** It follows no values, so on a big project it has the first graph soonest. */
export const QUICKEST = "cha";
/** The slowest first. Started early, they do not keep one worker busy long after the others. */
const SLOW = ["fusion", "jarvis", "steensgaard", "nocfg"];

/** One worker, with its own copy of the project. */
export class Lane {
  readonly engine: Engine;
  readonly workspace: RemoteWorkspace;
  /** Holds the pinned version, which is analysed again only when the settings change. */
  readonly pinned: RemoteWorkspace;

  constructor(engine: Engine) {
    this.engine = engine;
    this.workspace = new RemoteWorkspace(engine);
    this.pinned = new RemoteWorkspace(engine);
  }
}

/** The workers of one analyser. An algorithm stays with its worker, which has its graph and can follow an edit. */
export class Lanes {
  readonly first: Lane;
  readonly #most: number;
  #others: Lane[] = [];
  readonly #owners = new Map<string, Lane>();

  constructor(engine: Engine, most: number) {
    this.first = new Lane(engine);
    this.#most = most;
  }

  of(algorithm: string): Lane {
    return this.#owners.get(algorithm) ?? this.first;
  }

  /** Ends all workers but the first. */
  narrow(): void {
    for (const { engine } of this.#others.splice(0)) engine.release();
    this.#owners.clear();
  }

  /** Calls `run` for each algorithm, one at a time in each lane, and settles when all lanes have stopped. */
  async share(
    files: SourceFile[],
    algorithms: string[],
    run: (algorithm: string, lane: Lane) => Promise<void>,
  ): Promise<void> {
    const isLarge = files.reduce((size, { text }) => size + text.length, 0) >= WORTH_SHARING;
    if (!isLarge) this.narrow();
    while (isLarge && 1 + this.#others.length < Math.min(this.#most, algorithms.length))
      this.#others.push(new Lane(this.first.engine.sibling()));

    const rank = (id: string): number => (isLarge && SLOW.includes(id) ? SLOW.indexOf(id) : SLOW.length);
    const waiting = algorithms.toSorted((a, b) => Number(b === QUICKEST) - Number(a === QUICKEST) || rank(a) - rank(b));
    const work = async (lane: Lane): Promise<void> => {
      for (;;) {
        const next = waiting.findIndex((id) => (this.#owners.get(id) ?? lane) === lane);
        const [algorithm] = next < 0 ? [] : waiting.splice(next, 1);
        if (algorithm === undefined) return;
        this.#owners.set(algorithm, lane);
        await run(algorithm, lane);
      }
    };
    for (const ending of await Promise.allSettled([this.first, ...this.#others].map(work)))
      if (ending.status === "rejected") throw ending.reason;
  }
}
