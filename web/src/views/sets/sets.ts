import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../base/text.ts";
import type { Alias, Measures, Pointer, PointsToRun } from "../../generated/wire.ts";
import { download } from "../export/download.ts";
import { CUT_SHORT } from "../results/details.ts";
import { SessionElement, valueOf } from "../ui/element.ts";
import { Inquiry } from "../ui/inquiry.ts";

const LISTED = 200;

const MEASURES: [string, (measures: Measures) => unknown][] = [
  ["Mean set size", ({ meanSetSize }) => meanSetSize?.toFixed(2) ?? "–"],
  ["Polymorphic call sites", ({ polymorphicCallSites }) => polymorphicCallSites],
  ["Reachable functions", ({ reachableFunctions }) => reachableFunctions],
];

const ANSWERS = { may: "may alias", no: "do not alias", unknown: "not known" };

/** What each name may point to in each algorithm, with the usual measures and an alias query. */
export class Sets extends SessionElement {
  static override properties = { filter: { state: true }, pair: { state: true }, problem: { state: true } };
  declare filter: string;
  declare pair: [string, string];
  declare problem: string | undefined;
  readonly #runs = new Inquiry<PointsToRun[]>(this);
  readonly #aliases = new Inquiry<(Alias | undefined)[]>(this, "Asking…");

  constructor() {
    super();
    [this.filter, this.pair] = ["", ["", ""]];
  }

  protected override willUpdate(): void {
    const { session, pair } = this;
    if (!this.isConnected) return;
    const ask = (pairs: [string, string][], signal: AbortSignal): Promise<PointsToRun>[] =>
      session.chosen.map(({ id }) => session.analyser.pointsTo(session.work, id, pairs, signal));
    this.#runs.follow(session, `${session.openings}`, (signal) => Promise.all(ask([], signal)));
    // A field's name may be one algorithm's alone.
    this.#aliases.follow(session, pair.join(), async (signal) => {
      const runs = pair.every(Boolean) ? await Promise.allSettled(ask([pair], signal)) : [];
      return runs.map((run) => (run.status === "fulfilled" ? run.value.aliases[0] : undefined));
    });
  }

  protected override render(): unknown {
    const runs = this.#runs.answer;
    if (!runs) return this.#runs.placeholder("Record");
    const sets = runs.map(({ pointers }) => new Map(pointers.map((pointer) => [pointer.name, pointer])));
    const all = runs
      .flatMap(({ pointers }) => pointers)
      .sort((a, b) => Number(a.isField) - Number(b.isField) || a.name.localeCompare(b.name, "en"));
    const names = [...new Set(all.map(({ name }) => name))];
    const shown = names.filter((name) => name.toLowerCase().includes(this.filter.trim().toLowerCase()));
    const row = (heading: unknown, cell: (run: PointsToRun, index: number) => unknown): TemplateResult =>
      html`<tr>
        <th scope="row">${heading}</th>
        ${runs.map((run, index) => html`<td>${cell(run, index)}</td>`)}
      </tr>`;
    const aliases = this.#aliases.answer ?? [];
    return html`${this.#bar(runs, shown.slice(0, LISTED))}
      ${runs.every(({ finished }) => finished) ? nothing : CUT_SHORT}
      <div
        class="table-scroll"
        role="region"
        aria-label="Points-to sets"
        tabindex="0"
        aria-busy=${this.#runs.state !== "answered"}
      >
        <table>
          <thead>
            <tr>
              <th scope="col">Name</th>
              ${runs.map(({ algorithm, hasSets }) => html`<th scope="col">${this.session.titleOf(algorithm)}${hasSets ? nothing : html`<small>follows no values</small>`}</th>`)}
            </tr>
          </thead>
          <tbody class="measures">
            ${aliases.length > 0 ? row(html`<code>${this.pair.join(", ")}</code>`, (_, index) => (aliases[index] ? html`<b data-alias=${aliases[index].answer}>${ANSWERS[aliases[index].answer]}</b>` : "–")) : nothing}
            ${MEASURES.map(([label, read]) => row(label, ({ measures }) => read(measures)))}
          </tbody>
          <tbody>
            ${shown.slice(0, LISTED).map((name) => row(html`<code>${name}</code>`, (_, index) => setCell(sets[index]?.get(name))))}
          </tbody>
        </table>
        <p class="hint more">
          ${shown.length > LISTED ? `These are the first ${LISTED} of ${shown.length} names.` : nothing}
          <code>Box@3</code> is the <code>Box</code> made in line 3, and <code>Box()</code> is any. “…” stands for what
          is not known.
        </p>
      </div>`;
  }

  #bar(runs: PointsToRun[], names: string[]): TemplateResult {
    const choice = (position: 0 | 1, label: string): TemplateResult => {
      const choose = (event: Event): void =>
        void (this.pair = position ? [this.pair[0], valueOf(event)] : [valueOf(event), this.pair[1]]);
      const options = [...new Set(["", this.pair[position], ...names])];
      return html`<select aria-label=${label} @change=${choose}>
        ${options.map((name) => html`<option value=${name} .selected=${name === this.pair[position]}>${name || "…"}</option>`)}
      </select>`;
    };
    const saveJson = (): void =>
      download("points-to.json", new Blob([JSON.stringify({ version: 1, runs }, undefined, 2)]));
    return html`<div class="table-bar">
      <input
        type="search"
        aria-label="Find a name"
        placeholder="Find a name"
        @input=${(event: Event) => (this.filter = valueOf(event))}
      />
      <span>May ${choice(0, "First name")} and ${choice(1, "Second name")} alias?</span>
      <span>
        <button type="button" aria-label="Sets as CSV" @click=${() => this.#saveCsv()}>CSV</button>
        <button type="button" aria-label="Sets as JSON" @click=${saveJson}>JSON</button>
      </span>
      ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing}
    </div>`;
  }

  async #saveCsv(): Promise<void> {
    const { analyser, work, chosen } = this.session;
    try {
      const tables = await Promise.all(chosen.map(({ id }) => analyser.pointsToCsv(work, id)));
      download(
        "points-to.csv",
        new Blob(tables.map((text, index) => (index > 0 ? text.slice(text.indexOf("\n") + 1) : text))),
      );
    } catch (error) {
      this.problem = `The sets could not be written: ${messageOf(error)}`;
    }
  }
}

function setCell(pointer: Pointer | undefined): unknown {
  if (!pointer) return nothing;
  const objects = (all: string[]): unknown => all.map((object) => html`<code class="object">${object}</code> `);
  const { contexts } = pointer;
  return html`${objects(pointer.objects)}${pointer.isOpen ? "…" : nothing}
  ${
    contexts.length > 1
      ? html`<details>
          <summary>${contexts.length} contexts</summary>
          ${contexts.slice(0, LISTED).map((set) => html`<p><small>${set.context}</small>${objects(set.objects)}</p>`)}
        </details>`
      : nothing
  }`;
}

customElements.define("callscope-sets", Sets);
