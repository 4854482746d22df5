import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { AlgorithmInfo, Basis, Language, SettingInfo, SettingValue } from "../../../generated/wire.ts";
import type { Configure, Settings } from "../../../model/work/work.ts";
import { segmented, type Choice } from "../../../views/ui/controls.ts";
import { labelled } from "../../../views/ui/icons.ts";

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

export function algorithmChoice({ algorithms, chosen }: Configured, configure: Configure): TemplateResult {
  const toggle = (toggled: AlgorithmInfo): void => {
    const next = algorithms.filter((one) => chosen.includes(one) !== (one === toggled));
    if (next.length > 0)
      configure({ algorithms: next.length < algorithms.length ? next.map(({ id }) => id) : undefined });
  };
  const choices = algorithms.map((value) => ({ value, label: value.title, hint: value.summary }));
  return html`<div class="choice chips">
    ${segmented("Algorithms", choices, (one) => chosen.includes(one), toggle)}
  </div>`;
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
  const ordered = chosen.toSorted(
    (a, b) => Number(b.defaultLanguage === "full") - Number(a.defaultLanguage === "full"),
  );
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
