import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { AlgorithmInfo, Basis, Language, SettingInfo, SettingValue } from "../../../generated/wire.ts";
import type { Configure, Settings } from "../../../model/work/work.ts";
import { algorithmOf, chosenAlgorithms, faultOf, LADDER, offered, readIds } from "../../../model/work/variants.ts";
import { checkbox, closeDialog, segmented, type Choice } from "../../../views/ui/controls.ts";
import { iconButton, labelled } from "../../../views/ui/icons.ts";
import type { Modal } from "../../../views/ui/modal.ts";

/** What the playground and the comparator both let the user choose. */
export interface Configured {
  algorithms: AlgorithmInfo[];
  chosen: AlgorithmInfo[];
  settings: Settings;
}

export const LANGUAGES: Choice<Language>[] = [
  { value: "published", label: "Published", hint: "Each algorithm knows only the Python that its paper covers" },
  { value: "full", label: "Full", hint: "Every algorithm knows all of Python, so what differs is its own doing" },
];

const BASES: Choice<Basis>[] = [
  { value: "flow", label: "Flow only", hint: "Keep only the edges that come from following values" },
  { value: "annotation", label: "And annotations", hint: "Also keep the edges that take an annotation at its word" },
  { value: "name", label: "And guesses", hint: "Also keep the edges that are guessed from a method’s name" },
];

export function algorithmChoice(configured: Configured, configure: Configure, modal: Modal): TemplateResult {
  const { algorithms, chosen } = configured;
  const choices = offered(algorithms, chosen).map((value) => ({ value, label: value.title, hint: value.summary }));
  const showMore = (): void => modal.show("More algorithms", () => ladderForm(configured, configure));
  return html`<div class="choice chips">
    ${segmented(
      "Algorithms",
      choices,
      (one) => chosen.includes(one),
      (one) => toggle(one, configured, configure),
    )}
    ${iconButton("add", "More algorithms and variants", showMore)}
  </div>`;
}

function toggle(toggled: AlgorithmInfo, { algorithms, chosen }: Configured, configure: Configure): void {
  const next = chosen.includes(toggled) ? chosen.filter((one) => one !== toggled) : [...chosen, toggled];
  const ids = chosenAlgorithms({ algorithms: next.map(({ id }) => id) }, algorithms).map(({ id }) => id);
  const isDefault =
    ids.join() ===
    chosenAlgorithms({}, algorithms)
      .map(({ id }) => id)
      .join();
  if (next.length > 0) configure({ algorithms: isDefault ? undefined : ids });
}

function ladderForm(configured: Configured, configure: Configure): TemplateResult {
  const { algorithms, chosen } = configured;
  const rung = (one: AlgorithmInfo): TemplateResult =>
    checkbox(one.title, chosen.includes(one), () => toggle(one, configured, configure));
  const add = (event: Event): void => {
    event.preventDefault();
    const field = (event.target as Element).querySelector("input");
    const [id = ""] = readIds(field?.value.toLowerCase().replace(/\s/g, "") ?? "");
    const fault = faultOf(id, algorithms);
    field
      ?.closest("form")
      ?.querySelector("[role=alert]")
      ?.replaceChildren(fault ? `“${id}” is not a variant: ${fault}.` : "");
    if (fault) return;
    configure({ algorithms: [...new Set([...chosen.map((one) => one.id), id])] });
    closeDialog(event);
  };
  return html`<h3>The textbook’s ladder</h3>
    <div class="ladder">${LADDER.flatMap((id) => algorithmOf(id, algorithms) ?? []).map(rung)}</div>
    <div class="actions" @click=${closeDialog}>
      <button type="button" @click=${() => configure({ algorithms: undefined })}>The usual six</button>
      <button type="button" @click=${() => configure({ algorithms: LADDER })}>The whole ladder</button>
    </div>
    <h3>A variant of your own</h3>
    <form class="stack" @submit=${add}>
      <label class="field">
        Any algorithm, with settings after colons
        <input required placeholder="andersen:k-call=2:k-heap=0" autocapitalize="off" spellcheck="false" />
      </label>
      <p class="hint">Settings lists the keys. <code>language=full</code> is one too.</p>
      <p class="problem" role="alert"></p>
      <div class="actions"><button class="primary">Add</button></div>
    </form>`;
}

export function languageChoice({ settings, chosen }: Configured, configure: Configure): TemplateResult {
  const current =
    settings.language ?? (chosen.every(({ defaultLanguage }) => defaultLanguage === "full") ? "full" : "published");
  // "Published" leaves each algorithm at its default, which is full for one that has no paper.
  const choose = (language: Language): void => configure({ language: language === "full" ? language : undefined });
  return html`<div class="choice">
    <span class="hint" aria-hidden="true">Language</span>
    ${segmented("Language profile", LANGUAGES, (language) => language === current, choose)}
  </div>`;
}

export function settingsButton(configured: Configured, open: () => void): TemplateResult {
  return labelled("settings", hasChangedOptions(configured) ? "Settings •" : "Settings", open);
}

function hasChangedOptions({ settings, chosen }: Configured): boolean {
  if ((settings.basis ?? "name") !== "name") return true;
  return chosen.some(({ id, settings: known }) =>
    known.some((one) => (settings.options?.[id]?.[one.key] ?? one.default) !== one.default),
  );
}

export function optionsForm({ settings, chosen }: Configured, configure: Configure): TemplateResult {
  const { options } = settings;
  const row = ({ id, title }: AlgorithmInfo, { key, help, default: initial }: SettingInfo): TemplateResult => {
    const value = options?.[id]?.[key] ?? initial;
    const set = (next: SettingValue): void =>
      configure({ options: { ...options, [id]: { ...options?.[id], [key]: next } } });
    const change = ({ target }: Event): void => {
      const input = target as HTMLInputElement;
      if (input.reportValidity()) set(typeof initial === "boolean" ? input.checked : input.valueAsNumber);
    };
    return html`<li>
      <span><code>${key}</code><small>${help}</small></span>
      ${
        typeof value === "boolean"
          ? html`<input type="checkbox" aria-label="${title} ${key}" .checked=${live(value)} @change=${change} />`
          : html`<input
              type="number"
              aria-label="${title} ${key}"
              required
              min="0"
              step="1"
              .value=${String(value)}
              @change=${change}
            />`
      }
    </li>`;
  };
  // The algorithm with no paper has the switches worth trying, so it comes first.
  const ordered = chosen
    .filter(({ id }) => !id.includes(":"))
    .toSorted((a, b) => Number(b.defaultLanguage === "full") - Number(a.defaultLanguage === "full"));
  return html`<h3>Edges to keep</h3>
    <p class="hint">
      An edge rests on the flow of values, on an annotation, or on a guess by name. Scores count what is kept.
    </p>
    <div class="choice">
      ${segmented(
        "Edges to keep",
        BASES,
        (basis) => basis === (settings.basis ?? "name"),
        (basis) => configure({ basis: basis === "name" ? undefined : basis }),
      )}
    </div>
    ${ordered.map(
      (one) =>
        html`<h3>${one.title}</h3>
          <ul class="rows">
            ${one.settings.length > 0 ? one.settings.map((setting) => row(one, setting)) : html`<li class="hint">No settings.</li>`}
          </ul>`,
    )}
    <div class="actions">
      <button type="button" @click=${() => configure({ basis: undefined, options: undefined })}>
        Restore defaults
      </button>
    </div>`;
}
