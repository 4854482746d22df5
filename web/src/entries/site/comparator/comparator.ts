import { html, nothing, type TemplateResult } from "lit";
import type { Catalogue } from "../../../model/engine/core.ts";
import type { Engine } from "../../../model/engine/engine.ts";
import type { Upload } from "../../../model/files/read.ts";
import type { Case, Language } from "../../../generated/wire.ts";
import { masthead } from "../shell/masthead.ts";
import { algorithmChoice, LANGUAGES, optionsForm, settingsButton } from "../shell/settings.ts";
import { share } from "../shell/share-dialog.ts";
import type { Desk } from "../../../model/work/desk.ts";
import { isComparatorFragment } from "../../../model/work/link.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { workOfCase, type Settings } from "../../../model/work/work.ts";
import "../../../styles/comparator.css";
import { messageOf } from "../../../base/text.ts";
import { segmented } from "../../../views/ui/controls.ts";
import { follow, LightElement } from "../../../views/ui/element.ts";
import { Modal } from "../../../views/ui/modal.ts";
import { auditCard } from "./audit-card.ts";
import { Auditor } from "./auditor.ts";
import { readChoices, writeChoices, type Choices } from "./choices.ts";
import { exportChoices } from "./dialogs.ts";
import { figures } from "./figures.ts";
import { Study } from "./study.ts";
import { suiteNotes, toolbar } from "./toolbar.ts";

const PROFILES = [...LANGUAGES, { value: "both" as const, label: "Both", hint: "Each algorithm twice, side by side" }];

/** The view of a whole suite, kept in step with the address bar. It is loaded on first use. */
export class Comparator extends LightElement {
  readonly #study: Study;
  readonly #auditor: Auditor;
  readonly #desk: Desk;
  readonly #notices: Notices;
  readonly #navigation: TemplateResult;
  readonly #modal = new Modal(this);

  constructor(engine: Engine, catalogue: Catalogue, desk: Desk, notices: Notices, navigation: TemplateResult) {
    super();
    [this.#desk, this.#notices, this.#navigation] = [desk, notices, navigation];
    this.#study = new Study(engine, catalogue);
    this.#auditor = new Auditor(engine);
    follow(this, () => [this.#study, this.#auditor]);
    this.#readAddress();
    addEventListener("hashchange", () => {
      if (isComparatorFragment(location.hash) && location.hash !== this.fragment) this.#readAddress();
    });
  }

  get fragment(): string {
    return writeChoices(this.#study.choices);
  }

  openSuite(uploads: Upload[]): Promise<void> {
    return this.#study.openSuite(uploads);
  }

  #readAddress(): void {
    try {
      this.#study.replace(isComparatorFragment(location.hash) ? readChoices(location.hash) : this.#study.choices);
    } catch (error) {
      this.#notices.warn(`The link could not be opened: ${messageOf(error)}`);
      this.#study.measure();
    }
  }

  protected override willUpdate(): void {
    if (isComparatorFragment(location.hash) && location.hash !== this.fragment)
      history.replaceState(null, "", this.fragment);
    const [{ source }, { loaded }] = [this.#auditor, this.#study];
    if (source && source !== (loaded?.whole ?? loaded)) this.#auditor.clear();
  }

  protected override render(): unknown {
    const study = this.#study;
    const { result, progress, problem } = study.measurer;
    const status = problem ? "error" : result && !progress ? "done" : "running";
    return html`${this.#header()}
      <main data-benchmark=${status}>
        ${toolbar(study, this.#auditor, this.#modal)} ${this.#progress()}
        ${auditCard(this.#auditor, this.#notices, this.#openCase)}
        ${result ? [suiteNotes(study, result.benchmark), figures(study, result, this.#openCase)] : nothing}
      </main>
      ${this.#modal.render()}`;
  }

  #header(): TemplateResult {
    const study = this.#study;
    const configure = (change: Settings): void => study.choose(change);
    const holds =
      study.choices.suite === "own" || study.tools.length > 0
        ? "The link holds your choices, but not the files that you loaded."
        : "The link holds your choices, and runs the suite again where it is opened.";
    return masthead(this.#navigation, this.#modal, {
      choices: [
        algorithmChoice(study, configure),
        html`<div class="choice">
          <span class="hint" aria-hidden="true">Language</span>
          ${segmented<Choices["language"]>(
            "Language profile",
            PROFILES,
            (language) => language === (study.choices.language ?? "published"),
            (language) => study.choose({ language }),
          )}
        </div>`,
        settingsButton(study, () => this.#modal.show("Settings", () => optionsForm(study, configure))),
      ],
      share: () => share(this.fragment, holds),
      exports: () => exportChoices(study, this.#notices),
    });
  }

  #progress(): unknown {
    const study = this.#study;
    const { progress, problem, result } = study.measurer;
    if (problem)
      return html`<div class="placeholder card">
        <p role="alert">${problem}</p>
        ${study.choices.suite === "own" && !study.source ? nothing : html`<button type="button" @click=${() => study.measure()}>Run again</button>`}
      </div>`;
    if (!progress) return result ? nothing : html`<p class="suite-progress" role="status">Loading the suite…</p>`;
    const { done, total } = progress;
    return html`<div class="suite-progress ${result ? "over" : ""}">
      <progress aria-label="Cases analysed" max=${total} value=${done}></progress>
      <span>${done} of ${total} cases</span>
      <button type="button" @click=${() => study.measurer.stop(`Cancelled after ${done} of ${total} cases.`)}>
        Cancel
      </button>
    </div>`;
  }

  /** The playground then scores the case as the comparator did. */
  readonly #openCase = (one: Case, language?: Language): void => {
    const { source, choices, settings } = this.#study;
    if (!source) return;
    const isFull = (choices.language === "both" ? language : choices.language) === "full";
    const work = workOfCase(one, choices.edges ?? source.suite.counted, {
      ...settings,
      language: isFull ? "full" : undefined,
    });
    this.#desk.enter(choices.suite === "bundled" ? work : { ...work, case: undefined });
  };
}

customElements.define("callscope-comparator", Comparator);
