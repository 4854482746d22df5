import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { unpack } from "../src/model/files/unpack.ts";
import { isTruthStale, withRun, withTruth } from "../src/model/work/work.ts";
import { caseZip } from "../src/views/export/download.ts";
import { rules, upload, zip } from "./uploads.ts";

const files = [
  { path: "tool", text: "print(1)" },
  { path: "notes.ipynb", text: "len([])" },
  { path: "app/a.py", text: "def f(): ...\r\n" },
];
const settings = { algorithms: ["pycg"], basis: "flow", options: { pycg: { "max-steps": 9 } }, entries: ["tool"] };
const RUN = withRun({ files, settings }, files, "{}", { edges: { tool: ["app.a.f"] }, optional: { tool: ["notes"] } });
const judged = { callers: ["tool"], callees: ["app.a.f"] };
const TYPED = withTruth({ files, settings, truth: { counted: "builtins", judged } }, '{"tool": ["f"]}');

async function textsOf(work, report = {}) {
  const entries = Object.entries(unzipSync(new Uint8Array(await caseZip(work, report).arrayBuffer())));
  return Object.fromEntries(entries.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

const open = (texts) => unpack([upload("case.zip", zip(texts))], { ...rules, findRoot: () => "case/app/" });
const edited = (work) => ({ ...work, files: [...work.files, { path: "new.py", text: "" }] });

test.each([
  ["a run", RUN],
  ["a typed truth", TYPED],
  ["a stale run", edited(RUN)],
  ["a stale truth", edited(TYPED)],
  ["no truth", { files, settings }],
])("work with %s reopens as it was", async (_, work) => {
  const { restored, warnings } = await open(await textsOf(work));
  expect([restored, warnings]).toEqual([work, []]);
});

test("callgraph.json has full names, and the page gets back the short ones", async () => {
  const resolved = { text: TYPED.truth.text, hasShortNames: true, edges: { tool: ["app.a.f"] } };
  const texts = await textsOf(TYPED, { resolved });
  expect(JSON.parse(texts["case/callgraph.json"])).toEqual(resolved.edges);
  expect((await open(texts)).restored).toEqual(TYPED);
});

test("a file in another encoding says that it is now UTF-8, and its run still holds", async () => {
  const latin = [{ path: "main.py", text: "#!/bin/python\r\n# coding: latin-1\r\ncafé()" }];
  const { restored } = await open(await textsOf(withRun({ files: latin, settings }, latin, "{}", { edges: {} })));
  expect([restored.files[0].text, isTruthStale(restored)]).toEqual([
    "#!/bin/python\r\n# coding: utf-8\r\ncafé()",
    false,
  ]);
});

test("what was changed in the folder counts", async () => {
  const texts = await textsOf(RUN);
  const openWith = async (change) => (await open({ ...texts, ...change })).restored;
  expect(isTruthStale(await openWith({ "case/tool.py": "print(2)" }))).toBe(true);
  expect((await openWith({ "case/new.py": "" })).files).toEqual(edited(RUN).files);
  const { truth } = await openWith({ "case/callgraph.json": '{"tool": []}' });
  expect([truth.text, truth.run, truth.counted]).toEqual(['{"tool": []}', undefined, "project"]);

  for (const state of ["{", '{"version": 2}']) {
    const { restored, truth, warnings } = await open({ ...texts, "case/callscope.json": state });
    expect([restored, truth, warnings]).toEqual([undefined, RUN.truth.text, [expect.stringMatching(/later version/)]]);
  }
});

test("zips that the page has exported still open", async () => {
  const openFixture = (name) =>
    unpack([upload(name, readFileSync(new URL(`fixtures/${name}`, import.meta.url)))], {
      ...rules,
      findRoot: () => "case/",
    });
  const released = await openFixture("case-released.zip");
  expect(released).toMatchObject({ files: [{ path: "main.py" }], truth: '{"main": ["main.f"]}', warnings: [] });

  const { restored } = await openFixture("case-v1.zip");
  expect(restored).toMatchObject({
    files: released.files,
    settings: { algorithms: ["pycg", "fusion"], language: "full", basis: "flow", entries: ["main"] },
    truth: { counted: "builtins", optional: { main: ["main.managed"] } },
  });
  expect([JSON.parse(restored.truth.run.json).exit_code, isTruthStale(restored)]).toEqual([0, false]);
});
