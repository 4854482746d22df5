// Writes the HTML that embeds a piece of work.

import { shareFragment } from "../work/link.ts";
import { isTruthStale, type Work } from "../work/work.ts";
import { dedent } from "./blocks.ts";
import { isProjectPath, type Attributes } from "./request.ts";

/** The parts of a view that have attributes. */
const SPELLED_VIEW = ["mode", "algorithm", "step", "selected"];

/** The attributes that a link cannot hold. An empty value is a bare attribute. */
export type Presentation = Partial<Record<"theme" | "readonly" | "exercise" | "pointers", string>>;

/** The `div`, and the blank lines around the blocks, keep Markdown's hands off the code. */
export function scriptSnippet(site: string, work: Work, presentation: Presentation): string {
  const script = `<script type="module" src="${escapeAttribute(new URL("embed.js", site).href)}"></script>`;
  return `${script}\n<div>${elementHtml(work, presentation)}</div>`;
}

export function frameAddress(site: string, work: Work, presentation: Presentation): string {
  const parts = given(presentation).map(([name, value]) => (value ? `&${name}=${value}` : `&${name}`));
  return new URL(`embed.html${shareFragment(work)}${parts.join("")}`, site).href;
}

export function frameSnippet(address: string, title: string, height: number): string {
  const attributes = { src: address, title: `Callscope: ${title}`, width: "100%", height: String(height) };
  return `<iframe${attributesHtml(attributes)} style="border: 0" allow="fullscreen" loading="lazy"></iframe>`;
}

export function elementHtml(work: Work, presentation: Presentation): string {
  const { files, truth, settings, view } = work;
  const isSpelledOut = canBeSpelledOut(work);
  const attributes = isSpelledOut
    ? {
        algorithms: settings.algorithms?.join(" "),
        language: settings.language,
        view: view?.mode,
        algorithm: view?.algorithm,
        step: view?.step?.toString(),
        edge: view?.selected?.join(" "),
      }
    : { link: shareFragment(work) };
  // A link overrides any blocks, and an author would edit them in vain.
  const blocks = (isSpelledOut ? files : []).map(({ path, text }) =>
    block({ "data-file": path === "main.py" ? undefined : path }, text),
  );
  if (truth && isSpelledOut)
    blocks.push(block({ "data-truth": truth.counted === "all" ? "" : truth.counted, hidden: "" }, truth.text));
  const opening = `<call-scope${attributesHtml({ ...attributes, ...presentation })}>`;
  if (!isSpelledOut) return `${opening}This example needs JavaScript.</call-scope>`;
  return [opening, ...blocks, "</call-scope>"].join("\n\n");
}

/** Whether blocks and plain attributes, which an author can edit, would give the same work. */
export function canBeSpelledOut(work: Work): boolean {
  const { files, truth, settings, pinned, view = {} } = work;
  const isEmpty = (value: unknown): boolean => Object.keys(value ?? {}).length === 0;
  const { options, entries, libraries, reach, tools, solver, basis = "name" } = settings;
  return (
    [pinned, options, entries, libraries, reach, tools, solver, truth?.optional, truth?.judged, truth?.run].every(
      isEmpty,
    ) &&
    basis === "name" &&
    Object.entries(view).every(
      ([key, value]) =>
        value === undefined || SPELLED_VIEW.includes(key) || (files.length === 1 && value === files[0]?.path),
    ) &&
    !isTruthStale(work) &&
    // HTML drops null characters.
    files.every(({ path, text }) => isProjectPath(path) && !text.includes("\0") && isReadBack(text))
  );
}

function isReadBack(text: string): boolean {
  return dedent(text).trimEnd() === text.replaceAll("\r\n", "\n").trimEnd();
}

function block(attributes: Attributes, text: string): string {
  return `<pre${attributesHtml(attributes)}>\n${escapeText(text.trimEnd())}\n</pre>`;
}

function given(attributes: Attributes): [name: string, value: string][] {
  return Object.entries(attributes).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
}

function attributesHtml(attributes: Attributes): string {
  return given(attributes)
    .map(([name, value]) => (value ? ` ${name}="${escapeAttribute(value)}"` : ` ${name}`))
    .join("");
}

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function escapeAttribute(text: string): string {
  return escapeText(text).replaceAll('"', "&quot;");
}
