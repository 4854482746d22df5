// Reads code blocks as people write them, and as MkDocs, Sphinx, Quarto, reveal.js and their highlighters emit them.

/** What highlighters add to the code: line numbers, buttons and markers of annotations. */
const DECORATION = [
  "button, clipboard-copy, .copybtn, .headerlink",
  ".linenos, .lineno, .linenodiv, .hljs-ln-numbers, .line-numbers-rows",
  ".code-with-filename-file, .code-annotation-anchor, .md-annotation",
].join();
/** Elements that each hold one line, with no line break in the text. */
const LINE = "tr, div, p";
/** Where each generator puts a block's title: the wrapper, and the title in it. */
const CAPTIONS = [
  [".literal-block-wrapper", ".caption-text"],
  [".code-with-filename", ".code-with-filename-file"],
  [".highlight", ".filename"],
] as const;

export interface Block {
  text: string;
  /** From `data-file`, or from a title that is a file's name. */
  file?: string;
  /** The value of `data-truth`. */
  truth?: string;
}

export function readBlocks(host: Element): Block[] {
  const within = (element: Element, selector: string): Element | undefined => {
    const found = element.closest(selector);
    return found && found !== host && host.contains(found) ? found : undefined;
  };
  return [...host.querySelectorAll("pre")]
    .filter((pre) => !within(pre, DECORATION))
    .map((pre) => {
      // reveal.js adds a copy of the code for each step of its highlighting.
      const code = pre.querySelector(":scope > code") ?? pre;
      const marked = (name: string): string | undefined => within(code, `[${name}]`)?.getAttribute(name) ?? undefined;
      const title = CAPTIONS.map(([wrapper, caption]) => within(pre, wrapper)?.querySelector(caption))
        .map((caption) => caption?.textContent.trim())
        .find((text) => text && /^\S+\.(pyw?|json)$/i.test(text));
      return { text: dedent(textOf(code)), file: marked("data-file") ?? title, truth: marked("data-truth") };
    });
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(DECORATION)) return "";
  if (node.localName === "br") return "\n";
  // The line-numbers plugin of highlight.js, in reveal.js, keeps an empty line open with a space.
  const text = [...node.childNodes].map(textOf).join("");
  if (node.localName === "tr" && !text.trim()) return "\n";
  return node.matches(LINE) && text && !text.endsWith("\n") ? `${text}\n` : text;
}

/** Takes away the indentation of the HTML around the code, and the blank lines at its ends. */
export function dedent(text: string): string {
  // Rich-text editors indent with no-break spaces, which Python refuses.
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^\s+/, (indent) => indent.replaceAll("\xa0", " ")));
  const isCode = (line: string): boolean => line.trim() !== "";
  const indents = lines.filter(isCode).map((line) => line.length - line.trimStart().length);
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return lines
    .slice(lines.findIndex(isCode), lines.findLastIndex(isCode) + 1)
    .map((line) => `${line.slice(margin)}\n`)
    .join("");
}
