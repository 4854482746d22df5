import fc from "fast-check";
import { expect, test } from "vitest";
import { captionOf } from "../src/drawing/labels.ts";
import { arrowsOf, excerptOf, planOf, withRoomToGrow, type Arrow } from "../src/views/steps/plan.ts";

const ROOM = { width: 300, height: 120 };
const plan = (arrows: Arrow[]) => planOf(arrows, (name) => captionOf(name), ROOM);
const sources = (arrows: Arrow[]) => arrows.map(({ from }) => from);

/** `x0 → f0`, `x1 → f1` and so on, of which the last step made the `fresh` one. */
function pairs(count: number, fresh?: number): Arrow[] {
  return arrowsOf(
    Array.from({ length: count }, (_, n) => {
      const values = [`f${n}`];
      return { group: "", name: `x${n}`, values, gained: n === fresh ? values : [] };
    }),
  );
}

test("a field's arrows leave its object, and what the step took away is still an arrow", () => {
  const row = { group: "Box@3", name: ".item", values: ["g"], gained: ["g"], lost: ["f"] };
  expect(arrowsOf([row])).toMatchObject([
    { from: "Box@3", field: ".item", to: "g", change: "gained" },
    { from: "Box@3", field: ".item", to: "f", change: "lost" },
  ]);
});

test("small graphs go side by side where one column of them would not fit", () => {
  const { layout } = plan(pairs(8));
  expect(layout).toMatchObject({ fits: true, isFolded: false });
  expect(new Set(layout.boxes.map(({ x }) => x)).size).toBe(4);
});

test("no box or field label lies over another, and each arrow has a route", () => {
  const name = fc.integer({ min: 0, max: 40 }).map((n) => `v${"x".repeat(n % 7)}${n}`);
  const row = fc.oneof(
    fc.record({ group: fc.constant(""), name, values: fc.array(name, { maxLength: 2 }) }),
    fc.record({ group: name, name: fc.constantFrom(".a", ".longer", "[0]"), values: fc.array(name, { maxLength: 2 }) }),
  );
  const property = fc.property(fc.array(row, { maxLength: 25, size: "max" }), (rows) => {
    const { layout, links } = plan(arrowsOf(rows));
    const all = [...layout.boxes, ...layout.tags.flat()];
    const overlapping = all.filter((a) =>
      all.some(
        (b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
      ),
    );
    expect(overlapping).toEqual([]);
    expect(layout.routes.filter(Boolean)).toHaveLength(links.length);
  });
  fc.assert(property, { seed: 12, numRuns: 40 });
});

test("an excerpt fits, has what the step changed or names, and stays while it serves", () => {
  const extent = pairs(60);
  const first = excerptOf(pairs(30, 29), extent, ["x3"], plan);
  expect(first.layout.fits).toBe(true);
  expect(sources(first.links)).toEqual(expect.arrayContaining(["x29", "x3", "x30"]));
  expect(excerptOf(pairs(31, 30), extent, [], plan, first)).toBe(first);
  expect(sources(excerptOf(pairs(31, 10), extent, [], plan, first).links)).toContain("x10");
});

test("a drawing that scrolls has places for few arrows that are not there yet, and seldom moves", () => {
  const sizes = Array.from({ length: 100 }, (_, n) => withRoomToGrow(pairs(n + 1), pairs(100)).length);
  sizes.forEach((size, n) => expect(size >= n + 1 && size <= 1.3 * (n + 1)).toBe(true));
  expect(new Set(sizes).size).toBeLessThan(20);
});
