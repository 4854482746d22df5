import { html, nothing, type ReactiveControllerHost } from "lit";
import { releaseTitle, sortReleases } from "../../model/engine/releases.ts";
import type { Session } from "../../model/session/session.ts";
import { Lazy } from "../ui/lazy.ts";
import { Modal } from "../ui/modal.ts";

/** The questions about a whole program, whose answers open in a dialog. */
export class Asker {
  readonly dialog: Modal;
  readonly #code: Lazy;

  constructor(host: ReactiveControllerHost) {
    this.dialog = new Modal(host);
    this.#code = new Lazy(host, "answer", () => import("./questions.ts"));
  }

  unusedButton(session: Session): unknown {
    const body = (): unknown => this.#code.show(html`<callscope-unused .session=${session}></callscope-unused>`);
    return html`<button type="button" @click=${() => this.dialog.show("Unused code", body)}>Unused code</button>`;
  }

  /** Shown while two releases of one library are there. */
  upgradeBar(session: Session): unknown {
    const releases = sortReleases(session.settings.libraries).upgrades.filter((name) => session.libraries.get(name));
    const button = (release: string): unknown => {
      const body = (): unknown =>
        this.#code.show(html`<callscope-upgrade .session=${session} .release=${release}></callscope-upgrade>`);
      const ask = (): void => this.dialog.show(`Upgrade to ${releaseTitle(release)}`, body);
      return html`<button type="button" class="text" @click=${ask}>
        Does ${releaseTitle(release)} change what this code calls?
      </button>`;
    };
    return releases.length > 0 ? html`<div class="scope-bar">${releases.map(button)}</div>` : nothing;
  }
}
