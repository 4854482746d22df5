import type { ReactiveControllerHost } from "lit";
import type { Size } from "../../drawing/layout/types.ts";

/** The room that an element has, in pixels. */
export interface Room extends Size {
  em: number;
  /** Its height is not given, but follows what it holds: its stylesheet sets `--flows`. */
  flows: boolean;
}

/** Renders its host again when an element without padding changes size. Use as `ref(measure.attach)`. */
export class Measure {
  /** Absent until the element is on show. */
  room: Room | undefined;
  readonly #host: ReactiveControllerHost;
  readonly #resized: ((room: Room) => void) | undefined;
  readonly #observer = new ResizeObserver(() => this.#measure());
  #element: Element | undefined;
  #isNew = false;

  constructor(host: ReactiveControllerHost, resized?: (room: Room) => void) {
    [this.#host, this.#resized] = [host, resized];
    host.addController({
      hostConnected: () => this.attach(this.#element),
      hostDisconnected: () => this.#observer.disconnect(),
      // The observer would wait for a frame, and a page that is out of sight has none.
      hostUpdated: () => this.#isNew && queueMicrotask(() => this.#measure()),
    });
  }

  readonly attach = (element?: Element): void => {
    this.#observer.disconnect();
    [this.#element, this.#isNew] = [element, true];
    if (element) this.#observer.observe(element);
  };

  #measure(): void {
    this.#isNew = false;
    if (!this.#element?.clientWidth) return;
    const { clientWidth: width, clientHeight: height } = this.#element;
    const style = getComputedStyle(this.#element);
    const room = { width, height, em: parseFloat(style.fontSize), flows: style.getPropertyValue("--flows") === "1" };
    if (JSON.stringify(room) === JSON.stringify(this.room)) return;
    this.room = room;
    this.#resized?.(room);
    this.#host.requestUpdate();
  }
}
