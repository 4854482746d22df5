import { openDB } from "idb";
import { afterEach, expect, test, vi } from "vitest";
import { browser } from "./storage.ts";

const workOf = (text, settings = {}) => ({ title: "Mine", files: [{ path: "main.py", text }], settings });
const versionOne = (text, savedAt = 5) => JSON.stringify({ version: 1, title: "Mine", savedAt, work: workOf(text) });
const libraryOf = (name, byte = 1) => ({ name, files: [{ path: "a.py", bytes: new Uint8Array([byte]) }] });
const statuses = (shelf) => shelf.list().map(({ status }) => status);

const fillDatabase = () =>
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });

/** The page ends before any timer of its own can run. */
function leaving({ shelf, change }) {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  vi.spyOn(Object.getPrototypeOf(shelf), "flush").mockResolvedValue();
  change();
  const isSecure = shelf.secure(true);
  vi.useRealTimers();
  vi.restoreAllMocks();
  return isSecure;
}

afterEach(() => vi.restoreAllMocks());

test("work is saved only once the database has it, and what it refuses is kept in memory", async () => {
  const { visit } = browser();
  const shelf = await visit();
  shelf.save("a", workOf("f()"));
  expect(statuses(shelf)).toEqual(["saving"]);
  const full = fillDatabase();
  await shelf.flush();
  expect([statuses(shelf), shelf.refused, await shelf.load("a")]).toEqual([["refused"], "work", workOf("f()")]);
  full.mockRestore();
  await shelf.remove("another");
  expect([statuses(shelf), shelf.refused]).toEqual([["saved"], undefined]);
  expect(await (await visit()).load("a")).toEqual(workOf("f()"));
});

test("a look or a new title does not write the work again", async () => {
  const { visit } = browser();
  const shelf = await visit();
  shelf.save("a", workOf("f()"));
  await shelf.flush();
  const put = vi.spyOn(IDBObjectStore.prototype, "put");
  shelf.look("a", { focus: "main.f" });
  await Promise.all([shelf.flush(), shelf.rename("a", "Ours")]);
  expect(put.mock.contexts.map(({ name }) => name)).toEqual(["entries", "entries"]);
  expect(await (await visit()).load("a")).toEqual({ ...workOf("f()"), title: "Ours", view: { focus: "main.f" } });
});

test("an edit of a project writes only its batch of files, and one that fails leaves the last version whole", async () => {
  const { visit } = browser();
  const shelf = await visit();
  const fileOf = (path) => ({ path, text: path.repeat(100_000) });
  const [a, b, c, d] = ["a.py", "b.py", "c.py", "d.py"].map(fileOf);
  const saves = async (files) => {
    shelf.save("a", { ...workOf(""), files });
    await shelf.flush();
    return (await (await visit()).load("a")).files.map(({ path }) => path).join();
  };
  await saves([a, b, c]);
  const { put } = IDBObjectStore.prototype;
  const spy = vi.spyOn(IDBObjectStore.prototype, "put");
  expect(await saves([a, d])).toBe("a.py,d.py");
  expect(spy.mock.contexts.filter(({ name }) => name === "files")).toHaveLength(1);
  spy.mockImplementation(function (value, key) {
    if (value[0] === c) throw new DOMException("Full", "QuotaExceededError");
    return put.call(this, value, key);
  });
  expect(await saves([b, c])).toBe("a.py,d.py");
});

test("a page that leaves drafts only the files that changed, and the next finds the work whole", async () => {
  const { storage, visit } = browser();
  const shelf = await visit();
  const big = { path: "big.py", text: "f()\n".repeat(100_000) };
  const [saved, typed, latest] = ["a", "ab", "abc"].map((text) => ({
    ...workOf(""),
    files: [{ path: "main.py", text }, big],
    pinned: [big],
  }));
  shelf.save("a", saved);
  await shelf.flush();
  const change = () => {
    shelf.save("a", typed, { id: "a", work: saved });
    shelf.save("a", latest, { id: "a", work: typed });
  };
  expect(leaving({ shelf, change })).toBe(true);
  expect(storage.getItem("callscope:draft:a").length).toBeLessThan(1000);
  expect(await (await visit()).load("a")).toEqual(latest);
  expect(storage.length).toBe(0);
});

test("an old draft does not undo a later save, and a page knows when it could leave no draft", async () => {
  const { storage, visit } = browser();
  const shelf = await visit();
  shelf.save("a", workOf("new"));
  await shelf.flush();
  storage.setItem("callscope:draft:a", JSON.stringify({ version: 2, savedAt: 5, work: workOf("old") }));
  expect(await (await visit()).load("a")).toEqual(workOf("new"));
  storage.setItem = () => {
    throw new Error("full");
  };
  expect(leaving({ shelf, change: () => shelf.save("a", workOf("newer")) })).toBe(false);
});

test("version 1 work stays in localStorage, and opens, until the database takes it", async () => {
  const { storage, visit } = browser({ "callscope:work:a": versionOne("f()") });
  const full = fillDatabase();
  expect(await (await visit()).load("a")).toEqual(workOf("f()"));
  expect(storage.length).toBe(1);
  full.mockRestore();
  expect((await visit()).list()).toEqual([{ id: "a", title: "Mine", savedAt: 5, status: "saved" }]);
  expect(storage.length).toBe(0);
});

test("what a version 1 tab saves after the move is kept too, and nothing is moved twice", async () => {
  const { storage, visit } = browser({ "callscope:work:a": versionOne("f()") });
  const shelf = await visit();
  shelf.save("a", workOf("edited here"));
  await shelf.flush();
  for (const text of [versionOne("f()"), versionOne("edited there", 6)]) {
    storage.setItem("callscope:work:a", text);
    await shelf.refresh();
  }
  const works = await Promise.all(shelf.list().map(({ id }) => shelf.load(id)));
  expect(works).toEqual([workOf("edited here"), workOf("edited there")]);
});

test("damaged and later entries are neither read nor changed", async () => {
  const { storage, visit } = browser({ "callscope:work:a": '{"version":3}' });
  const shelf = await visit();
  const database = await openDB("callscope");
  await database.put("entries", { version: 3 }, "b");
  await database.put("libraries", libraryOf("theirs.whl"), "theirs.whl");
  for (const id of ["a", "b"]) await expect(shelf.load(id)).rejects.toThrow();
  shelf.save("b", workOf("f()"));
  await shelf.flush();
  expect([storage.getItem("callscope:work:a"), await database.get("entries", "b")]).toEqual([
    '{"version":3}',
    { version: 3 },
  ]);
  expect(await database.count("libraries")).toBe(1);
});

test("a library is stored for as long as some work names it, and another of its name does not replace it", async () => {
  const { visit } = browser();
  const shelf = await visit();
  const stored = async () => (await openDB("callscope")).getAllKeys("libraries");
  for (const [id, byte] of [
    ["a", 1],
    ["b", 1],
    ["c", 2],
  ]) {
    const { name } = await shelf.libraries.add(libraryOf("2 files", byte), []);
    shelf.save(id, workOf("", { libraries: [name] }));
    await shelf.flush();
  }
  expect(await stored()).toEqual(["2 files", "2 files (2)"]);
  await shelf.remove("a");
  await shelf.remove("c");
  const { libraries } = await visit();
  await libraries.load(["2 files", "2 files (2)"]);
  expect(libraries.get(["2 files", "2 files (2)"])).toEqual([libraryOf("2 files")]);
  await shelf.remove("b");
  expect(await stored()).toEqual([]);
});
