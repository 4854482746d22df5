import type { ReactiveControllerHost } from "lit";
import type { Size } from "../../drawing/layout/types.ts";

/** The room that an element has, in pixels. */
export interface Room extends Size {
  em: number;
  /** Its height is not given, but follows what it holds: its stylesheet sets `--flows`. */
  flows: boolean;
}

/** Renders its host again when an element changes size. Use as `ref(measure.attach)`. */
export class Measure {
  /** Absent until the element is on show. */
  room: Room | undefined;
  readonly #observer: ResizeObserver;
  #element: Element | undefined;

  constructor(host: ReactiveControllerHost, resized: (room: Room) => void = () => undefined) {
    this.#observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      const { width, height } = entry.contentRect;
      const style = getComputedStyle(entry.target);
      this.room = { width, height, em: parseFloat(style.fontSize), flows: style.getPropertyValue("--flows") === "1" };
      resized(this.room);
      host.requestUpdate();
    });
    host.addController({
      hostConnected: () => this.attach(this.#element),
      hostDisconnected: () => this.#observer.disconnect(),
    });
  }

  readonly attach = (element?: Element): void => {
    this.#observer.disconnect();
    this.#element = element;
    if (element) this.#observer.observe(element);
  };
}
