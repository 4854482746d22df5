import { nothing, type ReactiveControllerHost } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { dialog } from "./controls.ts";

/** The one dialog that an element has open, if any. */
export class Modal {
  readonly #host: ReactiveControllerHost;
  #shown: { title: string; body: () => unknown } | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  show(title: string, body: () => unknown): void {
    this.#shown = { title, body };
    this.#host.requestUpdate();
  }

  render(): unknown {
    const shown = this.#shown;
    const closed = (): void => {
      if (this.#shown === shown) this.#shown = undefined;
      this.#host.requestUpdate();
    };
    return shown ? keyed(shown, dialog(shown.title, shown.body(), closed)) : nothing;
  }
}
