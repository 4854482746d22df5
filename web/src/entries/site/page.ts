import { html, nothing, type TemplateResult } from "lit";
import type { Comparator } from "./comparator/comparator.ts";
import type { Engine } from "../../model/engine/engine.ts";
import "./playground/playground.ts";
import type { Session } from "../../model/session/session.ts";
import type { Desk } from "../../model/work/desk.ts";
import { COMPARATOR_FRAGMENT, isComparatorFragment } from "../../model/work/link.ts";
import type { Notices } from "../../model/work/notices.ts";
import { messageOf } from "../../base/text.ts";
import { follow, LightElement } from "../../views/ui/element.ts";
import { noticeList } from "./shell/notice-list.ts";
import { dropVeil } from "./shell/drop-veil.ts";
import type { Importer } from "./shell/importer.ts";

/** The whole page: the view that the address names. The other stays, hidden, so that it loses nothing. */
export class Page extends LightElement {
  declare desk: Desk;
  declare session: Session;
  declare notices: Notices;
  declare importer: Importer;
  /** The comparator's. Its worker starts on first use. */
  declare spareEngine: Engine;
  #comparator: Comparator | undefined;
  #isLoading = false;
  #wasComparing: boolean | undefined;

  constructor() {
    super();
    follow(this, () => [this.desk, this.notices, this.importer]);
    addEventListener("hashchange", () => this.requestUpdate());
  }

  protected override render(): unknown {
    const { desk, session, notices, importer } = this;
    const isComparing = isComparatorFragment(location.hash);
    const comparator = this.#comparator;
    if (isComparing && !comparator && !this.#isLoading) void this.#loadComparator();
    if (comparator) comparator.hidden = !isComparing;
    importer.divert = isComparing && comparator ? (uploads) => comparator.openSuite(uploads) : undefined;
    return html`<callscope-playground
        ?hidden=${isComparing}
        .isShown=${!isComparing}
        .desk=${desk}
        .session=${session}
        .notices=${notices}
        .importer=${importer}
        .navigation=${this.#navigation(false)}
      ></callscope-playground>
      ${comparator ?? (isComparing ? html`<p class="splash" role="status">Loading the comparator…</p>` : nothing)}
      ${isComparing ? noticeList(notices) : nothing} ${dropVeil(importer.state, isComparing)}`;
  }

  /** What had the focus is now hidden, and a dialog left open there would block the page. */
  protected override updated(): void {
    const isComparing = isComparatorFragment(location.hash);
    if (this.#wasComparing === !isComparing) {
      for (const dialog of this.querySelectorAll("dialog")) dialog.close();
      this.querySelector<HTMLElement>(":scope > :not([hidden]) nav [aria-current]")?.focus({ preventScroll: true });
      if (!isComparing) scrollTo(0, 0);
    }
    this.#wasComparing = isComparing;
  }

  async #loadComparator(): Promise<void> {
    this.#isLoading = true;
    try {
      const { examples } = this.desk;
      const [{ Comparator }] = await Promise.all([import("./comparator/comparator.ts"), examples.load()]);
      this.#comparator = new Comparator(
        this.spareEngine,
        { algorithms: this.session.algorithms, suite: examples.suite },
        this.desk,
        this.notices,
        this.#navigation(true),
      );
      this.requestUpdate();
    } catch (error) {
      this.notices.warn(`The comparator could not be loaded: ${messageOf(error)}. Reload the page to try again.`);
      this.desk.enter();
    }
    this.#isLoading = false;
  }

  #navigation(isComparing: boolean): TemplateResult {
    const link = (label: string, href: string, isCurrent: boolean, go: () => void): TemplateResult => {
      const click = (event: MouseEvent): void => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (!isCurrent) go();
      };
      return html`<a href=${href} aria-current=${isCurrent ? "page" : nothing} @click=${click}>${label}</a>`;
    };
    const compare = (): void => location.assign(this.#comparator?.fragment ?? COMPARATOR_FRAGMENT);
    return html`<nav aria-label="Views">
      ${link("Playground", "#", !isComparing, () => this.desk.enter())}
      ${link("Comparator", COMPARATOR_FRAGMENT, isComparing, compare)}
      <a href="./lessons/index.html">Lessons</a>
    </nav>`;
  }
}

customElements.define("callscope-page", Page);
