import type { View } from "../work/work.ts";

/** Where the user is in a graph. */
export type Stop = Pick<View, "focus" | "within" | "unfolded">;

/** The stops so far, for Back and Forward. */
export class Trail {
  #stops: Stop[] = [];
  #index = -1;

  clear(): void {
    [this.#stops, this.#index] = [[], -1];
  }

  /** Another place than the present one is a new stop, and ends the way forward. */
  visit({ focus, within, unfolded }: Stop): void {
    const stop = { focus, within, unfolded };
    if (!isSamePlace(stop, this.peek(0))) this.#stops.length = ++this.#index;
    this.#stops[this.#index] = stop;
  }

  peek(steps: number): Stop | undefined {
    return this.#stops[this.#index + steps];
  }

  go(steps: number): Stop | undefined {
    const stop = this.peek(steps);
    if (stop) this.#index += steps;
    return stop;
  }

  /** Follows the browser's own Back or Forward, if that led to the next stop. */
  retrace(stop: Stop): void {
    this.#index += [0, -1, 1].find((steps) => isSamePlace(stop, this.peek(steps))) ?? 0;
  }
}

function isSamePlace(a: Stop, b: Stop | undefined): boolean {
  return b !== undefined && a.focus === b.focus && a.within === b.within;
}
