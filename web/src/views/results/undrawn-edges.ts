import { isFound, isMissing, type Mark } from "../../model/graph/comparison.ts";
import type { Picture } from "../../model/graph/explorer.ts";

function attributeOf(mark: Mark | undefined): string | undefined {
  if (isFound(mark)) return "data-edge";
  return isMissing(mark) ? "data-missing-edge" : mark === "removed" ? "data-removed-edge" : undefined;
}

/**
 * The page promises one element for each edge, also for those in a bundle or inside a collapsed group. A big project
 * has a hundred thousand, and the next picture has mostly the same, so they are kept from one to the next.
 */
export class UndrawnEdges {
  readonly #list = document.createElement("div");
  #spans = new Map<string, Element>();

  update({ scene }: Picture, algorithm: string): HTMLElement {
    const drawn = new Set(scene.links.flatMap(({ edges }) => (edges.length === 1 ? edges : [])));
    const old = this.#spans;
    this.#spans = new Map();
    for (const edge of scene.edges) {
      const attribute = attributeOf(edge.marks[algorithm]);
      if (!attribute || drawn.has(edge)) continue;
      let span = old.get(edge.key);
      if (span?.hasAttribute(attribute)) old.delete(edge.key);
      else (span = this.#list.appendChild(document.createElement("span"))).setAttribute(attribute, edge.key);
      this.#spans.set(edge.key, span);
    }
    for (const span of old.values()) span.remove();
    return this.#list;
  }
}
