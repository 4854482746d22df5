import { describe, expect, test } from "vitest";
import { bestView, bringIntoView, keepInSight, scaleFor, sees } from "../src/drawing/camera.ts";
import { inkOf } from "../src/drawing/ink.ts";
import { captionOf } from "../src/drawing/labels.ts";
import { buildScene } from "../src/drawing/scene.ts";
import { describeMarks, entrantsOf } from "../src/drawing/strips.ts";
import { arrange } from "../src/views/results/arrangement.ts";
import { chain, outcomeOf, pictureOf } from "./graphs.ts";

const ROOM = { width: 960, height: 600 };
const keys = ["m->m.f1", "m->m.f2", "m->m.f3", "m.f1-><**PyStr**>.join"];
const picture = pictureOf({ a: outcomeOf(keys), b: outcomeOf([keys[0]]), c: outcomeOf([keys[0]]) });

test("labels are short, and a module says that it is one", () => {
  const labels = buildScene(picture, true, ROOM).nodes.map(({ caption }) => `${caption.qualifier} ${caption.name}`);
  expect(labels).toEqual(["module m", " f1", " f2", " f3", "str. join"]);
});

test("a long label is stacked, and cut only when it must be", () => {
  expect(captionOf("Dog.speak")).toMatchObject({ qualifier: "Dog.", name: "speak", stacked: false });
  expect(captionOf("core.Context.invoke")).toMatchObject({ qualifier: "core.Context.", name: "invoke", stacked: true });
  expect(captionOf("a_name_that_goes_on_for_far_too_long").name).toBe("a_name_that_go…or_far_too_long");
});

test("a caller's disputed edges with the same verdicts share a strip, and an agreed edge has none", () => {
  const strips = buildScene(picture, true, ROOM).nodes.flatMap((node) => node.strips);
  expect(strips.map((edges) => edges.map(({ key }) => key))).toEqual([keys.slice(1, 3), [keys[3]]]);
  const entrants = entrantsOf(["a", "b", "c"].map((id) => ({ id, title: id })));
  expect(describeMarks(strips[0][0], entrants)).toBe("found by a; not found by b, c");
});

test("each of ten algorithms has its own letter", () => {
  const titles = [
    "PyCG",
    "NoCFG",
    "JARVIS",
    "Andersen",
    "CHA",
    "Fusion",
    "RTA",
    "Steensgaard",
    "Andersen k=2",
    "Andersen",
  ];
  const letters = entrantsOf(titles.map((title) => ({ title }))).map(({ letter }) => letter);
  expect(letters.join("")).toBe("PNJACFRS2D");
});

test("the legend has only what is drawn", () => {
  const lines = (...lenses) => inkOf(picture, lenses, false).lines;
  const among = ["a", "b", "c"];
  expect(lines({ own: among, among })).toEqual(["agreed", "disputed"]);
  expect(lines({ own: ["b"], among })).toEqual(["agreed", "absent"]);
  expect(lines({ own: ["b"], among: ["b", "c"] })).toEqual(["agreed"]);
});

describe("the arrangement", () => {
  const laptop = { width: 985, height: 800, em: 14, flows: false };
  const kindOf = (edges, { room = laptop, count = 6, shown = 0, wish, filter } = {}) =>
    arrange(pictureOf(edges, filter), wish, count, shown, room).kind;

  test("is panes while they can be read, then one graph, then a map", () => {
    expect([2, 8, 100, 200].map((length) => kindOf(chain("m", length)))).toEqual([
      "apart",
      "together",
      "together",
      "map",
    ]);
    const fan = [1, 2, 3, 4, 5, 6, 7, 8].map((index) => `m->m.Reporter.f${index}`);
    expect([6, 10].map((count) => kindOf(fan, { count }))).toEqual(["apart", "together"]);
    expect(kindOf(chain("m", 2), { room: { ...laptop, width: 374 } })).toBe("together");
  });

  test("follows the user's wish, if the graph can be drawn at all", () => {
    expect([200, 2000].map((length) => kindOf(chain("m", length), { wish: "apart" }))).toEqual(["apart", "map"]);
    expect([1, 2].map((shown) => kindOf(chain("m", 2), { shown }))).toEqual(["together", "pair"]);
    expect(kindOf(chain("m", 2000), { filter: { focus: "m.f5" } })).toBe("focus");
  });
});

describe("the camera", () => {
  const [drawing, window] = [
    { width: 3000, height: 2000 },
    { width: 900, height: 600 },
  ];
  const box = (x, y) => ({ x, y, width: 100, height: 30 });

  test("never opens below the least scale", () => {
    const scales = [drawing, { width: 700, height: 100 }, box(0, 0)].map((size) => scaleFor(size, window, 1, 1.5));
    expect(scales).toEqual([1, 1.25, 1.5]);
  });

  test("opens where most of the spots are", () => {
    const crowd = [0, 1, 2].map((row) => [box(2000, 1500 + 50 * row), box(2200, 1500)]);
    const camera = bestView(1, drawing, window, [[box(0, 0), box(200, 0)], ...crowd]);
    expect(crowd.flat().map((one) => sees(camera, window, one))).toEqual(Array(6).fill(true));
  });

  test("goes to an edge, and cannot be panned off the drawing", () => {
    const ends = [box(2000, 1500), box(2300, 1700)];
    const camera = bringIntoView({ k: 1, x: 0, y: 0 }, window, ends);
    expect(ends.map((one) => sees(camera, window, one))).toEqual([true, true]);
    expect(keepInSight({ k: 1, x: -9000, y: 9000 }, drawing, window)).toEqual({ k: 1, x: -2940, y: 540 });
  });
});
