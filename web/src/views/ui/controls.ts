import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { icon } from "./icons.ts";

export function checkbox(label: string, checked: boolean, change: (checked: boolean) => void): TemplateResult {
  const changed = (event: Event): void => change((event.target as HTMLInputElement).checked);
  return html`<label class="check"
    ><input type="checkbox" .checked=${live(checked)} @change=${changed} />${label}</label
  >`;
}

export interface Choice<T> {
  value: T;
  label: string;
  hint?: string;
}

export function segmented<T>(
  name: string,
  choices: Choice<T>[],
  isOn: (value: T) => boolean,
  press: (value: T) => void,
): TemplateResult {
  return html`<div class="segmented" role="group" aria-label=${name}>
    ${choices.map(
      ({ value, label, hint = "" }) =>
        html`<button type="button" aria-pressed=${isOn(value)} title=${hint} @click=${() => press(value)}>
          ${label}
        </button>`,
    )}
  </div>`;
}

/** A modal dialog, open for as long as it is rendered. `closed` must stop rendering it. */
export function dialog(title: string, body: unknown, closed: () => void): TemplateResult {
  const closeOnBackdrop = ({ target }: Event): void => {
    if (target instanceof HTMLDialogElement) target.close();
  };
  return html`<dialog aria-label=${title} ${ref(showModal)} @close=${closed} @mousedown=${closeOnBackdrop}>
    <form method="dialog" class="dialog-head">
      <h2>${title}</h2>
      <button class="quiet square" aria-label="Close">${icon("close")}</button>
    </form>
    <div class="dialog-body">${body}</div>
  </dialog>`;
}

/** Closes the dialog that an event came from, the native way, which returns focus to its opener. */
export function closeDialog({ target }: Event): void {
  (target as Element).closest("dialog")?.close();
}

export function showModal(element?: Element): void {
  // Lit calls this before the element is in the document.
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.showModal());
}
