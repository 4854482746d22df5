import fc from "fast-check";
import { expect, test } from "vitest";
import { readChoices, writeChoices } from "../src/entries/site/comparator/choices.ts";
import { points } from "../src/entries/site/comparator/columns.ts";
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
  expect(() => readChoices("#suite=nope")).toThrow("its suite is “nope”, not one of bundled, pycg, own.");
  expect(() => readChoices("#suite=own&options={")).toThrow(/its options/);
});

test("only a perfect score is written as 100", () => {
  expect([1, 0.99999, 0.00001, 0, null].map(points)).toEqual(["100.0", "99.9", "0.1", "0.0", "–"]);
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
