// Tells another program from an edit, and finds it a title.

import type { SourceFile } from "../../generated/wire.ts";
import type { Work } from "./work.ts";

/** With less than this share of its lines left, a program has been replaced. */
const KEPT_SHARE = 0.25;
/** A title is looked for this far into the code, as it is looked for at each keystroke. */
const HEAD_LENGTH = 20_000;
const NAMES_IN_A_TITLE = 3;

/** Whether one edit has put another program, or nothing, in the place of the work's. */
export function isReplacement(work: Work, files: SourceFile[]): boolean {
  // The other files of an example only serve its main.py. In a project, one file is not the program.
  const index = work.files.length === 1 ? 0 : work.case ? work.files.findIndex(({ path }) => path === "main.py") : -1;
  const [before, after] = [work.files[index], files[index]];
  if (!before || !after || before === after || files.length !== work.files.length) return false;
  if (removedLength(before.text, after.text) <= Math.max(1, before.text.length / 2)) return false;
  const [old, now] = [linesOf(before.text), linesOf(after.text)];
  return [...old].filter((line) => now.has(line)).length < KEPT_SHARE * old.size;
}

/** The first names that the program defines. */
export function titleOfCode(files: SourceFile[]): string {
  const head = (files.find(({ path }) => path === "main.py") ?? files[0])?.text.slice(0, HEAD_LENGTH) ?? "";
  const definitions = head.matchAll(/^(?:class|def|async def) +(\p{XID_Continue}+)/gmu);
  const names = [...new Set([...definitions].map(([, name]) => name))];
  return names.slice(0, NAMES_IN_A_TITLE).join(", ") + (names.length > NAMES_IN_A_TITLE ? ", …" : "") || "Untitled";
}

export function haveSameCode(some: SourceFile[], others: SourceFile[]): boolean {
  return (
    some.length === others.length &&
    some.every(({ path, text }, index) => path === others[index]?.path && text === others[index].text)
  );
}

function removedLength(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}

/** Indenting a line, or commenting it out, keeps it. */
function linesOf(text: string): Set<string> {
  return new Set(text.split("\n").flatMap((line) => line.replace(/^[\s#]+/, "").trimEnd() || []));
}
