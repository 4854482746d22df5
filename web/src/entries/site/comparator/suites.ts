import { html, type TemplateResult } from "lit";
import type { Choices } from "./choices.ts";

/** A suite that the site's build downloads, and the page fetches on first use. */
export interface FetchedSuite {
  value: Choices["suite"];
  label: string;
  hint: string;
  /** In captions. */
  name: string;
  credit: TemplateResult;
}

export const FETCHED: FetchedSuite[] = [
  {
    value: "pycg",
    label: "PyCG’s",
    hint: "The micro-benchmark that PyCG published",
    name: "PyCG 0.0.8",
    credit: html`By Salis, Sotiropoulos, Louridas, Spinellis and Mitropoulos (ICSE 2021), from the source release of
      pycg 0.0.8, under the <a href="suites/pycg-licence.txt" target="_blank">Apache License 2.0</a>.`,
  },
  {
    value: "macro",
    label: "Real packages",
    hint: "Packages from PyPI, against the calls that their tests make",
    name: "macro",
    credit: html`Packages from PyPI with their tests, each under
      <a href="suites/macro-licences.txt" target="_blank">its own licence</a>. A truth is the calls that the tests made,
      so an edge that is “not seen” may still be possible.`,
  },
];
