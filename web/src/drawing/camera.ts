// Which part of a layout a window shows. A point p of the layout is at k·p + (x, y), in pixels.

import type { Box, Point, Size } from "./layout/types.ts";

export interface Camera extends Point {
  k: number;
}

/** In pixels, around a drawing. */
export const MARGIN = 8;
/** Panning leaves at least this much of the drawing in the window. */
const FOOTHOLD = 60;
/** Scales go in steps, so that most edits keep theirs: a new one makes the browser set all text again. */
const SCALE_STEP = 1 / 16;

/** The largest scale from `least` to `most` at which the drawing fits, or else `least`. */
export function scaleFor(drawing: Size, window: Size, least: number, most: number): number {
  const fitting = Math.min(most, wholeScale(drawing, window));
  return least + Math.max(0, Math.floor((fitting - least) / SCALE_STEP)) * SCALE_STEP;
}

export function wholeScale(drawing: Size, window: Size): number {
  return Math.min((window.width - 2 * MARGIN) / drawing.width, (window.height - 2 * MARGIN) / drawing.height);
}

/** Centres the drawing where it fits, and elsewhere leaves no empty band at an edge. */
export function settle({ k, x, y }: Camera, drawing: Size, window: Size): Camera {
  const along = (offset: number, length: number, room: number): number =>
    k * length + 2 * MARGIN <= room + 1 ? (room - k * length) / 2 : clamp(offset, room - MARGIN - k * length, MARGIN);
  return { k, x: along(x, drawing.width, window.width), y: along(y, drawing.height, window.height) };
}

export function keepInSight({ k, x, y }: Camera, drawing: Size, window: Size): Camera {
  const along = (offset: number, length: number, room: number): number =>
    clamp(offset, Math.min(0, FOOTHOLD - k * length), room - Math.min(FOOTHOLD, k * length));
  return { k, x: along(x, drawing.width, window.width), y: along(y, drawing.height, window.height) };
}

export function sees({ k, x, y }: Camera, window: Size, box: Box): boolean {
  const [left, top] = [k * box.x + x, k * box.y + y];
  return (
    left >= -1 && top >= -1 && left + k * box.width <= window.width + 1 && top + k * box.height <= window.height + 1
  );
}

/** The view at scale `k` that holds the most of these spots. A spot is a link's ends, and counts more when whole. */
export function bestView(k: number, drawing: Size, window: Size, spots: Box[][]): Camera {
  let best = { camera: settle({ k, x: MARGIN, y: MARGIN }, drawing, window), worth: -1 };
  const views = spots
    .flatMap((ends) => ends.slice(0, 1))
    .map((box) => {
      const y = window.height / 2 - k * (box.y + box.height / 2);
      return settle({ k, x: MARGIN - k * box.x, y }, drawing, window);
    });
  for (const camera of [best.camera, ...views]) {
    const worth = spots.reduce((sum, ends) => sum + ends.filter((box) => sees(camera, window, box)).length ** 2, 0);
    if (worth > best.worth) best = { camera, worth };
  }
  return best.camera;
}

/** The least move that shows these boxes. If they do not all fit, the first is shown. */
export function bringIntoView(camera: Camera, window: Size, boxes: Box[]): Camera {
  return boxes.reduceRight(({ k, x, y }, box) => {
    const along = (offset: number, start: number, length: number, room: number): number =>
      Math.max(MARGIN - k * start, Math.min(offset, room - MARGIN - k * (start + length)));
    return { k, x: along(x, box.x, box.width, window.width), y: along(y, box.y, box.height, window.height) };
  }, camera);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
