import { Observable } from "../../base/observable.ts";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed; anything else fades. */
  problem?: boolean;
  action?: { label: string; run(): void };
}

const FADE_MILLISECONDS = 8000;

export class Notices extends Observable {
  list: Notice[] = [];

  show(notice: Notice): void {
    this.list = [...this.list.filter(({ problem, text }) => problem && text !== notice.text), notice];
    if (!notice.problem) setTimeout(() => this.dismiss(notice), FADE_MILLISECONDS);
    this.changed();
  }

  warn(text: string): void {
    this.show({ text, problem: true });
  }

  dismiss(notice: Notice): void {
    this.list = this.list.filter((other) => other !== notice);
    this.changed();
  }
}
