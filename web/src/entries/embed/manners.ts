// How an element shares keys, the wheel and colours with the page around it.

/** Slides and documentation themes take bare keys as shortcuts, and cannot see that a shadow root is being typed in. */
export function keepKeys(element: HTMLElement): void {
  const keep = (event: KeyboardEvent): void => {
    // A presenter's remote sends the page keys.
    const isForHost = event.key === "PageUp" || event.key === "PageDown" || event.ctrlKey || event.metaKey;
    const isTyping = (event.target as Element).closest("input, select, .cm-editor, dialog");
    if (!isForHost || isTyping || event.defaultPrevented) event.stopPropagation();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) element.addEventListener(type, keep);
}

/** The wheel scrolls the host's page, even from a frame that does not scroll itself. With Ctrl, it zooms a graph. */
export function yieldWheel(element: HTMLElement): void {
  const pass = (event: WheelEvent): void => {
    if (!event.ctrlKey && (event.target as Element).closest("svg")) event.stopPropagation();
  };
  element.addEventListener("wheel", pass, { capture: true, passive: true });
}

/** Few pages declare their colour scheme, but a dark one has light text. */
export function hasLightText(element: Element): boolean {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  // A canvas turns any notation of a colour into sRGB.
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
