import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../../base/text.ts";
import { MARKS, swatch } from "../../../drawing/marks.ts";
import type { Mark } from "../../../model/graph/verdicts.ts";
import { LightElement } from "../../../views/ui/element.ts";

export type Edge = [caller: string, callee: string];

const FIRST_SHOWN = 6;
/** A package may have tens of thousands, so each click shows this many times as many. */
const GROWTH = 10;

class EdgeList extends LightElement {
  static override properties = { edges: {}, line: {}, shown: { state: true } };
  declare edges: Edge[];
  declare line: (edge: Edge) => TemplateResult;
  declare shown: number;

  constructor() {
    super();
    this.shown = FIRST_SHOWN;
  }

  protected override render(): unknown {
    const { edges, shown } = this;
    const [left, next] = [edges.length - shown, Math.min(edges.length, GROWTH * shown) - shown];
    const showMore = async (): Promise<void> => {
      this.shown *= GROWTH;
      await this.updateComplete;
      this.querySelectorAll<HTMLElement>(".finding button")[shown]?.focus({ preventScroll: true });
    };
    const label =
      next < left
        ? `Show ${next.toLocaleString("en")} of ${plural(left, "more edge")}`
        : `Show ${plural(left, "more edge")}`;
    return html`${edges.slice(0, shown).map(this.line)}
    ${left > 0 ? html`<button type="button" class="text more" @click=${showMore}>${label}</button>` : nothing}`;
  }
}

customElements.define("callscope-edge-list", EdgeList);

/** With `explain`, each edge is a button. */
export function edgeList(mark: Mark, edges: Edge[], word = MARKS[mark].word, explain?: (edge: Edge) => void): unknown {
  const line = (edge: Edge): TemplateResult => {
    const text = html`<code>${edge.map((name) => name.replace(/^main\./, "")).join(" → ")}</code>`;
    return html`<p class="finding">
      <span class="count ${mark}">${swatch(mark)}${word}</span>
      ${explain ? html`<button type="button" class="text" title="Explain in the playground" @click=${() => explain(edge)}>${text}</button>` : text}
    </p>`;
  };
  return edges.length > 0 ? html`<callscope-edge-list .edges=${edges} .line=${line}></callscope-edge-list>` : nothing;
}
