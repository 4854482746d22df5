// The state that a recording's steps add up to.

import type { RecordedStep, Recording, RowChange } from "../../generated/wire.ts";

export interface Row {
  group: string;
  name: string;
  values: string[];
  /** What the last step added to it, and took away. */
  gained: string[];
  lost: string[];
  /** The last step made it. */
  isNew: boolean;
}

export interface Moment {
  /** The last that was taken. */
  step: RecordedStep | undefined;
  /** By panel, in the order in which they appeared. */
  panels: Row[][];
  /** Each caller with its callees. */
  calls: Row[];
}

class Table {
  readonly rows = new Map<string, Row>();
  readonly #before = new Map<string, string[] | undefined>();

  apply({ group, name, values }: Omit<RowChange, "panel">, isLast: boolean): void {
    const key = `${group}\n${name}`;
    if (isLast && !this.#before.has(key)) this.#before.set(key, this.rows.get(key)?.values);
    if (!values) return void this.rows.delete(key);
    const before = isLast ? this.#before.get(key) : values;
    const gained = isLast ? values.filter((value) => !before?.includes(value)) : [];
    const lost = isLast ? (before ?? []).filter((value) => !values.includes(value)) : [];
    this.rows.set(key, { group, name, values, gained, lost, isNew: before === undefined });
  }
}

/** After the first `count` steps. */
export function replay({ panels, steps }: Recording, count: number): Moment {
  const tables = panels.map(() => new Table());
  const calls = new Map<string, Row>();
  steps.slice(0, count).forEach((step, index) => {
    const isLast = index === count - 1;
    for (const change of step.changes) tables[change.panel]?.apply(change, isLast);
    for (const [name, callee] of step.calls) {
      const row = calls.get(name) ?? { group: "", name, values: [], gained: [], lost: [], isNew: isLast };
      row.values.push(callee);
      if (isLast) row.gained.push(callee);
      calls.set(name, row);
    }
  });
  return { step: steps[count - 1], panels: tables.map(({ rows }) => [...rows.values()]), calls: [...calls.values()] };
}

/**
 * Every row that a panel ever shows together with those after `count` steps, so that one layout serves all those
 * steps. A panel that only grows has one layout; one that is replaced has one for each context.
 */
export function extent({ steps }: Recording, panel: number, count: number): RowChange[] {
  const changes = steps.map((step) => step.changes.filter((change) => change.panel === panel));
  if (changes.every((own) => own.every(({ values }) => values))) return changes.flat();
  const shownBy = steps[changes.findLastIndex((own, index) => index < count && own.length > 0)]?.group;
  const [rows, seen] = [new Map<string, RowChange>(), new Set<RowChange>()];
  changes.forEach((own, index) => {
    for (const change of own) rows.set(`${change.group}\n${change.name}`, change);
    if (own.length > 0 && steps[index]?.group === shownBy) for (const row of rows.values()) seen.add(row);
  });
  return [...seen].filter(({ values }) => values);
}
