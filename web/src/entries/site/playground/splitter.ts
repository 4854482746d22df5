import { html, type TemplateResult } from "lit";

const [NARROWEST, WIDEST, STEP] = [15, 70, 3];

/** The handle between the editor and the results. `share` is the editor's part of the width, in percent. */
export function splitter(share: number, resize: (share: number) => void): TemplateResult {
  const set = (next: number): void => resize(Math.min(WIDEST, Math.max(NARROWEST, next)));
  const grab = (event: PointerEvent): void => {
    event.preventDefault();
    (event.target as Element).setPointerCapture(event.pointerId);
  };
  const drag = ({ target, pointerId, clientX }: PointerEvent): void => {
    if ((target as Element).hasPointerCapture(pointerId)) set((100 * clientX) / innerWidth);
  };
  const step = ({ key }: KeyboardEvent): void => {
    if (key === "ArrowLeft" || key === "ArrowRight") set(share + (key === "ArrowLeft" ? -STEP : STEP));
  };
  return html`<div
    class="splitter"
    role="separator"
    tabindex="0"
    aria-label="Editor width"
    aria-orientation="vertical"
    aria-valuenow=${Math.round(share)}
    @pointerdown=${grab}
    @pointermove=${drag}
    @keydown=${step}
  ></div>`;
}
