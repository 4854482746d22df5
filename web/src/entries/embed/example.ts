// The part of `npm run standalone` that needs the page's code. It runs in Node.

import type { Upload } from "../../model/files/read.ts";
import { unpack } from "../../model/files/unpack.ts";
import type { Suite } from "../../generated/wire.ts";
import { shareFragment } from "../../model/work/link.ts";
import { withTruth } from "../../model/work/work.ts";
import type * as Core from "../../wasm/callscope.js";
import type { Block } from "../../model/embedding/blocks.ts";
import { readRequest, type Attributes } from "../../model/embedding/request.ts";
import { elementHtml } from "../../model/embedding/snippet.ts";

interface Example {
  title: string;
  case?: string;
  uploads?: Upload[];
}

/** Throws what the element would otherwise tell each reader. */
export async function writeExample(
  { title, case: name, uploads }: Example,
  attributes: Attributes,
  core: typeof Core,
  suite: Suite,
): Promise<{ html: string; warnings: string[] }> {
  const { files, surroundings, truth = "", restored, warnings } = await unpack(uploads ?? [], core);
  if (uploads && files.length === 0) throw new Error([`${title} holds no Python file.`, ...warnings].join("\n"));
  if (truth) core.parseTruth(truth);
  const own = { ...withTruth({ title, files, surroundings, settings: {} }, truth), ...restored };
  const program = uploads ? { link: shareFragment(own) } : { case: name };
  const { work } = readRequest({ ...attributes, ...program }, [], core.algorithms(), suite);
  return {
    html: elementHtml(work, {
      readonly: attributes.readonly,
      exercise: attributes.exercise,
      pointers: attributes.pointers,
    }),
    warnings,
  };
}

/** Throws what an element with these attributes and blocks would tell each reader. */
export function checkExample(attributes: Attributes, blocks: Block[], core: typeof Core, suite: Suite): void {
  readRequest(attributes, blocks, core.algorithms(), suite);
}
