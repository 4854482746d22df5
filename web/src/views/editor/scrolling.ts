import type { EditorView } from "@codemirror/view";

/** Scrolls the editor alone. CodeMirror's own way would also drag the page away from the panes. */
export function scrollTo(view: EditorView, position: number): void {
  const { scrollDOM } = view;
  const block = view.lineBlockAt(position);
  const [top, bottom] = [block.top + view.documentPadding.top, block.bottom + view.documentPadding.top];
  const isVisible = top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
  if (!isVisible) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
}

/** A file that has just been opened has only guesses for its lines' heights, so this scrolls again once they are known. */
export function showRange(view: EditorView, from: number, to: number): void {
  const { doc } = view.state;
  scrollTo(view, from);
  view.requestMeasure({
    read: () => view.state.doc === doc,
    write(isCurrent) {
      if (isCurrent) scrollTo(view, from);
      requestAnimationFrame(() => view.state.doc === doc && scrollAcross(view, from, to));
    },
  });
}

/** Shows as much of a range's first line as fits. The line must have been drawn. */
function scrollAcross(view: EditorView, from: number, to: number): void {
  const { scrollDOM, contentDOM, state } = view;
  const [start, end] = [from, Math.min(to, state.doc.lineAt(from).to)].map((at) => view.coordsAtPos(at)?.left);
  if (start === undefined || end === undefined) return;
  const origin = contentDOM.getBoundingClientRect().left;
  const room = scrollDOM.clientWidth - contentDOM.offsetLeft - view.defaultCharacterWidth;
  scrollDOM.scrollLeft = Math.min(start - origin - view.defaultCharacterWidth, Math.max(0, end - origin - room));
}
