// The page for a lesson or an example, still without the element's script.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLesson } from "../lesson/markdown.js";
import { lessonFiles, renderLesson } from "../lessons.js";
import { Failure } from "../shell.js";
import { bundledCase, checkExamples, exampleHtml, readPython } from "./example.js";
import { SCRIPT_PLACE } from "./script.js";

const EXAMPLE_PLACE = "<!-- the example -->";
/** @type {Partial<Record<string, string>>} */
const IMAGE_TYPES = { png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", webp: "webp", avif: "avif", svg: "svg+xml" };

/**
 * @param {string} what
 * @param {Record<string, string>} attributes
 * @returns {Promise<string>}
 */
export async function pageOf(what, attributes) {
  const isThere = existsSync(what);
  const lesson = isThere ? /\.(md|markdown)$/i.test(what) && what : findLesson(what);
  if (lesson) {
    const [option] = Object.keys(attributes);
    if (option) throw new Failure(`--${option} is for an example. A lesson's examples have their own attributes.`);
    const markdown = readFileSync(lesson, "utf8");
    checkExamples(readLesson(markdown));
    return withImages(renderLesson(markdown, { script: SCRIPT_PLACE }), path.dirname(lesson));
  }

  const example = isThere ? readPython(what) : bundledCase(what);
  if (!example) {
    const names = lessonFiles().map((file) => path.basename(file, ".md"));
    throw new Failure(`${what} is no file, folder, bundled case or lesson. The lessons are: ${names.join(", ")}.`);
  }
  const element = await exampleHtml(example, attributes);
  // So that Markdown takes none of its signs for markup.
  const title = example.title.replace(/[^\p{L}\p{N} ]/gu, (sign) => `&#${sign.codePointAt(0)};`);
  // A case's description tells what it calls.
  const description = attributes.exercise ? "" : example.description;
  const page = renderLesson(`# ${title}\n\n${description}\n\n${EXAMPLE_PLACE}\n`, { script: SCRIPT_PLACE });
  return page.replace(EXAMPLE_PLACE, () => element);
}

/**
 * @param {string} name such as `1-call-graphs`, `call-graphs` or `1`
 * @returns {string | undefined}
 */
function findLesson(name) {
  return lessonFiles().find((file) => /^(\d+)-(.*)$/.exec(path.basename(file, ".md"))?.includes(name));
}

/**
 * Puts a lesson's images into its page.
 * @param {string} html
 * @param {string} folder
 * @returns {string}
 */
function withImages(html, folder) {
  return html.replace(/(?<=<img\b[^>]*?\ssrc=(["']))(?!data:).*?(?=\1)/g, (address) => {
    if (/^(\w+:)?\/\//.test(address))
      throw new Failure(`The image ${address} would need the network. Save it beside the lesson, and name that file.`);
    const file = path.resolve(folder, decodeURIComponent(address.replaceAll("&amp;", "&")));
    const type = IMAGE_TYPES[path.extname(file).slice(1).toLowerCase()];
    if (!type) throw new Failure(`The image ${address} is not one of: ${Object.keys(IMAGE_TYPES).join(", ")}.`);
    if (!existsSync(file)) throw new Failure(`The image ${address} is not in ${path.resolve(folder)}.`);
    return `data:image/${type};base64,${readFileSync(file, "base64")}`;
  });
}
