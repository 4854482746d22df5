import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../../model/session/session.ts";
import { valueOf } from "../ui/element.ts";
import { icon } from "../ui/icons.ts";

const SUGGESTED = 30;

/** Typing marks the names that match. Enter focuses on the best match, or opens it on the map if it is a module. */
export function searchBox(session: Session, isOnMap: boolean): TemplateResult {
  const { attention, explorer } = session;
  const query = attention.state.search.trim();
  const names = query
    ? [...(explorer.picture?.comparison.nodes.keys() ?? [])].filter((name) => attention.matches(name))
    : [];
  const ending = `.${query}`;
  const endsWithQuery = (name: string): number => Number(name === query || name.endsWith(ending));
  names.sort((a, b) => endsWithQuery(b) - endsWithQuery(a) || a.length - b.length);

  const submit = (event: Event): void => {
    event.preventDefault();
    const [name] = names;
    const isMapped = explorer.picture?.comparison.nodes.get(name ?? "")?.kind === "module" && isOnMap;
    if (isMapped) session.enter(name);
    else if (name !== undefined) session.focus(name);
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
