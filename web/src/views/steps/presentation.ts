import { html, type ReactiveControllerHost, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";

/** How many steps each key goes. A presenter's remote sends the page keys. */
const STRIDES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** With these a slide deck around the element would turn its own slides. */
const GESTURES = ["wheel", "touchstart", "touchmove", "touchend", "pointerdown", "pointermove", "pointerup"];

/** A slide over the whole window, which has all the keys for as long as it is on. */
export class Presentation {
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #stride: (steps: number) => void;
  /** Aborting it gives the page back all that was taken. */
  #on: AbortController | undefined;
  #wantsFullScreen = false;

  constructor(host: ReactiveControllerHost & HTMLElement, stride: (steps: number) => void) {
    [this.#host, this.#stride] = [host, stride];
    host.addController({ hostDisconnected: () => this.leave() });
  }

  get isOn(): boolean {
    return this.#on !== undefined;
  }

  readonly start = (): void => {
    const { signal } = (this.#on = new AbortController());
    // On the window, and first: a key must not reach the page around even if nothing on the slide has the focus.
    for (const type of ["keydown", "keypress", "keyup"] as const)
      addEventListener(type, this.#press, { capture: true, signal });
    // In full screen the browser keeps Escape for itself.
    const leaveWithScreen = (): void => void (this.#wantsFullScreen && !document.fullscreenElement && this.leave());
    document.addEventListener("fullscreenchange", leaveWithScreen, { signal });
    // The page keeps its place, and a frame that follows its content's height keeps its size.
    setWhile(signal, this.#host, "min-height", getComputedStyle(this.#host).height);
    setWhile(signal, document.documentElement, "overflow", "hidden");
    this.#host.requestUpdate();
  };

  readonly leave = (): void => {
    const on = this.#on;
    if (!on) return;
    [this.#on, this.#wantsFullScreen] = [undefined, false];
    this.#host.requestUpdate();
    void this.#host.updateComplete.then(() => {
      on.abort();
      this.#host.querySelector<HTMLElement>(".present")?.focus({ preventScroll: true });
    });
  };

  readonly toggleFullScreen = (): void => {
    if (!document.fullscreenEnabled) return;
    this.#wantsFullScreen = !document.fullscreenElement;
    const change = this.#wantsFullScreen
      ? this.#host.querySelector(".slide")?.requestFullscreen()
      : document.exitFullscreen();
    change?.catch(() => (this.#wantsFullScreen = false));
  };

  /** A modal dialog is in the top layer, where no transform or clipping of the page around reaches it. */
  frame(slide: TemplateResult): TemplateResult {
    return html`<dialog class="presentation" aria-label="Presentation" ${ref(this.#show)} @close=${this.leave}>
      ${slide}
    </dialog>`;
  }

  readonly #show = (dialog?: Element): void => {
    if (!(dialog instanceof HTMLDialogElement)) return;
    for (const type of GESTURES) dialog.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    // Lit calls this before the element is in the document.
    queueMicrotask(() => {
      dialog.showModal();
      dialog.querySelector<HTMLElement>(".slide")?.focus();
      // A frame is seldom as large as a slide.
      if (parent !== window) this.toggleFullScreen();
    });
  };

  readonly #press = (event: KeyboardEvent): void => {
    event.stopImmediatePropagation();
    const { type, key, ctrlKey, metaKey, altKey } = event;
    if (type !== "keydown" || ctrlKey || metaKey || altKey) return;
    const [target] = event.composedPath();
    const isTyped = key.length === 1;
    if ((isTyped && target instanceof HTMLSelectElement) || (key === " " && target instanceof HTMLButtonElement))
      return;
    const stride = STRIDES[key];
    if (stride) this.#stride(stride);
    else if (key === "Escape") this.leave();
    else if (key.toLowerCase() === "f") this.toggleFullScreen();
    else return;
    event.preventDefault();
  };
}

function setWhile(signal: AbortSignal, { style }: HTMLElement, property: string, value: string): void {
  const before = style.getPropertyValue(property);
  style.setProperty(property, value);
  signal.addEventListener("abort", () => style.setProperty(property, before));
}
