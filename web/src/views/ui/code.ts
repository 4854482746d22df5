import { html } from "lit";

/** Of Markdown, descriptions and explanations use only backticks. */
export function withCode(text: string): unknown[] {
  return text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}
