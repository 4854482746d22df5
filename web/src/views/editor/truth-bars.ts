import { html, nothing, type TemplateResult } from "lit";
import { successOf } from "../../model/engine/report.ts";
import { DOUBTS_LISTED, hintOf } from "../../model/engine/truth-names.ts";
import type { Counted, PycgGraph } from "../../generated/wire.ts";
import { isFound } from "../../model/graph/verdicts.ts";
import { FILE_LIMIT, MEGABYTE } from "../../base/limits.ts";
import type { Session } from "../../model/session/session.ts";
import type { Notices } from "../../model/work/notices.ts";
import { formatTruth, withReplacedTruth, withTruth, type Work } from "../../model/work/work.ts";
import { messageOf, plural } from "../../base/text.ts";
import { withCode } from "../ui/code.ts";
import { valueOf } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";

const COUNTED: Record<Counted, string> = {
  all: "all calls",
  builtins: "project and built-ins",
  project: "project only",
};

/** Above the truth's text: what it is, and ways to get one. */
export function truthTools(session: Session, edit: (work: Work) => void, notices: Notices): TemplateResult {
  const { work } = session;
  const { truth } = work;
  const report = session.explorer.picture?.report;
  const load = async ({ target }: Event): Promise<void> => {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    try {
      if (file.size > FILE_LIMIT) throw new Error(`the limit is ${FILE_LIMIT / MEGABYTE} MB a file.`);
      const text = await session.decode(new Uint8Array(await file.arrayBuffer()));
      if (!text.trim()) throw new Error("it is empty.");
      edit(withReplacedTruth(session.work, text));
    } catch (error) {
      notices.warn(`${file.name} was not loaded: ${messageOf(error)}`);
    }
  };
  const count = (event: Event): void =>
    edit({ ...work, truth: truth && { ...truth, counted: valueOf(event) as Counted } });
  return html`<div class="truth-tools">
    <p class="hint">
      ${truth?.run ? "The calls that the run made. If you edit them, they count as the whole truth." : "The calls that really happen, in PyCG’s format: each caller with its callees. The names on screen will do."}
    </p>
    <label class="button">Load JSON…<input class="unseen" type="file" accept=".json" @change=${load} /></label>
    ${
      truth
        ? html`<label class="check">
            Score
            <select @change=${count}>
              ${Object.entries(COUNTED).map(([value, label]) => html`<option value=${value} .selected=${value === truth.counted}>${label}</option>`)}
            </select>
          </label>`
        : session.chosen
            .filter(({ id }) => report && successOf(report, id))
            .map(
              ({ id, title }) =>
                html`<button type="button" @click=${() => edit(withTruth(work, formatTruth(graphOf(session, id))))}>
                  Start from ${title}${session.isIncomplete(id) ? " (incomplete)" : ""}
                </button>`,
            )
    }
  </div>`;
}

/** Says why scores are doubtful or absent. */
export function truthWarning(
  session: Session,
  edit: ((work: Work) => void) | undefined,
  showTruth: () => void,
): unknown {
  const { truth: status, resolved } = session.explorer.picture?.report ?? {};
  const { work } = session;
  if (!work.truth || !status || status.state === "none") return nothing;
  const doubts = status.state === "outgrown" ? [] : (resolved?.doubts ?? []);
  if (status.state === "current" && doubts.length === 0) return nothing;
  const hints = doubts.slice(0, DOUBTS_LISTED).map(hintOf);
  if (doubts.length > hints.length) hints.push(`And ${plural(doubts.length - hints.length, "more name")}.`);
  const { text } = work.truth;
  const message =
    status.state === "unusable"
      ? `The truth cannot be used: ${status.problem}`
      : status.state === "stale"
        ? work.truth.run
          ? "The code has changed since the run, so the scores may be out of date. Run it again."
          : "The code has changed, so the truth and the scores may be out of date."
        : status.state === "outgrown"
          ? "The truth describes other code, so the panes compare the algorithms with each other."
          : `Check ${plural(doubts.length, "name")} in the truth.`;
  return html`<div class="warning truth-warning" role="status">
    ${icon("warning")}
    <div>
      <p>${withCode(message)}</p>
      ${hints.map((hint) => html`<p>${withCode(hint)}</p>`)}
      ${edit ? html`<button type="button" class="text" @click=${showTruth}>Edit truth</button>` : nothing}
      ${edit && status.state === "stale" && !work.truth.run ? html`<button type="button" class="text" @click=${() => edit(withTruth(work, text))}>It still holds</button>` : nothing}
      ${edit ? html`<button type="button" class="text" @click=${() => edit(withTruth(work, ""))}>Remove truth</button>` : nothing}
    </div>
  </div>`;
}

function graphOf({ explorer }: Session, algorithm: string): PycgGraph {
  const callees = new Map<string, string[]>();
  for (const { caller, callee, marks } of explorer.picture?.comparison.edges ?? []) {
    if (isFound(marks[algorithm])) callees.set(caller, [...(callees.get(caller) ?? []), callee]);
  }
  return Object.fromEntries(callees);
}
