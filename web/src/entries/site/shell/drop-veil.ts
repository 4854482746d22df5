import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { LIBRARY_ZONE, type Importer } from "./importer.ts";

/** Says what dropping files will do. */
export function dropVeil(state: Importer["state"], isComparing: boolean): unknown {
  if (state === "idle") return nothing;
  if (state === "reading" || isComparing)
    return html`<div class="drop-veil">
      <p class="aimed">${state === "reading" ? "Reading…" : "Drop a suite: a folder or a zip"}</p>
    </div>`;
  return html`<div class="drop-veil" style=${styleMap({ gridTemplateRows: `1fr ${LIBRARY_ZONE * 100}%` })}>
    <p class=${state === "hovering" ? "aimed" : ""}>Drop Python files, a folder, a zip or a wheel</p>
    <p class=${state === "hovering" ? "" : "aimed"}>Drop wheels here to add them as libraries</p>
  </div>`;
}
