// embed.js. It stays tiny, since every page of a course loads it: the rest comes when an element is scrolled to.

import type { Widget } from "./widget.ts";

const ATTRIBUTES = "algorithms language case link view algorithm step edge theme readonly exercise pointers playground";
/** How near the screen an element starts to load. */
const NEAR = "400px";

class CallScope extends HTMLElement {
  static observedAttributes = ATTRIBUTES.split(" ");
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #sight = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && void this.#load(),
    { rootMargin: NEAR },
  );
  #widget: Widget | undefined;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":host(:not([hidden])) { display: block; margin-block: 1em }");
    this.#root.adoptedStyleSheets = [sheet];
    this.#showPlainCode();
  }

  connectedCallback(): void {
    if (this.#widget) return;
    if (this.hasAttribute("data-eager")) void this.#load();
    else this.#sight.observe(this);
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    // An element that is only moved keeps the reader's edits.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#widget?.close();
      this.#widget = undefined;
      this.#showPlainCode();
    });
  }

  attributeChangedCallback(): void {
    this.#widget?.refresh();
  }

  #showPlainCode(...before: Node[]): void {
    this.#root.replaceChildren(...before, document.createElement("slot"));
  }

  async #load(): Promise<void> {
    this.#sight.disconnect();
    try {
      const { Widget } = await import("./widget.ts");
      if (this.isConnected) this.#widget ??= new Widget(this, this.#root, import.meta.url);
    } catch (error) {
      const textContent = `Callscope could not be loaded (${String(error)}). Reload the page to try again.`;
      this.#showPlainCode(Object.assign(document.createElement("p"), { role: "alert", textContent }));
    }
  }
}

// A page may well have the script once for each snippet, under different addresses.
if (!customElements.get("call-scope")) customElements.define("call-scope", CallScope);
