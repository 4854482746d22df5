import type { ReactiveControllerHost } from "lit";
import { forEach, inSlices } from "../../base/slices.ts";
import { hookOf } from "../../drawing/shapes.ts";
import type { Picture } from "../../model/graph/explorer.ts";

interface List {
  element: HTMLElement;
  /** What it was made from. */
  inputs: unknown[];
  job: AbortController;
  isWhole: boolean;
}

/**
 * Scripts are promised one element for each of an algorithm's edges, also where it has no pane to draw them in. A big
 * project has hundreds of thousands, so they are made in slices, and those of the whole graph outlast a focus.
 */
export class EdgeHooks {
  readonly #host: ReactiveControllerHost;
  readonly #lists = new Map<string, List>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  of(algorithm: string, { report, subgraph, filter }: Picture): Pick<List, "element" | "isWhole"> {
    const isFocused = subgraph.focus !== undefined;
    const slot = `${algorithm} ${isFocused}`;
    // Another algorithm's result changes nothing in this one's list, unless it changes what is around the focus.
    const inputs = [report.outcomes.get(algorithm), filter, isFocused && subgraph];
    const known = this.#lists.get(slot);
    if (known?.inputs.every((input, index) => input === inputs[index])) return known;
    known?.job.abort();

    const list = { element: document.createElement("div"), inputs, job: new AbortController(), isWhole: false };
    list.element.hidden = true;
    this.#lists.set(slot, list);
    const filling = forEach(subgraph.edges, ({ key, marks }) => {
      const attribute = hookOf(marks[algorithm]);
      if (attribute) list.element.appendChild(document.createElement("span")).setAttribute(attribute, key);
    });
    inSlices(filling, list.job.signal, () => {
      list.isWhole = true;
      this.#host.requestUpdate();
    });
    return list;
  }
}
