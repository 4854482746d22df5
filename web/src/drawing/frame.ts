import type { Box, Layout } from "./layout/types.ts";

const MARGIN = 8;
/** A tiny graph is centred in this much room, not blown up. */
const SMALLEST = { width: 340, height: 170 };
/** The part of a frame's width and height that may stay empty. */
const SLACK = 0.08;

/** The part of the plane that a pane shows. */
export function frameOf({ width, height }: Pick<Layout, "width" | "height">): Box {
  const size = {
    width: Math.max(SMALLEST.width, width + 2 * MARGIN),
    height: Math.max(SMALLEST.height, height + 2 * MARGIN),
  };
  return { x: (width - size.width) / 2, y: (height - size.height) / 2, ...size };
}

/** Keeps the frame through small edits. A new one makes the picture jump, and the browser set all its text again. */
export function frameAfterEdit(layout: Pick<Layout, "width" | "height">, before: Box): Box {
  const tight = frameOf(layout);
  const growth = [tight.width / before.width, tight.height / before.height];
  if (growth.some((ratio) => Math.abs(ratio - 1) > SLACK)) return tight;
  const right = before.x + before.width - (tight.x + tight.width);
  const bottom = before.y + before.height - (tight.y + tight.height);
  if (Math.min(tight.x - before.x, tight.y - before.y, right, bottom) >= 0) return before;
  return { ...tight, width: tight.width * (1 + SLACK / 2), height: tight.height * (1 + SLACK / 2) };
}
