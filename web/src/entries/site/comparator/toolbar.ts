import { html, nothing, type TemplateResult } from "lit";
import type { Benchmark, Counted, Mean } from "../../../generated/wire.ts";
import { plural } from "../../../base/text.ts";
import { checkbox, segmented, type Choice } from "../../../views/ui/controls.ts";
import { labelled } from "../../../views/ui/icons.ts";
import type { Modal } from "../../../views/ui/modal.ts";
import type { Auditor } from "./auditor.ts";
import type { Choices } from "./choices.ts";
import { suiteChoices, toolChoices } from "./dialogs.ts";
import type { Study } from "./study.ts";
import { FETCHED } from "./suites.ts";

const EDGES: Choice<Counted>[] = [
  { value: "project", label: "Project", hint: "Only calls to the program’s own functions count" },
  { value: "builtins", label: "With built-ins", hint: "Calls to built-ins count too" },
  { value: "all", label: "All", hint: "Calls to libraries count too" },
];

const MEANS: Choice<Mean>[] = [
  { value: "pooled", label: "Pooled", hint: "Add up the edges of all cases, then divide" },
  { value: "perProject", label: "Per project", hint: "Score each case, then take the mean" },
];

const STARTS: Choice<Choices["from"]>[] = [
  { value: undefined, label: "Everywhere", hint: "Analyse every function, unless a case names its entries" },
  { value: "tests", label: "Tests", hint: "Analyse what the tests can reach" },
];

const WARNINGS_SHOWN = 3;
const TEST_FILE = /(^|\/)test[^/]*$|_test\.py$/;

function labelledChoice<T>(
  name: string,
  choices: Choice<T>[],
  current: T | undefined,
  choose: (value: T) => void,
): TemplateResult {
  return html`<div class="choice">
    <span class="hint" aria-hidden="true">${name}</span
    >${segmented(name, choices, (value) => value === current, choose)}
  </div>`;
}

export function toolbar(study: Study, auditor: Auditor, modal: Modal, solver: unknown): TemplateResult {
  const { choices, loaded } = study;
  const suites: Choice<Choices["suite"]>[] = [{ value: "bundled", label: "Bundled", hint: "Callscope’s own cases" }];
  suites.push(...FETCHED.filter(({ value }) => FETCHED_SUITES.includes(value)));
  const hasTests = loaded?.suite.cases.every(({ files }) => files.some(({ path }) => TEST_FILE.test(path)));
  if (study.suites.own) suites.push({ value: "own", label: study.suites.own.name });
  return html`<div class="toolbar">
    ${labelledChoice("Suite", suites, choices.suite, (suite) => study.chooseSuite(suite))}
    ${labelledChoice("Edges", EDGES, choices.edges ?? loaded?.suite.counted, (edges) => study.choose({ edges }))}
    ${labelledChoice("Mean", MEANS, choices.mean ?? "pooled", (mean) => study.choose({ mean }))}
    ${hasTests || choices.from ? labelledChoice("From", STARTS, choices.from, (from) => study.choose({ from })) : nothing}
    <div class="suite-actions">
      ${labelled("folder", "Open a suite", () => modal.show("Open a suite", () => suiteChoices(study)))}
      ${
        loaded
          ? [
              labelled("add", "Add a tool", () => modal.show("Add a tool", () => toolChoices(study))),
              solver,
              labelled("play", "Check the truths", () => void auditor.check(loaded.whole ?? loaded)),
            ]
          : nothing
      }
    </div>
  </div>`;
}

/** How the figures were made, whose suite it is, and what was left out of it. */
export function suiteNotes(study: Study, benchmark: Benchmark): TemplateResult {
  const { choices, loaded } = study;
  const { errata = {} } = loaded?.suite ?? {};
  const warnings = [...(loaded?.suite.warnings ?? []), ...benchmark.warnings];
  const credit = FETCHED.find(({ value }) => value === choices.suite)?.credit;
  const list = (summary: string, items: unknown[], isWarning = false): unknown =>
    items.length > 0
      ? html`<details ?open=${isWarning && items.length <= WARNINGS_SHOWN}>
          <summary class=${isWarning ? "problem" : ""}>${summary}</summary>
          <ul>
            ${items.map((item) => html`<li>${item}</li>`)}
          </ul>
        </details>`
      : nothing;
  const wrong = Object.entries(errata).map(([name, reason]) => html`<code>${name}</code> ${reason}`);
  return html`<div class="suite-notes">
    <p class="caption" role="status">${benchmark.caption.join(" ")}</p>
    ${credit ? html`<p class="hint">${credit}</p>` : nothing}
    <div class="errata">
      ${list(`${plural(wrong.length, "case")} with a wrong truth`, wrong)}
      ${loaded?.whole ? checkbox("Count them too", choices.errata === "kept", (on) => study.choose({ errata: on ? "kept" : undefined })) : nothing}
    </div>
    ${list(plural(warnings.length, "warning"), warnings, true)}
  </div>`;
}
