import path from "node:path";
import { build } from "vite";
import { Failure, ROOT } from "../shell.js";

/** Where a page wants the element's script. */
export const SCRIPT_PLACE = "<!-- the element -->";

/**
 * @param {string} html
 * @returns {Promise<string>}
 */
export async function withElement(html) {
  const script = await elementScript();
  return html.replace(SCRIPT_PLACE, () => `<script type="module">${script}</script>`);
}

/**
 * Builds the element as one script that may stand in a page, with its WebAssembly and the licences of its parts.
 * @returns {Promise<string>}
 */
export async function elementScript() {
  const configFile = path.join(ROOT, "web/vite.element.ts");
  // Importing the page's code into Node has set it to "development", which would choose Lit's slower build.
  process.env.NODE_ENV = "production";
  const built = await build({ configFile, mode: "standalone", logLevel: "warn", build: { write: false } });
  const files = [built].flat().flatMap((one) => ("output" in one ? one.output : []));
  const script = files.find((file) => file.type === "chunk");
  const licences = files.find(({ fileName }) => fileName === "licenses.md");
  if (!script || licences?.type !== "asset" || files.length > 2)
    throw new Failure(`The build should give a script and its licences, not ${files.map((file) => file.fileName)}.`);
  // These would end the script early. They occur only in strings, patterns and comments, where the escape is harmless.
  const code = `${script.code}\n/*\n${String(licences.source).replaceAll("*/", "* /")}*/`;
  return code.replace(/<(?=!--|\/script)/gi, "\\x3C");
}
