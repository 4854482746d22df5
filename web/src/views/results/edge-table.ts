import { html, nothing, type TemplateResult } from "lit";
import { isCutShort, successOf } from "../../model/engine/report.ts";
import { isDisagreement, isDisputed, type ComparedEdge } from "../../model/graph/verdicts.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { shortName } from "../../model/graph/names.ts";
import { percent, plural } from "../../base/text.ts";
import { checkbox } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { BASES } from "../../drawing/basis.ts";
import { MARKS, precisionOf, swatch } from "../../drawing/marks.ts";

const PAGE = 100;

/** Every edge by every algorithm. It says all that the panes do, for a screen reader too. */
export class EdgeTable extends SessionElement {
  static override properties = { limit: { state: true } };
  declare limit: number;

  constructor() {
    super();
    this.limit = PAGE;
  }

  protected override render(): unknown {
    const { explorer, attention } = this.session;
    const { picture } = explorer;
    const { disagreementsOnly = false } = this.session.view;
    if (!picture) return html`<div class="placeholder">Analysing…</div>`;
    const { algorithms, edges: all } = picture.comparison;
    // With a pin, the changes have a filter of their own.
    const differs = picture.comparison.patched ? isDisputed : isDisagreement;
    const edges = picture.subgraph.edges.filter(
      (edge) => attention.matches(edge.key) && (!disagreementsOnly || differs(edge, algorithms)),
    );
    const picked = attention.pick(picture.comparison);
    const lit = new Set([...picked.edges, ...picked.onLine]);
    return html`<div class="table-bar">
        ${checkbox("Disagreements only", disagreementsOnly, (on) => this.session.look({ disagreementsOnly: on }))}
        <span role="status"
          >${edges.length < all.length ? `${edges.length.toLocaleString("en")} of ` : ""}${plural(all.length, "edge")}</span
        >
      </div>
      <div class="table-scroll">
        <table aria-label="Edges by algorithm" @pointerleave=${() => attention.set({ hovered: [] })}>
          <thead>
            <tr>
              <th scope="col">Caller → callee</th>
              ${algorithms.map((algorithm) => this.#heading(algorithm, picture))}
            </tr>
          </thead>
          <tbody>
            ${edges.slice(0, this.limit).map((edge) => this.#row(edge, picture, lit.has(edge)))}
          </tbody>
        </table>
        ${
          edges.length > this.limit
            ? html`<button type="button" class="more" @click=${() => (this.limit += PAGE)}>
                Show more (${(edges.length - this.limit).toLocaleString("en")} left)
              </button>`
            : nothing
        }
      </div>`;
  }

  #heading(algorithm: string, { report }: Picture): TemplateResult {
    const success = successOf(report, algorithm);
    const doubt = report.truth.state === "stale" ? "?" : "";
    const lines = success?.score
      ? [`Precision ${precisionOf(success.score)}${doubt}`, `Recall ${percent(success.score.recall)}${doubt}`]
      : [plural(success?.graph.edges.length ?? 0, "edge")];
    if (success && isCutShort(success)) lines.push("Incomplete");
    return html`<th scope="col">
      ${this.session.titleOf(algorithm)} ${lines.map((line) => html`<small>${line} </small>`)}
    </th>`;
  }

  #row(edge: ComparedEdge, { comparison }: Picture, isLit: boolean): TemplateResult {
    const { session } = this;
    const [caller, callee] = [edge.caller, edge.callee].map((name) => shortName(name, comparison.prefix));
    return html`<tr class=${isLit ? "lit" : ""} @pointerenter=${() => session.attention.set({ hovered: [edge.key] })}>
      <th scope="row">
        <button type="button" class="edge" title=${edge.key} @click=${() => session.select([edge])}>
          ${caller} <span class="arrow" aria-hidden="true">→</span><span class="unseen">calls</span> ${callee}
        </button>
      </th>
      ${comparison.algorithms.map((algorithm) => {
        const mark = edge.marks[algorithm];
        if (!mark) return html`<td><span class="count absent">not found</span></td>`;
        const basis = edge.bases?.[algorithm];
        return html`<td>
          <span class="count ${mark}"
            >${swatch(mark)}${comparison.scored || comparison.patched || mark === "absent" ? MARKS[mark].word : "found"}</span
          >
          ${basis ? html`<small>${BASES[basis].word}</small>` : nothing}
        </td>`;
      })}
    </tr>`;
  }
}

customElements.define("callscope-table", EdgeTable);
