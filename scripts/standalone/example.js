// Reads a program, and writes its element, by the page's own rules.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { createRunnableDevEnvironment, resolveConfig } from "vite";
import * as wasm from "../../web/src/wasm/callscope.js";
import { Failure, ROOT } from "../shell.js";

/** @typedef {{ title: string, description: string, case?: string, uploads?: Upload[] }} Example */
/** @typedef {{ path: string, file?: Blob }} Upload */

const WASM = path.join(ROOT, "web/src/wasm");
wasm.initSync({ module: readFileSync(path.join(WASM, "callscope_bg.wasm")) });

/** @type {{ cases: { name: string, description: string }[] }} */
const suite = JSON.parse(readFileSync(path.join(WASM, "suite.json"), "utf8"));

// Node cannot import TypeScript by itself. The runner stays open, since some readers are imported on first use.
const inline = { dev: { moduleRunnerTransform: true }, resolve: { external: /** @type {const} */ (true) } };
const config = await resolveConfig({ configFile: false, root: ROOT, environments: { inline } }, "serve");
const environment = createRunnableDevEnvironment("inline", config, { hot: false, runnerOptions: { hmr: false } });
await environment.init();

/**
 * @type {{
 *   writeExample(...args: unknown[]): Promise<{ html: string, warnings: string[] }>,
 *   checkExample(...args: unknown[]): void,
 * }}
 */
const rules = await environment.runner.import(path.join(ROOT, "web/src/entries/embed/example.ts"));

/**
 * @param {string} name
 * @returns {Example | undefined}
 */
export function bundledCase(name) {
  const found = suite.cases.find((one) => one.name === name);
  return found && { title: name, description: found.description, case: name };
}

/**
 * @param {string} place a file, a folder or a zip
 * @returns {Example}
 */
export function readPython(place) {
  const title = path.basename(path.resolve(place));
  const uploads = statSync(place).isDirectory() ? uploadsIn(place, title) : [uploadOf(place, title)];
  return { title, description: "", uploads };
}

/**
 * Follows no link to a folder, so that it cannot loop.
 * @param {string} folder
 * @param {string} name
 * @returns {Upload[]}
 */
function uploadsIn(folder, name) {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const [place, inner] = [path.join(folder, entry.name), `${name}/${entry.name}`];
      if (entry.isDirectory()) return wasm.isPythonPath(`${entry.name}/any.py`) ? uploadsIn(place, inner) : [];
      // Of other files only the name matters: it may mark an environment.
      const isRead = wasm.isSourcePath(entry.name) || ["callgraph.json", ".gitignore"].includes(entry.name);
      return isRead ? uploadOf(place, inner) : { path: inner };
    });
  } catch {
    return [{ path: `${name}/` }];
  }
}

/**
 * @param {string} file
 * @param {string} name
 * @returns {Upload}
 */
function uploadOf(file, name) {
  try {
    return { path: name, file: new Blob([readFileSync(file)]) };
  } catch {
    return { path: name };
  }
}

/**
 * @param {Example} example
 * @param {Record<string, string>} attributes
 * @returns {Promise<string>}
 */
export async function exampleHtml(example, attributes) {
  const { html, warnings } = await rules.writeExample(example, attributes, wasm, suite).catch((error) => {
    throw new Failure(error.message);
  });
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  return html;
}

/**
 * Fails on an example that would show the reader a message in place of its results.
 * @param {import("../lesson/markdown.js").Lesson} lesson
 */
export function checkExamples({ examples }) {
  for (const { embed, line } of examples) {
    const blocks = embed.files.map(({ path, text }) => ({ file: path, text }));
    const truth = embed.truth ? [{ truth: embed.counted, text: JSON.stringify(embed.truth) }] : [];
    try {
      rules.checkExample(embed.attributes, [...blocks, ...truth], wasm, suite);
    } catch (error) {
      throw new Failure(`Line ${line}: ${error instanceof Error ? error.message : error}`);
    }
  }
}
