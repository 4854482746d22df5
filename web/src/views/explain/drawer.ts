import { html, nothing } from "lit";
import { edgeOf } from "../../model/graph/comparison.ts";
import { isFound, isMissing } from "../../model/graph/verdicts.ts";
import { shortName } from "../../model/graph/names.ts";
import { isTool } from "../../model/work/tools.ts";
import { segmented } from "../ui/controls.ts";
import { SessionElement } from "../ui/element.ts";
import { iconButton } from "../ui/icons.ts";
import "./explanation.ts";

/** The explanation of the selected edge, under the panes, by any of their algorithms. */
export class Drawer extends SessionElement {
  #algorithm: string | undefined;
  #scrolledTo: string | undefined;

  /** The pane of the algorithm that is explained stays in view. */
  protected override updated(): void {
    if (this.#scrolledTo === this.#algorithm) return;
    this.#scrolledTo = this.#algorithm;
    // A page that opens with an explanation must not jump to it.
    if (this.session.work.view?.selected?.[0] !== this.session.attention.state.selected[0]) {
      // On a small screen it lies over the foot of the page, and the graph moves up to stay in sight.
      const isOverGraph = getComputedStyle(this).position === "fixed" && this.session.view.mode === "graphs";
      if (isOverGraph) this.parentElement?.scrollIntoView({ block: "start" });
      else this.querySelector("header")?.scrollIntoView({ block: "nearest" });
    }
    const pane = this.parentElement?.querySelector<HTMLElement>(`[data-algorithm="${this.#algorithm}"]`);
    const first = pane?.parentElement?.querySelector<HTMLElement>(".pane");
    if (pane && first) pane.parentElement?.scrollTo(0, pane.offsetTop - first.offsetTop);
  }

  protected override render(): unknown {
    const { session } = this;
    const { picture } = session.explorer;
    const [key = ""] = session.attention.state.selected;
    const [caller, callee] = key.split("->");
    if (!picture || caller === undefined || callee === undefined) return nothing;

    const marks = edgeOf(picture.comparison, key)?.marks ?? {};
    const given = Object.values(marks);
    const isConfirmed = given.some((mark) => mark === "right" || mark === "confirmed" || isMissing(mark));
    // A truth that tests recorded cannot refute an edge.
    const isRefuted = given.includes("false") && !session.work.truth?.judged;
    const isTrue = isConfirmed || (isRefuted ? false : undefined);
    const ids = session.chosen.map(({ id }) => id);
    // Without a choice, it is a mistake that wants explaining.
    const algorithm =
      ids.find((id) => id === session.view.algorithm) ??
      ids.find((id) => marks[id] === "false" || isMissing(marks[id])) ??
      ids.find((id) => isFound(marks[id])) ??
      ids[0];
    this.#algorithm = algorithm;
    // A pane that disagrees is the best one to compare with. Failing that, the core looks among all algorithms.
    const isOwn = isFound(marks[algorithm ?? ""]);
    const others = ids.filter((id) => isFound(marks[id]) !== isOwn);
    const against = others.length > 0 && !(isOwn && isTrue) ? others : undefined;
    const choices = session.chosen.map(({ id, title }) => ({
      value: id,
      label: title,
      hint: isFound(marks[id]) ? "Has this edge" : "Does not have this edge",
    }));
    const close = (): void => {
      const around = this.closest("dialog, callscope-results");
      around
        ?.querySelector<HTMLElement>(".toolbar [aria-pressed=true], .stepper button")
        ?.focus({ preventScroll: true });
      session.select([]);
    };
    const [from, to] = [caller, callee].map((name) => shortName(name, picture.comparison.prefix));
    return html`<header>
        <h2>Why <code>${from} → ${to}</code>?</h2>
        ${
          choices.length > 1
            ? segmented(
                "Algorithm to explain",
                choices,
                (id) => id === algorithm,
                (id) => session.look({ algorithm: id, step: undefined }),
              )
            : nothing
        }
        ${iconButton("close", "Close the explanation", close)}
      </header>
      ${
        session.view.algorithm !== undefined && isTool(session.view.algorithm)
          ? html`<p class="hint">
              ${session.titleOf(session.view.algorithm)} gives no reasons. This is how
              ${session.titleOf(algorithm ?? "")} sees the edge.
            </p>`
          : nothing
      }
      <callscope-explanation
        role="group"
        aria-label="Explanation"
        tabindex="0"
        .session=${session}
        .algorithm=${algorithm}
        .caller=${caller}
        .callee=${callee}
        .isTrue=${isTrue}
        .against=${against}
      ></callscope-explanation>`;
  }
}

customElements.define("callscope-drawer", Drawer);
