import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../src/drawing/layout/layout.ts";

/** About what the large graph has in a window of 1440 by 900. */
const ROOM = { width: 960, height: 600 };
const TAG = { width: 64, height: 15 };

function graphs(nodes, links, widest = 200) {
  const node = fc.nat(nodes - 1);
  const shape = fc.record({
    width: fc.integer({ min: 24, max: widest }),
    height: fc.constantFrom(23, 33),
    tags: fc.array(fc.constant(TAG), { maxLength: 2 }),
  });
  const link = fc.record({ from: node, to: node, tag: fc.nat(2) });
  return fc.record({
    shapes: fc.array(shape, { minLength: nodes, maxLength: nodes }),
    links: fc.uniqueArray(link, { minLength: links, maxLength: links, selector: ({ from, to }) => `${from} ${to}` }),
  });
}

const plain = (count, pairs) => ({
  shapes: Array(count).fill({ width: 120, height: 33 }),
  links: pairs.map(([from, to]) => ({ from, to })),
});

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function startsOn(path, box) {
  const [x, y] = /^M(.*?),([-\d.]+)/.exec(path).slice(1).map(Number);
  return [box.x, box.x + box.width].some((side) => Math.abs(side - x) < 0.1) && y > box.y && y < box.y + box.height;
}

test.each([
  ["no links", 5, 0, 5],
  ["tiny", 3, 4, 40],
  ["sparse", 20, 24, 40],
  ["tangled", 15, 70, 10],
  ["large", 150, 300, 2],
])("%s: boxes and tags are apart and in view, and arrows join the right ones", (_, nodes, links, numRuns) => {
  const isSound = fc.property(graphs(nodes, links), (input) => {
    const { boxes, tags, routes, width, height } = layOut(input, ROOM);
    const all = [...boxes, ...tags.flat()];
    expect(all.filter((box, index) => all.slice(0, index).some((other) => overlap(box, other)))).toEqual([]);
    boxes.forEach((box, node) => expect(box.width).toBeGreaterThanOrEqual(input.shapes[node].width));
    for (const box of all)
      expect(Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height)).toBeGreaterThan(-0.01);
    input.links.forEach(({ from, to, tag }, link) => {
      expect(routes[link].line).not.toMatch(/NaN|Infinity/);
      expect(startsOn(routes[link].line, tags[from][tag] ?? boxes[from])).toBe(true);
      expect(startsOn(routes[link].head, boxes[to])).toBe(true);
    });
    expect(layOut(input, ROOM).boxes).toEqual(boxes);
  });
  fc.assert(isSound, { seed: 1, numRuns });
});

const fits = (input) => {
  const { width, height } = layOut(input, ROOM);
  return width <= ROOM.width + 0.01 && height <= ROOM.height + 0.01;
};

test.each([5, 25, 40, 60])("any 25 names with %i links fit the room", (links) => {
  fc.assert(fc.property(graphs(25, links, 170), fits), { seed: 2, numRuns: 60 });
});

test("so do a chain and a fan of 25", () => {
  const steps = Array.from({ length: 24 }, (_, index) => index);
  const [chain, fan] = [steps.map((node) => [node, node + 1]), steps.map((node) => [0, node + 1])];
  expect([fits(plain(25, chain)), fits(plain(25, fan))]).toEqual([true, true]);
});

test("callers stand to the left of callees, and a long link passes clear of the box between", () => {
  const pairs = [0, 1].map((node) => [node, node + 1]);
  const { boxes, routes, isFolded } = layOut(plain(3, [...pairs, [0, 2]]), ROOM);
  expect(boxes[0].x < boxes[1].x && boxes[1].x < boxes[2].x && !isFolded).toBe(true);
  const lane = Number(/,([\d.]+)H/.exec(routes[2].line)[1]);
  expect(lane < boxes[1].y || lane > boxes[1].y + boxes[1].height).toBe(true);
});

test("an empty graph has an empty layout", () => {
  expect(layOut({ shapes: [], links: [] }, ROOM)).toMatchObject({ width: 0, height: 0, boxes: [], routes: [] });
});
