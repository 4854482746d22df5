import { Observable } from "../../base/observable.ts";
import { inSlices, type Pausable } from "../../base/slices.ts";
import type { Report } from "../engine/report.ts";
import { compare, type Comparison } from "./comparison.ts";
import { applyFilter, keyOf, type Filter, type Subgraph } from "./filter.ts";

/** A report, compared and filtered. The parts change together, so a view never mixes two versions. */
export interface Picture {
  report: Report;
  comparison: Comparison;
  /** The key of the filter that gave `subgraph`. */
  filter: string;
  subgraph: Subgraph;
}

/** Turns reports into the one picture that all views share. For a big project, that takes many short tasks. */
export class Explorer extends Observable {
  picture: Picture | undefined;
  #report: Report | undefined;
  /** The previous program's last report, which the analyser holds until the next is ready. */
  #forgotten: Report | undefined;
  #filter: Filter = {};
  #job = new AbortController();

  /** Whether the picture is behind the report or the filter. */
  get isBusy(): boolean {
    return this.#report !== this.picture?.report || (this.picture !== undefined && this.isFiltering);
  }

  get isFiltering(): boolean {
    return this.picture?.filter !== keyOf(this.#filter);
  }

  show(report: Report): void {
    if (report === this.#report || report === this.#forgotten) return;
    this.#report = report;
    this.#update();
  }

  filter(filter: Filter): void {
    const isSame = keyOf(filter) === keyOf(this.#filter);
    this.#filter = filter;
    if (!isSame) this.#update();
  }

  /** Forgets the previous program. */
  clear(): void {
    this.#job.abort();
    this.#forgotten = this.#report ?? this.#forgotten;
    this.picture = this.#report = undefined;
    this.changed();
  }

  #update(): void {
    this.#job.abort();
    if (!this.#report) return;
    inSlices(this.#compose(this.#report, this.#filter), (this.#job = new AbortController()).signal, (picture) => {
      this.picture = picture;
      this.changed();
    });
  }

  *#compose(report: Report, filter: Filter): Pausable<Picture> {
    const comparison = report === this.picture?.report ? this.picture.comparison : yield* compare(report);
    return { report, comparison, filter: keyOf(filter), subgraph: yield* applyFilter(comparison, filter) };
  }
}
