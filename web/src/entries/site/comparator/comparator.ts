import { html, nothing, type TemplateResult } from "lit";
import type { Catalogue } from "../../../model/engine/core.ts";
import type { Engine } from "../../../model/engine/engine.ts";
import type { Upload } from "../../../model/files/read.ts";
import { Solving } from "../../../model/session/solving.ts";
import { SOLVER_NAME } from "../../../model/work/solver.ts";
import { activity } from "../../../views/running/activity.ts";
import { labelled } from "../../../views/ui/icons.ts";
import type { PycgGraph } from "../../../generated/wire.ts";
import { masthead } from "../shell/masthead.ts";
import { algorithmChoice, LANGUAGES, optionsForm, settingsButton } from "../shell/settings.ts";
import { share } from "../shell/share-dialog.ts";
import type { Desk } from "../../../model/work/desk.ts";
import { isComparatorFragment } from "../../../model/work/link.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { toolId, withTool } from "../../../model/work/tools.ts";
import { workOfCase, type Settings } from "../../../model/work/work.ts";
import "../../../styles/comparator.css";
import { messageOf } from "../../../base/text.ts";
import { segmented } from "../../../views/ui/controls.ts";
import { follow, LightElement } from "../../../views/ui/element.ts";
import { Modal } from "../../../views/ui/modal.ts";
import { auditCard } from "./audit-card.ts";
import { Auditor } from "./auditor.ts";
import type { OpenCase } from "./case-list.ts";
import { readChoices, writeChoices, type Choices } from "./choices.ts";
import { exportChoices } from "./dialogs.ts";
import { figures } from "./figures.ts";
import type { Tool } from "./measurer.ts";
import { Study } from "./study.ts";
import { suiteNotes, toolbar } from "./toolbar.ts";

const PROFILES = [...LANGUAGES, { value: "both" as const, label: "Both", hint: "Each algorithm twice, side by side" }];

/** Each of so few takes long enough for its name to be read. */
const FEW_CASES = 40;
/** A graph of more is not drawn whole, so an edge is shown beside its caller. */
const SMALL_GRAPH = 60;

/** The view of a whole suite, kept in step with the address bar. It is loaded on first use. */
export class Comparator extends LightElement {
  readonly #study: Study;
  readonly #auditor: Auditor;
  readonly #solving: Solving;
  readonly #desk: Desk;
  readonly #notices: Notices;
  readonly #navigation: TemplateResult;
  readonly #modal = new Modal(this);

  constructor(engine: Engine, catalogue: Catalogue, desk: Desk, notices: Notices, navigation: TemplateResult) {
    super();
    [this.#desk, this.#notices, this.#navigation] = [desk, notices, navigation];
    this.#study = new Study(engine, catalogue);
    this.#auditor = new Auditor(engine);
    this.#solving = new Solving(engine);
    follow(this, () => [this.#study, this.#auditor, this.#solving, desk]);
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
        ${toolbar(study, this.#auditor, this.#modal, this.#solverButton())} ${this.#solverProgress()}
        ${this.#progress()} ${auditCard(this.#auditor, this.#notices, this.#openCase)}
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
        algorithmChoice(study, configure, this.#modal),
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

  /** Shown while the playground has a solver. */
  #solverButton(): unknown {
    const [{ source }, { solver }] = [this.#study, this.#desk.work.settings];
    if (!source || !solver) return nothing;
    const run = async (): Promise<void> => {
      const replies = await this.#solving.solveAll(solver.text, source.suite.cases);
      if (replies && source === this.#study.source)
        await this.#study.addTool({ name: SOLVER_NAME, outputs: [], replies });
    };
    return labelled("play", "Run my solver", () => void run());
  }

  #solverProgress(): unknown {
    const { phase, isBusy, share } = this.#solving;
    if (phase.name === "failed") return html`<p class="suite-progress problem" role="alert">${phase.cause}</p>`;
    if (!isBusy) return nothing;
    return html`<div class="suite-progress" data-solver=${phase.name}>
      ${activity(phase, `Running ${SOLVER_NAME}`, share)}
      <button type="button" @click=${() => this.#solving.clear()}>Stop</button>
    </div>`;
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
      <span>${done} of ${total} cases</span
      >${total <= FEW_CASES ? html`<b>${study.source?.suite.cases[done]?.name}</b>` : nothing}
      <button type="button" @click=${() => study.measurer.stop(`Cancelled after ${done} of ${total} cases.`)}>
        Cancel
      </button>
    </div>`;
  }

  /** The playground then scores the case as the comparator did. */
  readonly #openCase: OpenCase = (one, column, edge) => {
    const { source, choices, settings, measurer } = this.#study;
    if (!source) return;
    const isFull = (choices.language === "both" ? column?.run.language : choices.language) === "full";
    const work = workOfCase(one, choices.edges ?? source.suite.counted, {
      ...settings,
      entries: settings.entries ?? one.entries,
      solver: this.#desk.work.settings.solver,
      language: isFull ? "full" : undefined,
    });
    if (column && edge) {
      const { tool, algorithm, cases } = column.run;
      const isLarge = (cases.find(({ name }) => name === one.name)?.edges ?? 0) > SMALL_GRAPH;
      const focus = isLarge ? edge[0] : undefined;
      work.view = {
        mode: "graphs",
        algorithm: tool ? toolId(algorithm) : algorithm,
        selected: [edge.join("->")],
        focus,
      };
    }
    if (one.libraries) this.#notices.warn("This case has libraries. Add them under Scope to get the same graphs.");
    const enter = (graphs: [Tool, PycgGraph][]): void => {
      for (const [{ name, replies }, graph] of graphs)
        work.settings = { ...work.settings, ...withTool(work, replies ? `${name} on the suite` : name, graph) };
      this.#desk.enter(choices.suite === "bundled" ? work : { ...work, case: undefined });
    };
    const plan = measurer.result?.plan;
    if (!plan?.tools.length) return enter([]);
    measurer.graphsOfTools(plan, one.name).then(enter, (error: unknown) => {
      this.#notices.warn(`The tools’ graphs could not be opened: ${messageOf(error)}`);
      enter([]);
    });
  };
}

customElements.define("callscope-comparator", Comparator);
