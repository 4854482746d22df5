import type { NodeKind } from "../generated/wire.ts";
import type { Size } from "./layout/types.ts";

/** At a scale of 1, which is the least that a diagram opens at. */
export const LABEL_SIZE = 12;
export const LINE_HEIGHT = 13;
const PADDING = { across: 7, down: 5 };
const LONGEST_LINE = 13;
const LONGEST_PART = 30;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** A box's text and size. A long label is stacked, its qualifier above its name, to keep columns narrow. */
export interface Caption extends Size {
  qualifier: string;
  name: string;
  stacked: boolean;
}

/** The body of a module or a class says so, since a function may have the same name. */
export function captionOf(label: string, kind?: NodeKind): Caption {
  const isBody = kind === "module" || kind === "class";
  const cut = isBody ? 0 : label.lastIndexOf(".") + 1;
  const stacked = isBody || (cut > 0 && label.length > LONGEST_LINE);
  const name = shorten(label.slice(cut));
  const qualifier = isBody ? kind : shorten(label.slice(0, cut));
  const width = stacked ? Math.max(widthOf(qualifier), widthOf(name)) : widthOf(qualifier + name);
  return {
    qualifier,
    name,
    stacked,
    width: Math.ceil(width + 2 * PADDING.across),
    height: (stacked ? 2 * LINE_HEIGHT - 3 : LINE_HEIGHT) + 2 * PADDING.down,
  };
}

/** Cuts the middle: names that begin alike tend to end differently. */
export function shorten(text: string, longest = LONGEST_PART): string {
  const characters = [...text];
  if (characters.length <= longest) return text;
  return [...characters.slice(0, longest / 2 - 1), "…", ...characters.slice(-longest / 2)].join("");
}

/** Labels are monospaced, so they can be measured without a DOM. */
export function widthOf(text: string): number {
  return (text.length + (text.match(WIDE)?.length ?? 0)) * 0.6 * LABEL_SIZE;
}
