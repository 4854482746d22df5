// A lesson's Markdown: its HTML, its live examples, and what it claims of each. docs/teaching.md has the syntax.

import MarkdownIt from "markdown-it";
import { Failure } from "../shell.js";
import { addBlock, embedHtml, startEmbed, wordsOf } from "./embed.js";

/**
 * @typedef {import("./embed.js").Embed} Embed
 * @typedef {ReturnType<InstanceType<typeof MarkdownIt>["parse"]>[number]} Token
 * @typedef {{ text: string, line: number }} Passage
 * @typedef {{ embed: Embed, line: number, edits: Passage[], claims: Passage[] }} Example
 *   A program as the reader has it: that of an embed, after any suggested edits.
 * @typedef {{ title: string, summary: string, html: string, examples: Example[] }} Lesson
 */

const EDGE = /([\w.<>*]+) ?(?:->|→) ?([\w.<>*]*[\w>])/g;

const parser = new MarkdownIt({ html: true, typographer: true });
const { escapeHtml } = parser.utils;
export { escapeHtml };

parser.inline.ruler.push("claim", (state, isSilent) => {
  const end = state.src.startsWith("{{", state.pos) ? state.src.indexOf("}}", state.pos) : -1;
  if (end < 0 || end + 2 > state.posMax) return false;
  if (!isSilent)
    state.push("claim", "", 0).content = state.src
      .slice(state.pos + 2, end)
      .replace(/\s+/g, " ")
      .trim();
  state.pos = end + 2;
  return true;
});

/** @type {Record<string, (token: Token) => string>} */
const RENDERERS = {
  claim: ({ content }) => `<span class="claim">${parser.renderInline(content.replace(EDGE, "`$1 → $2`"))}</span>`,
  embed: ({ meta }) => embedHtml(/** @type {Embed} */ (meta), escapeHtml),
  edit({ content }) {
    const rows = content
      .trimEnd()
      .split("\n")
      .map((line) => {
        const tag = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
        // The style sheet draws the sign, so that a line can be copied as it is.
        return `<${tag}>${escapeHtml(line.slice(1))}\n</${tag}>`;
      });
    return `<pre class="edit"><code>${rows.join("")}</code></pre>\n`;
  },
};
for (const [type, render] of Object.entries(RENDERERS))
  parser.renderer.rules[type] = (tokens, index) => render(/** @type {Token} */ (tokens[index]));

/**
 * Throws a `Failure` that names the line of whatever it cannot read.
 * @param {string} markdown
 * @returns {Lesson}
 */
export function readLesson(markdown) {
  const tokens = gatherEmbeds(parser.parse(markdown.replace(/^\uFEFF/, ""), {}));
  /** @type {(type: string) => Token[]} */
  const first = (type) => {
    const index = tokens.findIndex((token) => token.type === type);
    return (index >= 0 && tokens[index + 1]?.children) || [];
  };
  /** @type {(inline: Token[]) => string} */
  const plain = (inline) => inline.map(({ type, content }) => (type === "softbreak" ? " " : content)).join("");
  return {
    title: plain(first("heading_open")) || "Lesson",
    summary: plain(first("paragraph_open")),
    examples: examplesOf(tokens),
    html: parser.renderer.render(tokens, parser.options),
  };
}

/**
 * Turns each `callscope` block, with the `file=` and `truth` blocks straight after it, into one token.
 * @param {Token[]} tokens
 * @returns {Token[]}
 */
function gatherEmbeds(tokens) {
  /** @type {Token[]} */
  const gathered = [];
  /** @type {Embed | undefined} */
  let embed;
  for (const token of tokens) {
    const words = token.type === "fence" ? wordsOf(token.info) : {};
    try {
      if ("callscope" in words) {
        embed = startEmbed(words, token.content, embed);
        gathered.push(Object.assign(token, { type: "embed", meta: embed }));
      } else if ("truth" in words || words.file) {
        if (!embed || gathered.at(-1)?.type !== "embed")
          throw new Failure("A truth or a further file must come straight after a callscope block.");
        addBlock(embed, words, token.content);
      } else gathered.push("diff" in words ? Object.assign(token, { type: "edit" }) : token);
    } catch (error) {
      throw error instanceof Failure ? new Failure(`Line ${lineOf(token)}: ${error.message}`) : error;
    }
  }
  return gathered;
}

/**
 * A claim is about the last embed above it. An edit holds to the end of its quotation, or else to the next embed.
 * @param {Token[]} tokens
 * @returns {Example[]}
 */
function examplesOf(tokens) {
  /** @type {Example[]} */
  const examples = [];
  /** @type {Example | undefined} */
  let current;
  let line = 1;
  for (const token of tokens) {
    // A table's cell has no line of its own.
    if (token.map) line = lineOf(token);
    if (token.type === "embed") {
      examples.push((current = { embed: /** @type {Embed} */ (token.meta), line, edits: [], claims: [] }));
    } else if (token.type === "edit" && current) {
      const edits = [...current.edits, { text: token.content, line }];
      examples.push((current = { embed: current.embed, line, edits, claims: [] }));
    } else if (token.type === "blockquote_close") current = examples.findLast(({ edits }) => edits.length === 0);
    for (const { type, content } of token.children ?? []) {
      if (type !== "claim") continue;
      if (!current) throw new Failure(`Line ${line}: “{{${content}}}” is a claim, but no program stands above it.`);
      current.claims.push({ text: content, line });
    }
  }
  return examples;
}

/**
 * @param {Token} token
 * @returns {number}
 */
function lineOf({ map }) {
  return (map?.[0] ?? 0) + 1;
}
