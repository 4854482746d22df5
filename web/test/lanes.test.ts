import { expect, test } from "vitest";
import { Engine } from "../src/model/engine/engine.ts";
import { Lanes } from "../src/model/engine/lanes.ts";

const ALL = ["pycg", "nocfg", "jarvis", "cha", "fusion"];
const project = (characters) => [{ path: "main.py", text: " ".repeat(characters) }];

/** The algorithms that each lane runs, in order. Fusion takes as long as all the others. */
async function share(lanes, files) {
  const runs = new Map();
  await lanes.share(files, ALL, async (algorithm, lane) => {
    runs.set(lane, [...(runs.get(lane) ?? []), algorithm]);
    for (let tick = 0; tick < (algorithm === "fusion" ? 100 : 1); tick++) await Promise.resolve();
  });
  return [...runs.values()];
}

test("a large project is shared among the workers, and each algorithm stays with its own", async () => {
  const lanes = new Lanes(new Engine(() => ({})), 2);
  const expected = [["cha", "jarvis", "nocfg", "pycg"], ["fusion"]];
  expect(await share(lanes, project(1e6))).toEqual(expected);
  const own = lanes.of("fusion");
  expect(own).not.toBe(lanes.first);
  expect(await share(lanes, project(1e6))).toEqual(expected);
  expect(lanes.of("fusion")).toBe(own);

  expect(await share(lanes, project(100))).toEqual([["cha", "pycg", "nocfg", "jarvis", "fusion"]]);
  expect(lanes.of("fusion")).toBe(lanes.first);
});

test("a lane that fails does not end the turn before the others have stopped", async () => {
  const [lanes, ended] = [new Lanes(new Engine(() => ({})), 2), []];
  const sharing = lanes.share(project(1e6), ["cha", "fusion"], async (algorithm) => {
    if (algorithm === "cha") throw new Error("lost");
    await new Promise((resolve) => setTimeout(resolve));
    ended.push(algorithm);
  });
  await expect(sharing).rejects.toThrow("lost");
  expect(ended).toEqual(["fusion"]);
});
