import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Recording } from "../../generated/wire.ts";
import { valueOf } from "../ui/element.ts";
import { icon, iconButton } from "../ui/icons.ts";

export interface Transport {
  count: number;
  isPlaying: boolean;
  speed: number;
  go: (count: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

const SPEEDS = [0.5, 1, 2, 8];

export function controls(
  { steps }: Recording,
  { count, isPlaying, speed, go, toggle, setSpeed }: Transport,
): TemplateResult {
  const nextEdge = steps.findIndex(({ calls }, index) => index >= count && calls.length > 0) + 1 || steps.length;
  const position = `${count.toLocaleString("en")} of ${steps.length.toLocaleString("en")}`;
  return html`<div class="transport" role="group" aria-label="Step controls">
    <div class="buttons">
      ${iconButton("first", "Back to the start", () => go(0))}
      ${iconButton("previous", "Step back", () => go(count - 1))}
      <button type="button" class="primary play" @click=${toggle}>
        ${icon(isPlaying ? "pause" : "play")}${isPlaying ? "Pause" : "Play"}
      </button>
      ${iconButton("next", "Step forward", () => go(count + 1))}
      ${iconButton("last", "To the end", () => go(steps.length))}
    </div>
    <button type="button" class="quiet" @click=${() => go(nextEdge)}>Next edge</button>
    <input
      type="range"
      aria-label="Step"
      aria-valuetext=${position}
      min="0"
      max=${steps.length}
      .value=${live(String(count))}
      @input=${(event: Event) => go(Number(valueOf(event)))}
    />
    <span class="position">${position}</span>
    <select aria-label="Speed" @change=${(event: Event) => setSpeed(Number(valueOf(event)))}>
      ${SPEEDS.map((value) => html`<option value=${value} .selected=${value === speed}>${value}×</option>`)}
    </select>
  </div>`;
}
