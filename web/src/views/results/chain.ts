import { html, nothing, type TemplateResult } from "lit";
import type { Success } from "../../model/engine/report.ts";
import type { ChainStep, Reach } from "../../generated/wire.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { shortName } from "../../model/graph/names.ts";
import { isLibraryPath } from "../../model/engine/libraries.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";
import { plural } from "../../base/text.ts";
import { badge, BASES } from "../../drawing/basis.ts";
import { isCall, mannerOf } from "../../drawing/chain.ts";
import { doubtList, placeButton } from "./details.ts";

/** A pane's answer in a word or two. */
export function reachVerdict({ reach }: Success): unknown {
  if (!reach || "problem" in reach) return nothing;
  const words = {
    reachable: html`<b>Reachable</b>${reach.chain.length > 0 ? ` in ${plural(reach.chain.length, "step")}` : ""}`,
    unreachable: reach.certain ? html`<b>Ruled out</b>` : html`<b>Not ruled out</b>`,
    unknown: html`<b>No such name</b>`,
  };
  return html`<p class="scores"><span>${words[reach.answer]}</span></p>`;
}

/** One algorithm's shortest chain, from the top down, or why it has none. */
export function chainView(session: Session, { reach }: Success, picture: Picture, configure: Configure): unknown {
  if (!reach) return html`<div class="placeholder">Name a function to reach.</div>`;
  if ("problem" in reach) return html`<div class="placeholder"><p role="alert">${reach.problem}</p></div>`;
  return html`<div class="answer" data-reach=${reach.answer} data-certain=${reach.certain}>
    ${reach.chain.length > 0 ? chain(session, reach.chain, picture) : noChain(session, reach, configure)}
  </div>`;
}

export function chainLegend({ report, comparison }: Picture): TemplateResult {
  const steps = [...report.outcomes.values()].flatMap((one) =>
    "graph" in one && one.reach && "chain" in one.reach ? one.reach.chain : [],
  );
  const hasDots = !steps.every(isCall);
  const hasDashes = steps.some(({ to }) => isForeign(comparison.nodes.get(to)?.location?.file));
  return html`<span class="hint"
    >${hasDots ? "A dotted step is an import, a class body or a hand-over. " : ""}${hasDashes ? "A dashed box is in a library." : ""}</span
  >`;
}

function isForeign(file: string | undefined): boolean {
  return file === undefined || isLibraryPath(file);
}

export function chain(session: Session, steps: ChainStep[], { comparison }: Picture): TemplateResult {
  const box = (name: string, file: string | undefined): TemplateResult =>
    html`<code class="box ${isForeign(file) ? "foreign" : ""}" title=${name} data-node=${name}
      >${shortName(name, comparison.prefix)
        .split(".")
        .map((part, index) => (index > 0 ? html`.<wbr />${part}` : part))}</code
    >`;
  const step = (taken: ChainStep, index: number): TemplateResult => {
    const { from, to, basis, location, text } = taken;
    const how = mannerOf(taken);
    return html`<li data-step="${from}->${to}">
      ${index === 0 ? box(from, location.file) : nothing}
      <div class="step ${isCall(taken) ? "" : "no-call"}">
        <code title=${text}>${text}</code>
        <span>
          ${placeButton(session, location)} ${how ? html`<span class="hint">${how}</span>` : nothing}
          ${basis === "flow" ? nothing : html`<span class="count agreed">${badge(basis)}${BASES[basis].word}</span>`}
        </span>
      </div>
      ${box(to, (steps[index + 1] ?? comparison.nodes.get(to))?.location?.file)}
    </li>`;
  };
  return html`<ol class="chain" aria-label="A shortest chain">
    ${steps.map(step)}
  </ol>`;
}

function noChain(session: Session, { summary, near, from, doubts }: Reach, configure: Configure): TemplateResult {
  const retry = (to: string): TemplateResult => {
    const click = (): void => configure({ reach: { to, from: from.length > 0 ? from : undefined } });
    return html`<button type="button" class="text" @click=${click}>Try ${to}</button>`;
  };
  // The near names that end the summary are buttons here.
  const words = summary.replace(/; near names: .*/, "");
  return html`<p>${words.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}.</p>
    ${near.map(retry)} ${doubtList(session, doubts, true)}`;
}
