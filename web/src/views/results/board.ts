import { Observable } from "../../base/observable.ts";
import {
  bestView,
  bringIntoView,
  clamp,
  keepInSight,
  MARGIN,
  scaleFor,
  sees,
  settle,
  wholeScale,
  type Camera,
} from "../../drawing/camera.ts";
import type { Box, Size } from "../../drawing/layout/types.ts";
import { buildScene, type LayoutMemo, type Scene, type SceneLink } from "../../drawing/scene.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { isDisagreement } from "../../model/graph/verdicts.ts";
import type { Room } from "../ui/measure.ts";
import { FLOWING_HEIGHT, inUnits, leastScale } from "./arrangement.ts";

export const ZOOM_STEP = 1.4;
export const ZOOM_RANGE: [number, number] = [0.05, 8];
/** A small graph is drawn up to this much larger than the least. */
const MOST_GROWTH = { fixed: 1.5, flowing: 1.15 };
const SCROLLBAR = 20;
const PAN_STEP = 0.15;
/** An edit that leaves less than this share of the names has made another program, which is looked at afresh. */
const SAME_PROGRAM = 0.6;

/** A graph that is not on show is still drawn, for scripts. */
const UNMEASURED: Room = { width: 320, height: 240, em: 14, flows: false };

export interface Subject {
  picture: Picture;
  hasStrips: boolean;
  /** Whose disagreements the camera looks for. */
  among: readonly string[];
  /** The keys of the selected edges, which are kept in view. */
  selected: readonly string[];
  /** An explanation takes some of the room for a while, and the layout must not change for that. */
  isSqueezed: boolean;
  /** The camera starts again when this changes. */
  context: string;
}

/** The scene and the camera that all panes share. */
export class Board extends Observable {
  scene: Scene | undefined;
  camera: Camera = { k: 1, x: 0, y: 0 };
  window = UNMEASURED;
  /** What a pane's graph should be at least, in pixels, if anything. */
  height: number | undefined;
  #subject: Subject | undefined;
  #room = UNMEASURED;
  #isMoved = false;
  #built = "";
  readonly #memo: LayoutMemo = {};

  show(subject: Subject): void {
    const before = this.#subject;
    this.#subject = subject;
    if (subject.context !== before?.context) [this.scene, this.#isMoved] = [undefined, false];
    if (subject.picture !== before?.picture || subject.selected !== before.selected || !this.scene) this.#update();
  }

  resize(window: Room): void {
    const before = this.window;
    // The panes of a grid may differ by a pixel.
    const isSame = Math.abs(before.width - window.width) <= 1 && Math.abs(before.height - window.height) <= 1;
    if (isSame && before.em === window.em) return;
    this.window = window;
    if (!this.#subject?.isSqueezed || Math.abs(this.#room.width - window.width) > SCROLLBAR) this.#room = window;
    // What the camera chose for another window is no use.
    this.#update(!this.#isMoved && before.width !== window.width);
  }

  /** Whether part of the graph is out of sight. */
  get isCropped(): boolean {
    const { scene, window } = this;
    return Boolean(scene && !sees(this.camera, window, { x: 0, y: 0, ...sizeOf(scene) }));
  }

  move(camera: Camera): void {
    if (!this.scene) return;
    [this.camera, this.#isMoved] = [keepInSight(camera, this.scene.layout, this.window), true];
    this.changed();
  }

  /** Zooms about the middle. */
  zoom(factor: number): void {
    const { k, x, y } = this.camera;
    const { width, height } = this.window;
    const ratio = clamp(k * factor, ...ZOOM_RANGE) / k;
    this.move({ k: k * ratio, x: width / 2 - (width / 2 - x) * ratio, y: height / 2 - (height / 2 - y) * ratio });
  }

  pan(right: number, down: number): void {
    const { k, x, y } = this.camera;
    const { width, height } = this.window;
    this.move({ k, x: x - right * width * PAN_STEP, y: y - down * height * PAN_STEP });
  }

  /** Shows all of the graph, however small that makes it; from there, returns to the view that it opened in. */
  fit(): void {
    const { scene, window } = this;
    if (!scene) return;
    const k = wholeScale(scene.layout, window);
    if (k < leastScale(window) && this.camera.k !== k)
      return this.move(settle({ k, x: 0, y: 0 }, scene.layout, window));
    this.#update(true);
  }

  #update(startsAgain = false): void {
    const [subject, room, { window }] = [this.#subject, this.#room, this];
    if (!subject) return;
    const least = leastScale(room);
    const tallest = FLOWING_HEIGHT[subject.hasStrips ? "large" : "pane"] * room.em;
    const space = { width: room.width, height: room.flows ? tallest : room.height };
    const before = this.scene;
    const built = JSON.stringify(inUnits(space, least));
    const isBuilt = before?.picture === subject.picture && built === this.#built;
    const scene = isBuilt ? before : buildScene(subject.picture, subject.hasStrips, inUnits(space, least), this.#memo);
    [this.scene, this.#built] = [scene, built];

    const { layout } = scene;
    const k = scaleFor(
      layout,
      room.flows || !subject.hasStrips ? space : window,
      least,
      least * MOST_GROWTH[room.flows ? "flowing" : "fixed"],
    );
    const wanted = Math.min(tallest, Math.ceil((k * layout.height + 2 * MARGIN) / room.em + 1) * room.em);
    this.height = room.flows ? wanted : subject.isSqueezed ? room.height : undefined;

    if (!before || startsAgain || !isSameProgram(before, scene)) {
      const spots = scene.links.filter(({ edge }) => isDisagreement(edge, subject.among));
      const ends = spots.map((link) => endsOf(link, scene));
      [this.camera, this.#isMoved] = [bestView(k, layout, window, ends), false];
    } else
      this.camera = this.#isMoved
        ? keepInSight(this.camera, layout, window)
        : settle({ ...this.camera, k }, layout, window);
    const selected = scene.links.find(({ edge }) => edge.key === subject.selected[0]);
    if (selected) this.camera = bringIntoView(this.camera, window, endsOf(selected, scene));
    this.changed();
  }
}

function sizeOf({ layout: { width, height } }: Scene): Size {
  return { width, height };
}

function endsOf({ from, to, tag }: SceneLink, { layout: { boxes, tags } }: Scene): Box[] {
  const [source, strip, target] = [boxes[from], tags[from]?.[tag ?? -1], boxes[to]];
  if (!source || !target) return [];
  return [strip ? { ...source, height: strip.y + strip.height - source.y } : source, target];
}

function isSameProgram(before: Scene, after: Scene): boolean {
  const names = new Set(before.nodes.map(({ node }) => node.name));
  return after.nodes.filter(({ node }) => names.has(node.name)).length >= SAME_PROGRAM * after.nodes.length;
}
