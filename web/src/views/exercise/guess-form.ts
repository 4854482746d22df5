import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Node } from "../../generated/wire.ts";
import { shortName } from "../../model/graph/names.ts";
import { plural } from "../../base/text.ts";
import { LightElement, valueOf } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";
import { keyOf, type Call } from "./marking.ts";
import type { Question } from "./question.ts";

/** With more names than this, a field narrows them down. */
const MOST_NAMES = 24;

const ROLES: Partial<Record<Node["kind"], string>> = { module: "top level", class: "class body" };

/** Builds a graph one caller at a time. It is not told the answer. */
export class GuessForm extends LightElement {
  static override properties = { names: {}, guesses: {}, caller: { state: true }, filter: { state: true } };
  declare names: Pick<Question, "callers" | "callees" | "prefix">;
  /** Whether calls that leave the program count, so that their names may be typed. */
  declare takesOthers: boolean;
  declare guesses: Call[];
  declare change: (guesses: Call[]) => void;
  declare caller: string | undefined;
  declare filter: string | undefined;

  protected override render(): unknown {
    const { callers, callees } = this.names;
    const caller = callers.find(({ name }) => name === this.caller) ?? callers[0];
    if (!caller) return nothing;
    const matches = ({ name }: Node): boolean => name.toLowerCase().includes(this.filter?.trim().toLowerCase() ?? "");
    // A form keeps these radio buttons apart from those of another exercise.
    return html`<form @submit=${(event: Event) => this.#addTyped(event, caller.name)}>
        ${callers.length > MOST_NAMES ? this.#filterField() : nothing}
        <fieldset>
          <legend>Choose a caller</legend>
          ${repeat(
            callers.filter((node) => node === caller || matches(node)),
            ({ name }) => name,
            (node) => this.#callerChip(node, node === caller),
          )}
        </fieldset>
        <fieldset>
          <legend>Tick what <code>${this.#label(caller.name)}</code> calls</legend>
          ${callees.filter(matches).map(({ name }) => this.#calleeChip([caller.name, name]))}
          ${this.takesOthers ? this.#otherField() : nothing}
        </fieldset>
      </form>
      ${this.#summary()}`;
  }

  #filterField(): TemplateResult {
    const narrow = (event: Event): void => void (this.filter = valueOf(event));
    return html`<input type="search" aria-label="Find a name" placeholder="Find a name" @input=${narrow} />`;
  }

  #callerChip({ name, kind }: Node, isChosen: boolean): TemplateResult {
    const count = this.guesses.filter(([caller]) => caller === name).length;
    return html`<label class="chip">
      <input type="radio" name="caller" .checked=${live(isChosen)} @change=${() => (this.caller = name)} />
      <code>${this.#label(name)}</code>
      ${ROLES[kind] ? html`<small>${ROLES[kind]}</small>` : nothing}
      ${count > 0 ? html`<b aria-hidden="true">${count}</b>` : nothing}
    </label>`;
  }

  #calleeChip(call: Call): TemplateResult {
    const isOn = this.#has(call);
    return html`<label class="chip">
      <input type="checkbox" .checked=${live(isOn)} @change=${() => this.#set(call, !isOn)} />
      <code>${this.#label(call[1])}</code>
    </label>`;
  }

  #otherField(): TemplateResult {
    return html`<span class="other">
      <input
        name="other"
        aria-label="A built-in or library function"
        placeholder="another, such as len"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
      />
      <button>Add</button>
    </span>`;
  }

  #summary(): TemplateResult {
    const remove = async (call: Call): Promise<void> => {
      this.#set(call, false);
      await this.updateComplete;
      this.querySelector<HTMLElement>(".guesses")?.focus();
    };
    return html`<div class="guesses" role="group" aria-label="Your edges" tabindex="-1">
      <span class="hint" role="status">Your graph has ${plural(this.guesses.length, "edge")}</span>
      ${this.guesses.map((call) => {
        const [caller, callee] = call.map((name) => this.#label(name));
        return html`<button
          type="button"
          aria-label="Remove ${caller} → ${callee}"
          data-guess=${keyOf(call)}
          @click=${() => remove(call)}
        >
          <code>${caller} → ${callee}</code>${icon("close")}
        </button>`;
      })}
    </div>`;
  }

  #addTyped(event: Event, caller: string): void {
    event.preventDefault();
    const field = this.querySelector<HTMLInputElement>("[name=other]");
    const typed = field?.value.trim().replace(/\(\s*\)$/, "");
    if (!field || !typed) return;
    const offered = this.names.callees.find(({ name }) => this.#label(name) === typed);
    this.#set([caller, offered?.name ?? typed], true);
    field.value = "";
  }

  #has(call: Call): boolean {
    return this.guesses.some((other) => keyOf(other) === keyOf(call));
  }

  #set(call: Call, isOn: boolean): void {
    const others = this.guesses.filter((other) => keyOf(other) !== keyOf(call));
    this.change(isOn ? [...others, call] : others);
  }

  #label(name: string): string {
    return shortName(name, this.names.prefix);
  }
}

customElements.define("callscope-guess-form", GuessForm);
