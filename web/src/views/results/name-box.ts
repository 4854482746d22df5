import { html, nothing, type TemplateResult } from "lit";
import { looksOf } from "../../drawing/shapes.ts";
import type { Node } from "../../generated/wire.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import { shortName } from "../../model/graph/names.ts";

export function nameText(name: string, { comparison }: Picture): string {
  return shortName(name, comparison.prefix);
}

/** A name as a button that looks like its box in a graph. A long one wraps, and is never cut. */
export function nameBox(node: Node, picture: Picture, looks: string, click: () => void): TemplateResult {
  const label = nameText(node.name, picture);
  const isBody = node.kind === "module" || node.kind === "class";
  const cut = isBody ? 0 : label.lastIndexOf(".") + 1;
  const qualifier = isBody ? `${node.kind} ` : label.slice(0, cut);
  const breakable = (text: string): unknown[] =>
    text.split(/(?<=\.|[^_]_(?=[^_])|[a-z](?=[A-Z]))/).map((part, index) => (index > 0 ? html`<wbr />${part}` : part));
  // prettier-ignore
  return html`<button type="button" class="${looksOf(node)} ${looks}" data-node=${node.name} title=${node.name} @click=${click}
    >${qualifier ? html`<span class="faint">${breakable(qualifier)}</span>` : nothing}<span>${breakable(label.slice(cut))}</span></button>`;
}
