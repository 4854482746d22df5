import { openDB } from "idb";
import { expect, test } from "vitest";
import { readFragment } from "../src/model/work/link.ts";
import { isTruthStale } from "../src/model/work/work.ts";
import stored from "./fixtures/stored-v1.json";
import second from "./fixtures/stored-v2.json";
import { browser } from "./storage.ts";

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

test("the first release's saved work opens whole, plain and packed, and moves to the database", async () => {
  const { storage, visit } = browser(stored.storage);
  await visit();
  expect([storage.key(0), storage.key(1), storage.length]).toEqual(["callscope:last", "callscope:theme", 2]);
  const shelf = await visit();
  expect(shelf.list().map(({ title }) => title)).toEqual(["Big", "2 files"]);
  expect(await shelf.load(shelf.lastId)).toEqual(JSON.parse(stored.storage[`callscope:work:${stored.plainId}`]).work);
  const { files } = await shelf.load(stored.packedId);
  expect(files).toEqual([{ path: "main.py", text: `len([])\n${"#".repeat(1_100_000)}` }]);
});

test("version 2 of saved work opens whole, with its view, its library and its drafts", async () => {
  const { visit } = browser(second.storage);
  const stores = JSON.parse(JSON.stringify(second.database.stores), (key, value) =>
    key === "bytes" ? new Uint8Array(value) : value,
  );
  const upgrade = (database) => {
    for (const [name, records] of Object.entries(stores)) {
      const store = database.createObjectStore(name);
      for (const [key, value] of records) store.put(value, key);
    }
  };
  (await openDB("callscope", second.database.version, { upgrade })).close();

  const shelf = await visit();
  expect(shelf.list().map(({ id }) => id)).toEqual([shelf.lastId, second.draftedId, second.id]);
  expect(await shelf.load(second.id)).toEqual(second.work);
  await shelf.libraries.load(["fetch.py"]);
  const [{ files }] = shelf.libraries.get(second.work.settings.libraries);
  expect(files).toEqual([{ path: "fetch.py", bytes: new TextEncoder().encode("def get(): ...  # é\n") }]);
  expect((await shelf.load(second.draftedId)).files).toEqual([
    { path: "big.py", text: "# big\n" },
    { path: "main.py", text: "max()\nlen([])\n" },
  ]);
  expect((await shelf.load(second.packedId)).files).toEqual([{ path: "main.py", text: "#".repeat(2_200_000) }]);
});
