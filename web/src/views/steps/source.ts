// The program's own text, for the slide.

import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { html, nothing, type TemplateResult } from "lit";
import type { Location } from "../../generated/wire.ts";
import { windowed } from "./tables.ts";

const COLOURS = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "defined" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.bool, tags.null, tags.meta], class: "constant" },
  { tag: tags.comment, class: "comment" },
]);

interface Token {
  text: string;
  colour: string;
  /** From 0. */
  column: number;
}

export interface SourceLine {
  number: number;
  tokens: Token[];
}

/** Without the blank ones at the end. */
export function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
}

export function coloured(source: string): SourceLine[] {
  const code = linesOf(source).join("\n");
  const lines: SourceLine[] = [{ number: 1, tokens: [] }];
  const add = (text: string, colour: string): void => {
    const tokens = lines.at(-1)?.tokens;
    const last = tokens?.at(-1);
    tokens?.push({ text, colour, column: last ? last.column + last.text.length : 0 });
  };
  const breakLine = (): void => void lines.push({ number: lines.length + 1, tokens: [] });
  highlightCode(code, pythonLanguage.parser.parse(code), COLOURS, add, breakLine);
  return lines;
}

/** `near` is the line to have on show, where the step itself has no place. */
export function sourceListing(lines: SourceLine[], place: Location | undefined, near: number): TemplateResult {
  const { shown, note } = windowed(lines, ({ number }) => number === near);
  const line = ({ number, tokens }: SourceLine): TemplateResult => {
    const isCurrent = number === place?.line;
    const [from, to] = isCurrent ? [place.column - 1, place.endLine === number ? place.endColumn - 1 : Infinity] : [];
    const indent = Math.max(
      0,
      tokens
        .map(({ text }) => text)
        .join("")
        .search(/\S/),
    );
    return html`<li class=${tokens.length > 0 ? "" : "blank"} aria-current=${isCurrent ? "step" : nothing}>
      <span class="number">${tokens.length > 0 ? number : nothing}</span>
      <code .style=${`--hang: ${indent + 2}ch`}>${tokens.map((token) => drawToken(token, from, to))}</code>
    </li>`;
  };
  return html`<section>
      <ul>
        ${shown.map(line)}
      </ul>
    </section>
    ${note}`;
}

/** What lies between the columns `from` and `to` is lit. */
function drawToken({ text, colour, column }: Token, from = 0, to = 0): TemplateResult {
  const [start, end] = [Math.max(0, from - column), Math.max(0, to - column)];
  const lit = text.slice(start, end);
  const parts = lit ? [text.slice(0, start), html`<mark>${lit}</mark>`, text.slice(end)] : text;
  return html`<span class=${colour}>${parts}</span>`;
}
