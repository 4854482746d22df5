// `npm run standalone -- WHAT -o FILE` writes a lesson or an example as one HTML file that needs no network.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { Failure } from "./shell.js";
import { pageOf } from "./standalone/page.js";
import { withElement } from "./standalone/script.js";

const USAGE = `Usage: npm run standalone -- WHAT -o FILE.html [options]

WHAT is a lesson's number or name, a Markdown file, a bundled case, or Python: a file, a folder or a zip.

For a case or Python, these set the attributes of the same names (docs/embedding.md):
  --algorithms "pycg jarvis"  --language full  --view steps  --algorithm pycg  --step 3
  --edge "main->main.f"  --exercise truth  --readonly`;

const TEXT = /** @type {const} */ ({ type: "string" });
const OPTIONS = /** @type {const} */ ({
  output: { ...TEXT, short: "o" },
  help: { type: "boolean", short: "h" },
  readonly: { type: "boolean" },
  algorithms: TEXT,
  language: TEXT,
  view: TEXT,
  algorithm: TEXT,
  step: TEXT,
  edge: TEXT,
  exercise: TEXT,
});

async function write() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { output, help, readonly, ...attributes } = values;
  if (help) return console.log(USAGE);
  const [what] = positionals;
  if (!what || positionals.length > 1 || !output) throw new Failure(USAGE);
  // This also keeps a slip from overwriting the source.
  if (!/\.html?$/i.test(output)) throw new Failure(`The output must be an .html file, which ${output} is not.`);

  // npm runs a script from the project's root, wherever the user is.
  process.chdir(process.env.INIT_CWD ?? ".");
  const html = await withElement(await pageOf(what, readonly ? { ...attributes, readonly: "" } : attributes));
  mkdirSync(path.dirname(output), { recursive: true });
  writeFileSync(output, html);
  console.log(`Wrote ${output} (${(Buffer.byteLength(html) / 1e6).toFixed(1)} MB).`);
}

await write().catch((error) => {
  // Errors with a code are about the arguments or the files.
  if (!(error instanceof Failure) && !error.code) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
