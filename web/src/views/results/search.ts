import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../../model/session/session.ts";
import { valueOf } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";

const SUGGESTED = 30;

/** Typing marks the names that match. Enter opens the group of that name, or focuses on the best match. */
export function searchBox(session: Session): TemplateResult {
  const { attention, explorer } = session;
  const query = attention.state.search.trim();
  const names = query
    ? [...(explorer.picture?.comparison.nodes.keys() ?? [])].filter((name) => attention.matches(name))
    : [];
  const endsWithQuery = (name: string): number => Number(`.${name}`.endsWith(`.${query}`));
  names.sort((a, b) => endsWithQuery(b) - endsWithQuery(a) || a.length - b.length);

  const submit = (event: Event): void => {
    event.preventDefault();
    const group = explorer.picture?.scene.nodes.find(
      ({ group, label }) => group && [group.name, label].includes(query),
    )?.group;
    if (group) {
      attention.set({ search: "" });
      explorer.openGroup(group.id);
    } else if (names[0] !== undefined) session.focus(names[0]);
  };
  return html`<form class="search" role="search" @submit=${submit}>
    ${icon("search")}
    <input
      type="search"
      aria-label="Find a function"
      placeholder="Find a function"
      list="callscope-names"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      .value=${live(attention.state.search)}
      @input=${(event: Event) => attention.set({ search: valueOf(event) })}
    />
    <output>${query ? `${names.length.toLocaleString("en")} found` : ""}</output>
    <datalist id="callscope-names">
      ${names.slice(0, SUGGESTED).map((name) => html`<option value=${name}></option>`)}
    </datalist>
  </form>`;
}
