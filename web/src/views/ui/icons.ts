import { html, type TemplateResult } from "lit";

const PATHS = {
  add: "M8 3v10M3 8h10",
  back: "M13 8H3M7 4L3 8l4 4",
  beside: "M2.5 3.5h11v9h-11zM8 3.5v9",
  check: "M3 8.5l3.2 3L13 4.5",
  chevron: "M4 6l4 4 4-4",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  download: "M8 2v8M5 7l3 3 3-3M3 13h10",
  expand: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5l-4 4M2.5 13.5l4-4",
  first: "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M2 3.5h4l1.5 2H14v7.5H2z",
  forward: "M3 8h10M9 4l4 4-4 4",
  info: "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5M8 7.5V11M8 5v.01",
  last: "M12 3.5v9M4 3.5L8.5 8 4 12.5",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 014.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 013.5 8l1-1",
  minus: "M3 8h10",
  next: "M6 3.5L10.5 8 6 12.5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  pencil: "M3 13l.6-3L11 2.6 13.4 5 6 12.4z",
  pin: "M5 2.5h6M6 2.5v4l-2 3h8l-2-3v-4M8 9.5V14",
  play: "M5 3.5v9l7.5-4.5z",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  reset: "M3 6.5a5.25 5.25 0 11.3 4M2.5 3v3.5H6",
  scope: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M10.5 10.5l3 3",
  settings: "M2 5h6M12 5h2M2 11h2M8 11h6M10 3a2 2 0 100 4 2 2 0 000-4M6 9a2 2 0 100 4 2 2 0 000-4",
  shrink: "M13.5 6.5h-4v-4M2.5 9.5h4v4M9.5 6.5l4-4M6.5 9.5l-4 4",
  stop: "M4.5 4.5h7v7h-7z",
  theme: "M13.5 9.5A5.75 5.75 0 016.5 2.5a5.75 5.75 0 107 7",
  trash: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

export function iconButton(name: Icon, label: string, click: () => void): TemplateResult {
  return html`<button type="button" class="quiet square" aria-label=${label} title=${label} @click=${click}>
    ${icon(name)}
  </button>`;
}

export function labelled(name: Icon, label: string, click: () => void): TemplateResult {
  return html`<button type="button" class="quiet labelled" title=${label} @click=${click}>
    ${icon(name)}<span>${label}</span>
  </button>`;
}
