import type { Node } from "../generated/wire.ts";
import { isLibraryPath } from "../model/engine/libraries.ts";
import { parentsOf } from "../model/graph/groups.ts";

export const LABEL_SIZE = 13;
export const QUALIFIER_SIZE = 9.5;
const PADDING = 7;
const LONGEST_LINE = 16;
const LONGEST_PART = 26;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** The package or module that all of the project's names begin with, dot included, or nothing. */
export function commonPrefix(nodes: Iterable<Node>): string {
  const own = [...nodes].filter(({ location }) => !isLibraryPath(location?.file));
  const modules = [...new Set(own.flatMap(({ module }) => module ?? []))].map((module) => `${module}.`);
  const candidates = parentsOf(modules[0] ?? "").map((outer) => `${outer}.`);
  return candidates.findLast((prefix) => modules.every((module) => module.startsWith(prefix))) ?? "";
}

/** `main.Dog.speak` becomes `Dog.speak`, `<builtin>.len` `len`, and `<**PyStr**>.join` `str.join`. */
export function shortName(name: string, prefix: string): string {
  if (prefix && name.startsWith(prefix)) return name.slice(prefix.length);
  return name.replace(/^<builtin>\./, "").replace(/^<\*\*Py(\w+)\*\*>/, (_, type: string) => type.toLowerCase());
}

/** A box's text. A long label is stacked, its qualifier small above its name, to keep columns narrow. */
export interface Caption {
  qualifier: string;
  name: string;
  stacked: boolean;
  width: number;
}

export function captionOf(label: string, count?: number): Caption {
  const cut = label.lastIndexOf(".") + 1;
  const stacked = cut > 0 && label.length > LONGEST_LINE;
  const name = shorten(label.slice(cut));
  const qualifier = shorten(label.slice(0, stacked ? cut - 1 : cut));
  const line = widthOf((stacked ? "" : qualifier) + name + (count === undefined ? "" : ` ${count}`), LABEL_SIZE);
  return {
    qualifier,
    name,
    stacked,
    width: Math.ceil(Math.max(line, widthOf(qualifier, QUALIFIER_SIZE)) + 2 * PADDING),
  };
}

/** Cuts the middle: names that begin alike tend to end differently. */
function shorten(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_PART) return text;
  return [...characters.slice(0, LONGEST_PART / 2 - 1), "…", ...characters.slice(-LONGEST_PART / 2)].join("");
}

/** Labels are monospaced, so they can be measured without a DOM. */
function widthOf(text: string, size: number): number {
  return (text.length + (text.match(WIDE)?.length ?? 0)) * 0.6 * size;
}
