import { zoomIdentity, type ZoomTransform } from "d3-zoom";
import type { Engine } from "../engine/engine.ts";
import type { Report } from "../engine/report.ts";
import type { Layout } from "../layout/types.ts";
import { Observable } from "../observable.ts";
import { messageOf } from "../text.ts";
import { compare, type Comparison } from "./comparison.ts";
import { buildScene, layoutInput, type Scene, type View } from "./scene.ts";

/** A report with its drawing. The parts change together, so a pane never mixes two versions. */
export interface Picture {
  report: Report;
  comparison: Comparison;
  scene: Scene;
  layout: Layout;
}

/** Turns reports into the one picture that all panes share, and holds how it is being looked at. */
export class Explorer extends Observable {
  picture: Picture | undefined;
  view: View = { hideBuiltins: false, hideLibraries: false, wholeChains: false, opened: [] };
  camera: ZoomTransform = zoomIdentity;
  isDrawing = false;
  /** Why the last drawing failed. */
  problem: string | undefined;
  readonly #engine: Engine;
  #source: { report: Report; comparison: Comparison } | undefined;
  #drawing = new AbortController();
  /** The input of the picture's layout. Most keystrokes leave it as it is. */
  #shape = "";

  constructor(engine: Engine) {
    super();
    this.#engine = engine;
  }

  show(report: Report): void {
    if (report === this.#source?.report) return;
    this.#source = { report, comparison: compare(report) };
    void this.#draw();
  }

  /** Forgets what applied only to the previous program. */
  clear(): void {
    this.#drawing.abort();
    this.view = { ...this.view, focus: undefined, opened: [] };
    this.picture = undefined;
    this.isDrawing = false;
    this.move(zoomIdentity);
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

  async #draw(): Promise<void> {
    if (!this.#source) return;
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    const source = this.#source;
    const scene = buildScene(source.comparison, this.view);
    const input = layoutInput(scene);
    const shape = JSON.stringify(input);
    this.isDrawing = true;
    this.changed();
    try {
      const layout =
        (shape === this.#shape && this.picture?.layout) || (await this.#engine.call("layOut", [input], signal));
      if (signal.aborted) return;
      [this.picture, this.#shape, this.problem] = [{ ...source, scene, layout }, shape, undefined];
    } catch (error) {
      if (signal.aborted) return;
      this.problem = `The graph could not be drawn: ${messageOf(error)}`;
    }
    this.isDrawing = false;
    this.changed();
  }
}
