import assert from "node:assert/strict";

/** Runs in the page: every piece of text in a diagram, as it is rendered. */
function lettering() {
  const diagrams = [
    ...document.querySelectorAll("callscope-graph, callscope-map, callscope-focus, .status .strip, .chain"),
  ];
  const texts = diagrams
    .flatMap((diagram) => [...diagram.querySelectorAll(":not(title)")])
    .filter((one) => [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .filter((one) => one.checkVisibility());
  return texts.map((one) => {
    const matrix = one.getScreenCTM?.();
    const box = one.getBoundingClientRect();
    const frames = [
      one.closest("callscope-graph")?.getBoundingClientRect(),
      new DOMRect(0, 0, innerWidth, innerHeight),
    ];
    const holds = (frame = box) =>
      box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    return {
      text: one.textContent.trim(),
      name: one.closest("[data-node]")?.dataset.node,
      size: parseFloat(getComputedStyle(one).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1),
      isInView: frames.every(holds),
    };
  });
}

/** No text is under 11 px, and no name under 12. Gives the names that are drawn, and those wholly in view. */
export async function assertReadable(page) {
  await page.locator("[data-node]").first().waitFor();
  const texts = await page.evaluate(lettering);
  const tooSmall = texts.filter(({ name, size }) => size + 0.001 < (name === undefined ? 11 : 12));
  assert.deepEqual(tooSmall, []);
  const drawn = new Set(texts.flatMap(({ name }) => name ?? []));
  const cut = new Set(texts.flatMap(({ name, isInView }) => (isInView ? [] : name)));
  const smallest = Math.min(...texts.flatMap(({ name, size }) => (name === undefined ? [] : size)));
  return { drawn: [...drawn], inView: [...drawn].filter((name) => !cut.has(name)), smallest };
}

/** Each algorithm's score is on the screen, with nothing over it. */
export async function assertScoresInView(page, count) {
  const seen = await page.evaluate(
    () =>
      [...document.querySelectorAll("[data-algorithm] .scores")].filter((scores) =>
        [...scores.querySelectorAll("b")].every((figure) => {
          const { x, y, right, bottom } = figure.getBoundingClientRect();
          const covers = [document.elementFromPoint(x + 1, y + 1), document.elementFromPoint(right - 1, bottom - 1)];
          return covers.every((cover) => cover?.closest("[data-algorithm]") === scores.closest("[data-algorithm]"));
        }),
      ).length,
  );
  assert.equal(seen, count);
}
