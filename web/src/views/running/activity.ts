import { html, nothing } from "lit";
import type { Phase } from "../../model/session/runner.ts";

/** A progress bar for as long as a runner is busy. `share` is how much of the running is done, if that is known. */
export function activity(phase: Phase, running: string, share?: number): unknown {
  const bar = (label: string, value?: number): unknown =>
    html`<span class="hint">${label}…</span><progress aria-label=${label} value=${value ?? nothing}></progress>`;
  if (phase.name === "downloading") return bar("Downloading Python", phase.share);
  if (phase.name === "starting") return bar("Starting Python");
  return phase.name === "running" ? bar(running, share) : nothing;
}
