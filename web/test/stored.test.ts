import { expect, test } from "vitest";
import { readFragment } from "../src/model/work/link.ts";
import { Shelf } from "../src/model/work/shelf.ts";
import { isTruthStale } from "../src/model/work/work.ts";
import stored from "./fixtures/stored-v1.json";
import { memory } from "./storage.ts";

const read = (fragment) => readFragment(fragment, { counted: "all", cases: [] });

test("the first release's share link opens whole", () => {
  const work = read(stored.shareLink);
  expect(work).toMatchObject(stored.work);
  expect(isTruthStale(work)).toBe(false);
});

test("the first release's hand-written link opens whole", () => {
  expect(read(stored.handWrittenLink)).toMatchObject({
    files: [{ path: "main.py", text: "def f(): ...\nf() # 1+1" }],
    truth: { text: '{"main":["main.f"]}', counted: "all" },
    settings: {
      algorithms: ["pycg", "jarvis"],
      language: "full",
      basis: "flow",
      entries: ["main", "main.f"],
      reach: { to: "main.f", from: ["main"] },
    },
    view: { mode: "steps", algorithm: "jarvis", step: 2, selected: ["main->main.f"] },
  });
});

test("the first release's saved work opens whole, plain and packed", () => {
  const storage = memory(stored.storage);
  const shelf = new Shelf(() => storage);
  expect(shelf.list().map(({ title }) => title)).toEqual(["Big", "2 files"]);
  const { title, files, pinned, truth, settings } = stored.work;
  expect(shelf.load(shelf.lastId)).toMatchObject({ title, files, pinned, truth, settings });
  expect(shelf.load(stored.packedId).files).toEqual([{ path: "main.py", text: `len([])\n${"#".repeat(1_100_000)}` }]);
});
