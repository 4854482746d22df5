import fc from "fast-check";
import { expect, test } from "vitest";
import { frameAfterEdit, frameOf } from "../src/drawing/frame.ts";
import { layOut } from "../src/drawing/layout/layout.ts";

function graphs(nodes, links) {
  const node = fc.nat(nodes - 1);
  return fc.record({
    widths: fc.array(fc.integer({ min: 24, max: 200 }), { minLength: nodes, maxLength: nodes }),
    links: fc.uniqueArray(fc.tuple(node, node), { minLength: links, maxLength: links, selector: String }),
  });
}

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
  ["too big for dagre", 300, 500, 3],
])("%s: boxes are apart and in view, and arrows join the right ones", (_, nodes, links, numRuns) => {
  const isSound = fc.property(graphs(nodes, links), (input) => {
    const { boxes, routes, width, height } = layOut(input);
    expect(boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlap(box, other)))).toEqual([]);
    boxes.forEach((box, node) => {
      expect(box.width).toBeGreaterThanOrEqual(input.widths[node]);
      expect(Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height)).toBeGreaterThan(-0.01);
    });
    input.links.forEach(([from, to], link) => {
      expect(routes[link].line).not.toMatch(/NaN|Infinity/);
      expect([startsOn(routes[link].line, boxes[from]), startsOn(routes[link].head, boxes[to])]).toEqual([true, true]);
    });
    expect(layOut(input).boxes).toEqual(boxes);
  });
  fc.assert(isSound, { seed: 1, numRuns });
});

test("callers stand to the left of callees, and a long link passes clear of the box between", () => {
  const { boxes, routes } = layOut({
    widths: [50, 50, 50],
    links: [
      [0, 1],
      [1, 2],
      [0, 2],
    ],
  });
  expect(boxes[0].x < boxes[1].x && boxes[1].x < boxes[2].x).toBe(true);
  const lane = Number(/L[\d.]+,([\d.]+)/.exec(routes[2].line)[1]);
  expect(lane < boxes[1].y || lane > boxes[1].y + boxes[1].height).toBe(true);
});

test("an empty graph has an empty layout", () => {
  expect(layOut({ widths: [], links: [] })).toEqual({ width: 0, height: 0, boxes: [], routes: [] });
});

test("the frame keeps its scale through small edits, and always holds the graph", () => {
  const first = frameOf({ width: 600, height: 400 });
  let frame = first;
  const scales = new Set();
  for (let width = 601; width <= 620; width++) {
    frame = frameAfterEdit({ width, height: 400 }, frame);
    expect(frame.x).toBeLessThan(0);
    expect(frame.x + frame.width).toBeGreaterThan(width);
    scales.add(frame.width);
  }
  expect(scales.size).toBe(1);
  expect(frameAfterEdit({ width: 600, height: 400 }, first)).toEqual(first);
  for (const width of [400, 900])
    expect(frameAfterEdit({ width, height: 400 }, frame)).toEqual(frameOf({ width, height: 400 }));
});

test("a graph is placed the same whatever was placed before it", () => {
  const links = [
    [0, 1],
    [1, 2],
    [0, 2],
  ];
  const fresh = layOut({ widths: [40, 90, 40], links });
  layOut({ widths: [40, 40, 40], links: links.slice(1) });
  layOut({ widths: [40, 40, 40], links });
  expect(layOut({ widths: [40, 90, 40], links })).toEqual(fresh);
});
