import type { Benchmark } from "../../../generated/wire.ts";
import { failuresOf, isIncomplete, titleOfColumn, type Column } from "./columns.ts";

const LETTER_WIDTH = 5.8;

/** For an image, which stands alone: the sentences that say how it was made, in lines that fit. */
export function captionLines({ caption }: Benchmark, columns: Column[], width: number): string[] {
  const gaps = columns
    .filter(isIncomplete)
    .map((column) => `${titleOfColumn(column)} is incomplete: ${failuresOf(column.run.totals).join(", ")}.`);
  const letters = Math.floor(width / LETTER_WIDTH);
  return [...caption, ...gaps].join(" ").match(new RegExp(`\\S.{0,${letters}}(?= |$)|\\S{1,${letters}}`, "g")) ?? [];
}
