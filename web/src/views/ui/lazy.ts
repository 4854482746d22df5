import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";

/** A part of a view whose code is fetched when it is first shown. */
export class Lazy {
  readonly #host: ReactiveControllerHost;
  readonly #name: string;
  readonly #load: () => Promise<unknown>;
  #state: "unasked" | "loading" | "loaded" | "failed" = "unasked";

  constructor(host: ReactiveControllerHost, name: string, load: () => Promise<unknown>) {
    [this.#host, this.#name, this.#load] = [host, name, load];
  }

  show(content: TemplateResult): unknown {
    if (this.#state === "unasked") {
      this.#state = "loading";
      void this.#load()
        .then(
          () => (this.#state = "loaded"),
          () => (this.#state = "failed"),
        )
        .then(() => this.#host.requestUpdate());
    }
    if (this.#state !== "failed") return this.#state === "loaded" ? content : nothing;
    return html`<p class="callout" role="alert">
      The ${this.#name} could not be loaded. Reload the page to try again.
    </p>`;
  }
}
