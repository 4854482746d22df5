import fc from "fast-check";
import { expect, test } from "vitest";
import { readChoices, writeChoices } from "../src/entries/site/comparator/choices.ts";
import { overlap, placeLabels } from "../src/entries/site/comparator/labels.ts";

test("the comparator's link carries any names", () => {
  const text = fc.string({ unit: "grapheme" });
  const carries = fc.property(text, text, (column, category) => {
    const choices = { suite: "pycg", algorithms: ["pycg", "cha"], options: { pycg: { a: 1 } }, column, category };
    expect(readChoices(writeChoices(choices))).toEqual(choices);
  });
  fc.assert(carries, { seed: 1 });
});

test("a link of the first release still opens, and a bad one names its fault", () => {
  expect(
    readChoices("#suite=pycg&language=both&edges=all&mean=perProject&errata=kept&show=f1&column=pycg:full"),
  ).toEqual({
    suite: "pycg",
    language: "both",
    edges: "all",
    mean: "perProject",
    errata: "kept",
    show: "f1",
    column: "pycg:full",
  });
  expect(() => readChoices("#suite=nope")).toThrow("its suite is “nope”, not one of bundled, pycg, macro, own.");
  expect(() => readChoices("#suite=own&options={")).toThrow(/its options/);
});

test("the labels of a crowd of points cover neither each other nor the plot's edge", () => {
  const bounds = { x: 0, y: 0, width: 400, height: 300 };
  const markers = Array.from({ length: 6 }, (_, index) => ({ x: 340 + 3 * index, y: 70 }));
  const labels = placeLabels(
    markers.map((point) => ({ ...point, width: 50, height: 15 })),
    { markers, lines: [], bounds },
  );
  for (const label of labels) {
    expect(overlap(label, bounds)).toBeCloseTo(50 * 15);
    expect(labels.filter((other) => overlap(label, other) > 0)).toEqual([label]);
  }
});

test("however many labels there are, none covers another or a marker", () => {
  const bounds = { x: 0, y: 0, width: 277, height: 256 };
  const point = fc.record({
    x: fc.integer({ min: 200, max: 277 }),
    y: fc.nat(60),
    width: fc.integer({ min: 20, max: 300 }),
  });
  const holds = fc.property(fc.array(point, { maxLength: 16 }), (markers) => {
    const wanted = markers.map((marker) => ({ ...marker, height: 15 }));
    const placed = placeLabels(wanted, { markers, lines: [], bounds }).filter(Boolean);
    const dots = markers.map(({ x, y }) => ({ x: x - 4, y: y - 4, width: 8, height: 8 }));
    for (const label of placed)
      expect([...placed, ...dots].filter((other) => overlap(label, other) > 0)).toEqual([label]);
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
});
