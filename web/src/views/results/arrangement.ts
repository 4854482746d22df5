// Chooses how to show a picture, so that it can be read in the room that there is.

import { MARGIN } from "../../drawing/camera.ts";
import type { Size } from "../../drawing/layout/types.ts";
import { buildScene } from "../../drawing/scene.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { View } from "../../model/work/work.ts";
import type { Room } from "../ui/measure.ts";

/** Beyond these, boxes and arrows say less than a map does. Several modules make a map worth more. */
const MOST_NAMES = { inOneModule: 150, inSeveral: 70 };
const MOST_EDGES = 400;
/** A drawing of more edges would hold up the page, and say nothing. */
const MOST_DRAWN = 1200;
/** More names than this never fit a pane, so that is not tried. */
const MOST_IN_A_PANE = 30;

/** In ems, as in the stylesheet: what is not a pane's graph. */
const CHROME = { gap: 0.55, legend: 2.6, cards: 9, narrowPane: 6.9, widePane: 5.4, narrowUpTo: 26, narrowest: 17 };
/** The most height that a drawing takes where the page around it scrolls, in ems. */
export const FLOWING_HEIGHT = { pane: 20, large: 32 };

export type Arrangement =
  /** A pane for each algorithm, or for the two that are shown. */
  { kind: "apart" | "pair"; columns: number } | { kind: "together" | "map" | "focus" };

/** Pixels for each unit of a drawing, at the least. The page's text grows with the screen, and so do drawings. */
export function leastScale({ em }: Room): number {
  return Math.max(1, em / 14.25);
}

export function inUnits({ width, height }: Size, scale: number): Size {
  return { width: Math.floor((width - 2 * MARGIN) / scale), height: Math.floor((height - 2 * MARGIN) / scale) };
}

export function canBeDrawn({ subgraph }: Picture): boolean {
  return subgraph.edges.length + subgraph.handovers.length <= MOST_DRAWN && subgraph.nodes.length <= MOST_DRAWN;
}

/** `count` algorithms are chosen, and `shown` of them are singled out. */
export function arrange(
  picture: Picture | undefined,
  wish: View["arrangement"],
  count: number,
  shown: number,
  room: Room,
): Arrangement {
  const apart = { kind: "apart", columns: columnsFor(count, room) } as const;
  if (!picture || picture.comparison.algorithms.length === 0) return apart.columns > 1 ? apart : { kind: "together" };
  if (picture.subgraph.neighbours) return { kind: "focus" };
  if (wish === "map" || !canBeDrawn(picture) || (wish === undefined && isPackage(picture))) return { kind: "map" };
  if (shown === 2) return { kind: "pair", columns: pairColumns(picture, room) };
  if (shown === 1 || wish === "together") return { kind: "together" };
  if (wish === "apart" || (count === 1 && fitsPanes(picture, apart.columns, count, room))) return apart;
  // One column of panes would show one score at a time.
  return apart.columns > 1 && fitsPanes(picture, apart.columns, count, room) ? apart : { kind: "together" };
}

/** One row for a few, and otherwise as near to a square as the width allows. */
export function columnsFor(count: number, { width, em }: Room): number {
  const most = Math.max(1, Math.floor(width / (CHROME.narrowest * em)));
  return Math.min(most, count <= 3 ? count : Math.ceil(Math.sqrt(count)));
}

function isPackage({ subgraph: { nodes, edges } }: Picture): boolean {
  const isSeveral = nodes.filter(({ kind }) => kind === "module").length > 3;
  return edges.length > MOST_EDGES || nodes.length > (isSeveral ? MOST_NAMES.inSeveral : MOST_NAMES.inOneModule);
}

function fitsPanes(picture: Picture, columns: number, count: number, room: Room): boolean {
  if (picture.subgraph.nodes.length > MOST_IN_A_PANE) return false;
  const { share, isFolded } = trial(picture, columns, count, room);
  return share === 1 && !isFolded;
}

/** Side by side, unless one above the other shows more. */
function pairColumns(picture: Picture, room: Room): number {
  const below = { ...room, height: room.height - CHROME.cards * room.em };
  const worth = (columns: number): number => {
    const { share, isFolded } = trial(picture, columns, 2, below, 2);
    return share - (isFolded ? 0.1 : 0);
  };
  return columnsFor(2, room) > 1 && worth(2) >= worth(1) ? 2 : 1;
}

/** How much of the graph a pane would show. `chrome` is a pane's own, in ems, where its width does not tell. */
function trial(
  picture: Picture,
  columns: number,
  count: number,
  room: Room,
  chrome?: number,
): { share: number; isFolded: boolean } {
  const { em } = room;
  const rows = Math.ceil(count / columns);
  const width = (room.width - (columns - 1) * CHROME.gap * em) / columns - 2;
  const own = chrome ?? (width < CHROME.narrowUpTo * em ? CHROME.narrowPane : CHROME.widePane);
  const height = (room.height - (CHROME.legend + (rows - 1) * CHROME.gap) * em) / rows - own * em;
  const pane = inUnits({ width, height: room.flows ? FLOWING_HEIGHT.pane * em : height }, leastScale(room));
  if (pane.height <= 0) return { share: 0, isFolded: false };
  const { layout } = buildScene(picture, false, pane);
  const seen = (side: keyof Size): number => Math.min(1, (pane[side] + 0.5) / layout[side]);
  return { share: seen("width") * seen("height"), isFolded: layout.isFolded };
}
