/** `toLocaleString` would make a new one for each number. */
const THOUSANDS = new Intl.NumberFormat("en");

export function plural(count: number, noun: string): string {
  return `${THOUSANDS.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Never rounds up to 100% or down to 0%: a lecturer will point at those. */
export function percent(ratio: number | null): string {
  if (ratio === null) return "–";
  const rounded = Math.round(ratio * 100);
  return `${ratio > 0 && ratio < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function duration(milliseconds: number): string {
  // Some browsers' clocks are no finer than this.
  if (milliseconds < 1) return "<1 ms";
  if (milliseconds < 1000) return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
