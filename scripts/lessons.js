// Turns the Markdown in web/lessons/ into static pages, whose examples embed.js brings to life.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { escapeHtml, readLesson } from "./lesson/markdown.js";
import { Failure, ROOT } from "./shell.js";

/**
 * @typedef {import("./lesson/markdown.js").Lesson} Lesson
 * @typedef {Lesson & { href: string }} Page
 */

const SOURCES = path.join(ROOT, "web/lessons");
const OUTPUT = path.join(ROOT, "web/public/lessons");
const INDEX = "index.md";
const SITE_SCRIPT = '<script type="module" src="../embed.js"></script>';

/** The playground's own, which the build renames. */
const FONTS = [
  ["Inter Variable", "100 900", "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"],
  ["JetBrains Mono", "400", "@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2"],
].map(([family, weight, file = ""]) => ({ family, weight, file, name: path.basename(file) }));

const THEME_BUTTON = `<button type="button" id="theme" aria-label="Switch between light and dark" hidden>
<svg viewBox="0 0 16 16" aria-hidden="true"><path d="M13.5 9.5A5.75 5.75 0 016.5 2.5a5.75 5.75 0 107 7"/></svg>
</button>`;

const PLAYGROUND_LINK = '<a href="../"><small>Next</small> Your own code, in the playground</a>';

const WITHOUT_SCRIPTS = `<noscript><p class="notice">Scripts are off, so each example shows only its code.
The text says what the algorithms make of it.</p></noscript>`;

/** @returns {string[]} the absolute paths of the lessons, in their order */
export function lessonFiles() {
  return readdirSync(SOURCES)
    .filter((name) => name.endsWith(".md") && name !== INDEX)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => path.join(SOURCES, name));
}

/**
 * One page that stands alone: it fetches nothing, and links to no other lesson.
 * @param {string} markdown
 * @param {{ script?: string }} [options] `script` is the HTML that loads the element
 * @returns {string}
 */
export function renderLesson(markdown, { script = '<script type="module" src="embed.js"></script>' } = {}) {
  const lesson = readLesson(markdown);
  return pageHtml(lesson, script, `<header class="bare">${THEME_BUTTON}</header>`, WITHOUT_SCRIPTS + lesson.html);
}

/**
 * Writes the lessons and their index where the site's build picks them up.
 * @param {string} [folder]
 */
export function writeLessons(folder = OUTPUT) {
  const pages = lessonFiles().map(readPage);
  const index = readPage(path.join(SOURCES, INDEX));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const { resolve } = createRequire(import.meta.url);
  for (const { file, name } of FONTS) copyFileSync(resolve(file), path.join(folder, name));

  /** @type {(page: Page, script: string, body: string) => void} */
  const write = (page, script, body) =>
    writeFileSync(path.join(folder, page.href), pageHtml(page, siteHead() + script, masthead(page === index), body));
  write(index, "", index.html + contents(pages));
  for (const [number, page] of pages.entries()) {
    const place = `<p class="place">Lesson ${number + 1} of ${pages.length}</p>`;
    const onward = neighbours(pages[number - 1] ?? index, pages[number + 1]);
    write(page, SITE_SCRIPT, WITHOUT_SCRIPTS + place + page.html + onward);
  }
}

/**
 * @param {string} file
 * @returns {Page}
 */
function readPage(file) {
  try {
    return { ...readLesson(readFileSync(file, "utf8")), href: `${path.basename(file, ".md")}.html` };
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${path.relative(ROOT, file)}: ${error.message}`) : error;
  }
}

/**
 * @param {Lesson} lesson
 * @param {string} head
 * @param {string} header
 * @param {string} body
 * @returns {string}
 */
function pageHtml({ title, summary }, head, header, body) {
  /** @type {(file: string) => string} */
  const read = (file) => readFileSync(path.join(ROOT, "web", file), "utf8");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${escapeHtml(summary)}">
<title>${escapeHtml(title)} · Callscope</title>
<style>${read("src/styles/theme.css")}${read("lessons/lesson.css")}</style>
<script>${read("lessons/theme.js")}</script>
${head}
</head>
<body>
${header}
<main>
${body}
</main>
</body>
</html>
`;
}

/** @returns {string} */
function siteHead() {
  const faces = FONTS.map(
    ({ family, weight, name }) =>
      `@font-face { font-family: "${family}"; font-weight: ${weight}; font-display: swap; src: url("${name}"); }`,
  );
  return `<link rel="icon" href="../favicon.svg">\n<style>${faces.join("\n")}</style>\n`;
}

/**
 * @param {boolean} isIndex
 * @returns {string}
 */
function masthead(isIndex) {
  return `<header>
<span class="brand"><img src="../favicon.svg" alt=""><span>Callscope</span></span>
<nav aria-label="Views">
<a href="../">Playground</a>
<a href="../#suite=bundled">Comparator</a>
<a href="index.html" aria-current="${isIndex ? "page" : "true"}">Lessons</a>
</nav>
${THEME_BUTTON}
</header>`;
}

/**
 * @param {Page[]} pages
 * @returns {string}
 */
function contents(pages) {
  const items = pages.map(
    ({ href, title, summary }) =>
      `<li><a href="${escapeHtml(href)}">${escapeHtml(title)}</a> ${escapeHtml(summary)}</li>`,
  );
  return `<ol class="contents">\n${items.join("\n")}\n</ol>`;
}

/**
 * @param {Page} previous
 * @param {Page | undefined} next
 * @returns {string}
 */
function neighbours(previous, next) {
  /** @type {(page: Page, relation: string, word: string) => string} */
  const link = ({ href, title }, relation, word) =>
    `<a rel="${relation}" href="${escapeHtml(href)}"><small>${word}</small> ${escapeHtml(title)}</a>`;
  const links = [link(previous, "prev", "Previous"), next ? link(next, "next", "Next") : PLAYGROUND_LINK];
  return `<nav class="onward" aria-label="Lessons">${links.join("\n")}</nav>`;
}
