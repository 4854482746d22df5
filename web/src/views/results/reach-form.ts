import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { nameField, namesIn } from "../scope/name-field.ts";
import type { Session } from "../../model/session/session.ts";
import type { Configure } from "../../model/work/work.ts";

/** Asks every algorithm whether the program can get to a function. */
export function reachForm(session: Session, configure: Configure, otherQuestions: unknown): TemplateResult {
  const { reach, entries } = session.settings;
  const submit = (event: Event): void => {
    event.preventDefault();
    const [to, from] = [namesIn(event, "to").join(" "), namesIn(event, "from")];
    configure({ reach: to ? { to, from: from.length > 0 ? from : undefined } : undefined });
  };
  const everything = entries ? "from the entries" : "from anywhere";
  const fields = html`${nameField(session, { name: "to", label: "Function to reach", placeholder: "Function to reach, such as yaml.load", value: reach?.to, isOwn: false })}
  ${nameField(session, { name: "from", label: "Start from", placeholder: everything, value: reach?.from?.join(", "), isOwn: true })}`;
  // Other work must not inherit what was typed and never submitted.
  return html`<form class="line reach-form" @submit=${submit}>
    ${keyed(session.openings, fields)}
    <button class="primary">Find a chain</button>
    ${reach ? html`<button type="button" class="quiet" @click=${() => configure({ reach: undefined })}>Clear</button>` : nothing}
    ${otherQuestions}
  </form>`;
}
