import type { EditorView } from "@codemirror/view";

/** Scrolls the editor alone. CodeMirror's own way would also drag the page away from the panes. */
export function scrollTo(view: EditorView, position: number): void {
  const { scrollDOM } = view;
  const block = view.lineBlockAt(position);
  const [top, bottom] = [block.top + view.documentPadding.top, block.bottom + view.documentPadding.top];
  const isVisible = top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
  if (!isVisible) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
}

/** Shows as much of a range's first line as fits. The line must have been drawn. */
export function scrollAcross(view: EditorView, from: number, to: number): void {
  const { scrollDOM, contentDOM, state } = view;
  if (from > state.doc.length) return;
  const [start, end] = [from, Math.min(to, state.doc.lineAt(from).to)].map((at) => view.coordsAtPos(at)?.left);
  if (start === undefined || end === undefined) return;
  const origin = contentDOM.getBoundingClientRect().left;
  const room = scrollDOM.clientWidth - contentDOM.offsetLeft - view.defaultCharacterWidth;
  scrollDOM.scrollLeft = Math.min(start - origin - view.defaultCharacterWidth, Math.max(0, end - origin - room));
}
