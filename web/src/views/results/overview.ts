import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Lens } from "../../drawing/marks.ts";
import type { Scene } from "../../drawing/scene.ts";
import { isDisagreement } from "../../model/graph/verdicts.ts";
import type { Board } from "./board.ts";

/** Of the window's shorter side. */
const SHARE = 0.2;

/** A thumbnail of a graph that is partly out of sight, with the window and the disagreements. A click goes there. */
export function overview(board: Board, scene: Scene, { among }: Lens): TemplateResult {
  const { width, height, boxes } = scene.layout;
  const { k, x, y } = board.camera;
  const { window } = board;
  const scale = (SHARE * Math.min(window.width, window.height)) / Math.max(width / 1.3, height);
  const outline = (isDisputed: boolean): string => {
    const callers = new Set(scene.links.flatMap(({ from, edge }) => (isDisagreement(edge, among) ? from : [])));
    return boxes
      .filter((_, index) => callers.has(index) === isDisputed)
      .map((box) => `M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}z`)
      .join("");
  };
  const go = ({ currentTarget, buttons, clientX, clientY }: PointerEvent): void => {
    const matrix = (currentTarget as SVGSVGElement).getScreenCTM();
    if (buttons !== 1 || !matrix) return;
    const point = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    board.move({ k, x: window.width / 2 - k * point.x, y: window.height / 2 - k * point.y });
  };
  return html`<svg
    class="overview"
    aria-hidden="true"
    width=${width * scale}
    height=${height * scale}
    viewBox="0 0 ${width} ${height}"
    @pointerdown=${go}
    @pointermove=${go}
  >
    <path class="calm" d=${guard([scene, among.join()], () => outline(false))} />
    <path class="hot" d=${guard([scene, among.join()], () => outline(true))} />
    <rect class="window" x=${-x / k} y=${-y / k} width=${window.width / k} height=${window.height / k} />
  </svg>`;
}
