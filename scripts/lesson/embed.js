// The fenced blocks that make up one live example, and the <call-scope> that they become.

import { Failure } from "../shell.js";

/**
 * @typedef {{ path: string, text: string }} File
 * @typedef {{ files: File[], truth?: Record<string, string[]>, counted: string }} Program
 * @typedef {Program & { attributes: Record<string, string> }} Embed
 */

const ATTRIBUTES = [
  "algorithms",
  "language",
  "case",
  "view",
  "algorithm",
  "step",
  "edge",
  "theme",
  "readonly",
  "exercise",
  "pointers",
  "playground",
];
const COUNTED = ["project", "builtins", "all"];

/**
 * The words after a fence, as in `python callscope algorithms="pycg cha" readonly`.
 * @param {string} info
 * @returns {Record<string, string>}
 */
export function wordsOf(info) {
  const words = [...info.matchAll(/([^\s="']+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g)];
  return Object.fromEntries(words.map(([, key, ...values]) => [key, values.find((value) => value) ?? ""]));
}

/**
 * A block with no code and no case shows the program of `previous` again.
 * @param {Record<string, string>} words
 * @param {string} text
 * @param {Embed | undefined} previous
 * @returns {Embed}
 */
export function startEmbed(words, text, previous) {
  const entries = Object.entries(words).filter(([key]) => !["python", "py", "callscope", "file"].includes(key));
  const unknown = entries.find(([key]) => !ATTRIBUTES.includes(key));
  if (unknown)
    throw new Failure(`“${unknown[0]}” is not an option. The options are ${ATTRIBUTES.join(", ")} and file.`);
  const attributes = Object.fromEntries(entries);
  if (text.trim()) return { attributes, files: [{ path: words.file || "main.py", text }], counted: "project" };
  if (attributes.case) return { attributes, files: [], counted: "project" };
  if (!previous) throw new Failure("This block has no code, and there is no earlier program to show again.");
  const { case: bundled } = previous.attributes;
  return {
    ...previous,
    files: [...previous.files],
    attributes: bundled ? { case: bundled, ...attributes } : attributes,
  };
}

/**
 * @param {Embed} embed
 * @param {Record<string, string>} words
 * @param {string} text
 */
export function addBlock(embed, words, text) {
  if (words.file) embed.files = [...embed.files.filter(({ path }) => path !== words.file), { path: words.file, text }];
  else {
    embed.counted = words.counted ?? "project";
    if (!COUNTED.includes(embed.counted)) throw new Failure(`“counted” is one of ${COUNTED.join(", ")}.`);
    embed.truth = text.trimStart().startsWith("{") ? readJson(text) : readArrows(text, embed.files);
  }
}

/**
 * @param {string} text
 * @returns {Record<string, string[]>}
 */
function readJson(text) {
  let truth;
  try {
    truth = JSON.parse(text);
  } catch (error) {
    throw new Failure(`The truth is not JSON: ${error instanceof Error ? error.message : error}`);
  }
  if (
    !Object.values(truth).every(
      (callees) => Array.isArray(callees) && callees.every((name) => typeof name === "string"),
    )
  )
    throw new Failure("The truth must give each caller a list of names.");
  return truth;
}

/**
 * Lines such as `main -> save, Box.open`.
 * @param {string} text
 * @param {File[]} files
 * @returns {Record<string, string[]>}
 */
function readArrows(text, files) {
  /** @type {Map<string, string[]>} */
  const truth = new Map();
  for (const line of text.split("\n").filter((line) => line.trim())) {
    const [, from, to] = /^\s*(\S+?)\s*(?:->|→)\s*([^\s,]+(?:\s*,\s*[^\s,]+)*)\s*$/.exec(line) ?? [];
    if (!from || !to) throw new Failure(`“${line.trim()}” is not of the form “caller -> callee, callee”.`);
    const caller = fullName(from, files);
    truth.set(caller, [...(truth.get(caller) ?? []), ...to.split(",").map((name) => fullName(name.trim(), files))]);
  }
  return Object.fromEntries(truth);
}

/**
 * A name is in the first file's module, unless it starts with a module of the program or is a built-in's.
 * @param {string} name
 * @param {File[]} files
 * @returns {string}
 */
export function fullName(name, files) {
  const modules = files.map(({ path }) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", "."));
  const isFull = /^<(?!lambda)/.test(name) || modules.some((module) => `${name}.`.startsWith(`${module}.`));
  return isFull ? name : `${modules[0] ?? "main"}.${name}`;
}

/**
 * @param {string} edge as in `main -> save`
 * @param {File[]} files
 * @returns {string} as in `main->main.save`
 */
export function fullEdge(edge, files) {
  return edge
    .split(/->|→/)
    .map((name) => fullName(name.trim(), files))
    .join("->");
}

/**
 * @param {Embed} embed
 * @param {(text: string) => string} escape
 * @returns {string}
 */
export function embedHtml({ attributes, files, truth, counted }, escape) {
  const options = Object.entries(attributes).map(([key, value]) =>
    value ? ` ${key}="${escape(key === "edge" ? fullEdge(value, files) : value)}"` : ` ${key}`,
  );
  const blocks = files.map(
    ({ path, text }) => `<pre data-file="${escape(path)}"><code>${escape(text.trimEnd())}</code></pre>`,
  );
  if (truth) blocks.push(`<pre data-truth="${counted}" hidden>${escape(JSON.stringify(truth))}</pre>`);
  return `<call-scope${options.join("")}>${blocks.join("")}</call-scope>\n`;
}
