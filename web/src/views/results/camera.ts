import { zoomIdentity, ZoomTransform } from "d3-zoom";
import type { Explorer } from "../../model/graph/explorer.ts";

export const ZOOM_STEP = 1.4;
export const ZOOM_RANGE: [number, number] = [0.5, 200];
const PAN_STEP = 0.1;

/** Zooms about the middle of the panes. */
export function zoomBy(explorer: Explorer, factor: number): void {
  if (!explorer.picture) return;
  const { x, y, width, height } = explorer.picture.frame;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const [atX, atY] = explorer.camera.invert([middleX, middleY]);
  const scale = Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], explorer.camera.k * factor));
  explorer.move(new ZoomTransform(scale, middleX - atX * scale, middleY - atY * scale));
}

export function fit(explorer: Explorer): void {
  explorer.move(zoomIdentity);
}

function pan(explorer: Explorer, right: number, down: number): void {
  if (!explorer.picture) return;
  const { width, height } = explorer.picture.frame;
  const { k, x, y } = explorer.camera;
  explorer.move(new ZoomTransform(k, x - right * width * PAN_STEP, y - down * height * PAN_STEP));
}

export const CAMERA_KEYS: Partial<Record<string, (explorer: Explorer) => void>> = {
  ArrowLeft: (explorer) => pan(explorer, -1, 0),
  ArrowRight: (explorer) => pan(explorer, 1, 0),
  ArrowUp: (explorer) => pan(explorer, 0, -1),
  ArrowDown: (explorer) => pan(explorer, 0, 1),
  "+": (explorer) => zoomBy(explorer, ZOOM_STEP),
  "=": (explorer) => zoomBy(explorer, ZOOM_STEP),
  "-": (explorer) => zoomBy(explorer, 1 / ZOOM_STEP),
  "0": fit,
};
