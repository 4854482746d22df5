import type { Node } from "../generated/wire.ts";
import { parentsOf } from "./groups.ts";

export const LABEL_SIZE = 13;
/** Labels are monospaced, so they can be measured without a DOM. */
const CHARACTER_WIDTH = 0.6 * LABEL_SIZE;
const PADDING = 8;
const LONGEST = 36;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** The package or module that all of the project's names begin with, dot included, or nothing. */
export function commonPrefix(nodes: Iterable<Node>): string {
  const modules = [...new Set([...nodes].flatMap(({ module }) => module ?? []))].map((module) => `${module}.`);
  const candidates = parentsOf(modules[0] ?? "").map((outer) => `${outer}.`);
  return candidates.findLast((prefix) => modules.every((module) => module.startsWith(prefix))) ?? "";
}

/** `main.Dog.speak` becomes `Dog.speak`, `<builtin>.len` `len`, and `<**PyStr**>.join` `str.join`. */
export function shortName(name: string, prefix: string): string {
  if (prefix && name.startsWith(prefix)) return name.slice(prefix.length);
  return name.replace(/^<builtin>\./, "").replace(/^<\*\*Py(\w+)\*\*>/, (_, type: string) => type.toLowerCase());
}

/** Cuts from the left, since the end of a name says the most. */
export function fitLabel(label: string): string {
  const characters = [...label];
  return characters.length > LONGEST ? `…${characters.slice(1 - LONGEST).join("")}` : label;
}

export function labelWidth(label: string): number {
  return Math.ceil((label.length + (label.match(WIDE)?.length ?? 0)) * CHARACTER_WIDTH + 2 * PADDING);
}
