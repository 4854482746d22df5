import { expect, test } from "vitest";
import type { RecordedStep, Recording } from "../src/generated/wire.ts";
import { extent, replay } from "../src/views/steps/replay.ts";

function step(group: string, rows: Record<string, string[] | null>, calls: [string, string][] = []): RecordedStep {
  const changes = Object.entries(rows).map(([name, values]) => ({ panel: 0, group: "", name, values }));
  return { stage: "", rule: "", text: "", location: null, line: null, group, changes, calls };
}

const recording: Recording = {
  algorithm: "jarvis",
  isCapped: false,
  panels: [{ title: "Type graph", hint: "", shape: "graph", lines: [] }],
  steps: [
    step("main", { x: ["f"] }),
    step("main", { x: ["g"] }),
    step("main", {}, [["main", "g"]]),
    step("g", { x: null, y: ["h"] }),
    step("main", { x: ["g"], y: null }),
  ],
};

test("a moment holds the rows so far, and marks only what its last step changed", () => {
  expect(replay(recording, 0)).toEqual({ step: undefined, panels: [[]], calls: [] });
  expect(replay(recording, 2).panels[0]).toMatchObject([{ values: ["g"], gained: ["g"], lost: ["f"], isNew: false }]);
  expect(replay(recording, 3).panels[0]).toMatchObject([{ values: ["g"], gained: [], lost: [] }]);
  expect(replay(recording, 3).calls).toMatchObject([{ name: "main", gained: ["g"] }]);
  expect(replay(recording, 4).panels[0]).toMatchObject([{ name: "y", isNew: true }]);
  expect(replay(recording, 4).calls).toMatchObject([{ values: ["g"], gained: [] }]);
});

test("a panel that is replaced has room for each context by itself", () => {
  const values = (count: number) => [...new Set(extent(recording, 0, count).flatMap((row) => row.values))];
  expect([1, 3, 4, 5].map(values)).toEqual([["f", "g"], ["f", "g"], ["h"], ["f", "g"]]);
});
