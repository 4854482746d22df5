// A function's callers and callees, as two trees that are unfolded level by level.

import type { Comparison } from "./comparison.ts";
import type { ComparedEdge } from "./verdicts.ts";

export type Side = "callers" | "callees";
export const SIDES = ["callers", "callees"] as const;

export interface Branch {
  /** The side, then the names on the way from the focus, one on each line. */
  path: string;
  name: string;
  /** Between this name and the one that it branches from. */
  edge: ComparedEdge;
  /** How many branches it would unfold to. */
  size: number;
  /** The name is already on the way here, so it is not unfolded again. */
  isCycle: boolean;
  /** Absent while it is folded. */
  branches?: Branch[];
}

export function farEnd({ caller, callee }: ComparedEdge, side: Side): string {
  return side === "callers" ? caller : callee;
}

export function edgesAt({ leaving, arriving }: Comparison, name: string, side: Side): ComparedEdge[] {
  return (side === "callers" ? arriving : leaving).get(name) ?? [];
}

/** Callees come in the order of their calls. */
export function branchesOf(
  comparison: Comparison,
  focus: string,
  side: Side,
  unfolded: readonly string[],
  isKept: (edge: ComparedEdge) => boolean,
): Branch[] {
  const keptAt = (name: string): ComparedEdge[] => edgesAt(comparison, name, side).filter(isKept);
  const grow = (way: string[], from: string): Branch[] =>
    (side === "callees" ? keptAt(from).sort(byFirstSite) : keptAt(from)).map((edge) => {
      const name = farEnd(edge, side);
      const path = [side, ...way, name].join("\n");
      const isCycle = name === focus || way.includes(name);
      const branches = !isCycle && unfolded.includes(path) ? grow([...way, name], name) : undefined;
      return { path, name, edge, size: isCycle ? 0 : keptAt(name).length, isCycle, branches };
    });
  return grow([], focus);
}

export function everyBranch(branches: Branch[]): Branch[] {
  return branches.flatMap((branch) => [branch, ...everyBranch(branch.branches ?? [])]);
}

function byFirstSite({ sites: [a] }: ComparedEdge, { sites: [b] }: ComparedEdge): number {
  return a && b ? a.line - b.line || a.column - b.column : Number(!a) - Number(!b);
}
