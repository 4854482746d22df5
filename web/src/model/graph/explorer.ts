import { zoomIdentity, type ZoomTransform } from "d3-zoom";
import { layOut } from "../../drawing/layout/layout.ts";
import type { Report } from "../engine/report.ts";
import type { Box, Layout } from "../../drawing/layout/types.ts";
import { Observable } from "../../base/observable.ts";
import { messageOf } from "../../base/text.ts";
import { compare, type Comparison } from "./comparison.ts";
import { frameAfterEdit, frameOf } from "../../drawing/frame.ts";
import { buildScene, layoutInput, type Scene, type View } from "../../drawing/scene.ts";

/** Drawing a graph at a new scale is slow, and all panes at once would hold up the next key. */
const PANES_PER_FRAME = 2;

/** A report with its drawing. The parts change together, so a pane never mixes two versions. */
export interface Picture {
  report: Report;
  comparison: Comparison;
  scene: Scene;
  layout: Layout;
  frame: Box;
}

/** Turns reports into the one picture that all panes share, and holds how it is being looked at. */
export class Explorer extends Observable {
  picture: Picture | undefined;
  view: View = { hideBuiltins: false, hideLibraries: false, wholeChains: false, opened: [] };
  camera: ZoomTransform = zoomIdentity;
  isDrawing = false;
  /** Why the last drawing failed. */
  problem: string | undefined;
  #source: { report: Report; comparison: Comparison } | undefined;
  #drawing = new AbortController();
  /** The input of the picture's layout. Most keystrokes leave it as it is. */
  #shape = "";
  /** The panes whose turn has not come yet, with what they show meanwhile. */
  #waiting = new Map<string, Picture>();

  show(report: Report): void {
    if (report === this.#source?.report) return;
    this.#source = { report, comparison: compare(report) };
    void this.#draw(this.picture?.frame);
  }

  pictureFor(algorithm: string): Picture | undefined {
    return this.#waiting.get(algorithm) ?? this.picture;
  }

  /** Forgets what applied only to the previous program. */
  clear(): void {
    this.#drawing.abort();
    this.view = { ...this.view, focus: undefined, opened: [] };
    this.picture = undefined;
    this.#waiting.clear();
    this.isDrawing = false;
    this.move(zoomIdentity);
  }

  follow({
    focus,
    wholeChains = false,
    hideBuiltins = false,
    hideLibraries = false,
    changesOnly,
  }: Partial<View>): void {
    const filter = { focus, wholeChains, hideBuiltins, hideLibraries, changesOnly };
    if (Object.entries(filter).some(([key, value]) => this.view[key as keyof View] !== value))
      this.adjust({ ...filter, opened: [] });
  }

  adjust(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    this.camera = zoomIdentity;
    void this.#draw();
  }

  openGroup(id: string): void {
    if (this.view.opened !== "all") this.adjust({ opened: [...this.view.opened, id] });
  }

  move(camera: ZoomTransform): void {
    this.camera = camera;
    this.changed();
  }

  async #draw(frameBefore?: Box): Promise<void> {
    if (!this.#source) return;
    this.#drawing.abort();
    this.#waiting.clear();
    const { signal } = (this.#drawing = new AbortController());
    const source = this.#source;
    const scene = buildScene(source.comparison, this.view);
    const input = layoutInput(scene);
    const shape = JSON.stringify(input);
    this.isDrawing = true;
    this.changed();
    try {
      const layout = (shape === this.#shape && this.picture?.layout) || layOut(input, { width: 600, height: 300 });
      if (signal.aborted) return;
      const frame = frameBefore ? frameAfterEdit(layout, frameBefore) : frameOf(layout);
      [this.#shape, this.problem] = [shape, undefined];
      await this.#present({ ...source, scene, layout, frame }, signal);
      if (signal.aborted) return;
    } catch (error) {
      if (signal.aborted) return;
      this.problem = `The graph could not be drawn: ${messageOf(error)}`;
    }
    this.isDrawing = false;
    this.changed();
  }

  async #present(picture: Picture, signal: AbortSignal): Promise<void> {
    const before = this.picture;
    this.picture = picture;
    // A hidden page has no frames.
    if (!before || before.frame === picture.frame || document.hidden) return;
    const shown = [...before.report.outcomes.keys()];
    for (let drawn = PANES_PER_FRAME; drawn < shown.length; drawn += PANES_PER_FRAME) {
      this.#waiting = new Map(shown.slice(drawn).map((algorithm) => [algorithm, before]));
      this.changed();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (signal.aborted) return;
    }
    this.#waiting.clear();
  }
}
