import type { ReactiveControllerHost } from "lit";
import { inSlices, type Pausable } from "../../base/slices.ts";
import { hookOf } from "../../drawing/shapes.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { ComparedEdge } from "../../model/graph/verdicts.ts";

const BATCH = 1000;

/**
 * Scripts are promised one element for each of an algorithm's edges, also where it has no pane to draw them in. A big
 * project has hundreds of thousands, so they are added and removed in batches.
 */
class HookList {
  readonly element = Object.assign(document.createElement("div"), { hidden: true });
  isWhole = false;
  #inputs: unknown[] = [];
  #job = new AbortController();

  follow(algorithm: string, { report, subgraph, filter }: Picture, finished: () => void): void {
    // Another algorithm's result changes nothing in this list, unless it changes what is around the focus.
    const inputs = [report.outcomes.get(algorithm), filter, subgraph.focus !== undefined && subgraph];
    if (inputs.every((input, index) => input === this.#inputs[index])) return;
    this.#job.abort();
    [this.#inputs, this.isWhole, this.#job] = [inputs, false, new AbortController()];
    let isLate = false;
    inSlices(this.#refill(algorithm, subgraph.edges), this.#job.signal, () => {
      this.isWhole = true;
      if (isLate) finished();
    });
    isLate = true;
  }

  *#refill(algorithm: string, edges: ComparedEdge[]): Pausable<void> {
    for (const batch of [...this.element.children]) yield batch.remove();
    for (let start = 0; start < edges.length; start += BATCH) {
      const batch = document.createElement("div");
      for (const { key, marks } of edges.slice(start, start + BATCH)) {
        const attribute = hookOf(marks[algorithm]);
        if (attribute) batch.appendChild(document.createElement("span")).setAttribute(attribute, key);
      }
      yield this.element.append(batch);
    }
  }
}

export class EdgeHooks {
  readonly #host: ReactiveControllerHost;
  readonly #lists = new Map<string, HookList>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  of(algorithm: string, picture: Picture): Pick<HookList, "element" | "isWhole"> {
    const list = this.#lists.get(algorithm) ?? new HookList();
    this.#lists.set(algorithm, list);
    list.follow(algorithm, picture, () => this.#host.requestUpdate());
    return list;
  }
}
