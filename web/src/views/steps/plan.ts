// Which arrows a diagram has places for, and where.

import type { RowChange } from "../../generated/wire.ts";
import { widthOf, type Caption } from "../../drawing/labels.ts";
import type { Size } from "../../drawing/layout/types.ts";
import { arrange, type Arrangement } from "./packing.ts";
import type { Row } from "./replay.ts";

const TAG = { padding: 4, height: 16 };
/** More than this many arrows around one step are no help, whatever the room. */
const MOST_IN_AN_EXCERPT = 64;
/** A drawing that scrolls is laid out anew each time that it has grown by this factor. */
const GROWTH = 1.3;

export type Outline = Pick<RowChange, "group" | "name" | "values">;

/** From a box, or from one of its fields. Without a target, it stands for the box or the field alone. */
export interface Arrow {
  key: string;
  from: string;
  field: string;
  to: string | undefined;
  /** What the last step did to it. */
  change?: "gained" | "lost";
}

export interface Plan {
  keys: Set<string>;
  /** In the order of the layout's boxes, with the fields in that of their tags. */
  boxes: { name: string; caption: Caption; fields: string[] }[];
  /** In the order of its routes. */
  links: Arrow[];
  layout: Arrangement;
}

export type Planner = (arrows: Arrow[]) => Plan;

/** Each once, in the order in which they appear. */
export function arrowsOf(rows: (Outline & Partial<Omit<Row, "values">>)[]): Arrow[] {
  const arrows = rows.flatMap(({ group, name, values, gained, lost = [], isNew }) => {
    const [from, field] = group ? [group, name] : [name, ""];
    const targets = [...(values ?? []), ...lost];
    return (targets.length > 0 ? targets : [undefined]).map((to): Arrow => {
      const isGained = to === undefined ? isNew : gained?.includes(to);
      const change = to !== undefined && lost.includes(to) ? "lost" : isGained ? "gained" : undefined;
      return { key: `${from}\n${field}\n${to ?? ""}`, from, field, to, change };
    });
  });
  return distinct(arrows);
}

export function namesOf(arrows: Arrow[]): Set<string> {
  return new Set(arrows.flatMap(({ from, to }) => (to === undefined ? from : [from, to])));
}

export function planOf(arrows: Arrow[], captionOf: (name: string) => Caption, room: Size): Plan {
  const bySource = Map.groupBy(arrows, ({ from }) => from);
  const boxes = [...namesOf(arrows)].map((name) => {
    const fields = new Set(bySource.get(name)?.flatMap(({ field }) => field || []));
    return { name, caption: captionOf(name), fields: [...fields] };
  });
  const indexes = new Map<string | undefined, number>(boxes.map(({ name }, index) => [name, index]));
  const links = arrows.filter(({ to }) => to !== undefined);
  const input = {
    shapes: boxes.map(({ caption: { width, height }, fields }) => ({
      width,
      height,
      tags: fields.map((field) => ({ width: widthOf(field) + 2 * TAG.padding, height: TAG.height })),
    })),
    links: links.map(({ key, from, field, to }) => {
      const source = indexes.get(from) ?? 0;
      const tag = field ? boxes[source]?.fields.indexOf(field) : undefined;
      // Each is lit, and lost, by itself, so none shares a line with another.
      return { from: source, to: indexes.get(to) ?? 0, tag, kind: key };
    }),
  };

  return { keys: new Set(arrows.map(({ key }) => key)), boxes, links, layout: arrange(input, room) };
}

/** All that is `present`, and places for a few that are to come. Places for all would leave stretches blank. */
export function withRoomToGrow(present: Arrow[], extent: Arrow[]): Arrow[] {
  const size = GROWTH ** Math.ceil(Math.log(present.length) / Math.log(GROWTH));
  const keys = new Set(present.map(({ key }) => key));
  let spare = Math.floor(size) - present.length;
  return extent.filter(({ key }) => keys.has(key) || spare-- > 0);
}

/**
 * As much as fits, around what the step changed or `mentions`. The `last` excerpt stays for as long as it serves,
 * so that the boxes keep still.
 */
export function excerptOf(present: Arrow[], extent: Arrow[], mentions: string[], plan: Planner, last?: Plan): Plan {
  const needed = [
    ...present.filter(({ change }) => change),
    ...present.filter(({ from, field }) => mentions.includes(from + field)),
  ];
  const kept = present.filter(({ key }) => last?.keys.has(key)).length;
  const serves = needed.every(({ key }) => last?.keys.has(key));
  if (last && serves && kept >= Math.min(present.length, last.keys.size / 2)) return last;

  const targets = new Set(needed.map(({ to }) => to));
  const onward = present.filter(({ from }) => targets.has(from));
  const keys = new Set(present.map(({ key }) => key));
  const coming = extent.filter(({ key }) => !keys.has(key));
  const latest = present.toReversed();
  const others = Array.from({ length: MOST_IN_AN_EXCERPT }, (_, index) => [latest[index] ?? [], coming[index] ?? []]);
  const wanted = distinct([...needed, ...onward, ...others.flat(2)]).slice(0, MOST_IN_AN_EXCERPT);
  const firstOf = (count: number): Plan => {
    const chosen = new Set(wanted.slice(0, count).map(({ key }) => key));
    return plan(extent.filter(({ key }) => chosen.has(key)));
  };

  let best = firstOf(1);
  for (let [least, most] = [1, wanted.length]; least < most;) {
    const count = Math.ceil((least + most) / 2);
    const tried = firstOf(count);
    // Only what is needed is worth a tangle.
    if (tried.layout.fits && (!tried.layout.isFolded || count <= needed.length)) [best, least] = [tried, count];
    else most = count - 1;
  }
  return best;
}

function distinct(arrows: Arrow[]): Arrow[] {
  return [...new Map(arrows.map((arrow) => [arrow.key, arrow])).values()];
}
