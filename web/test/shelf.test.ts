import { expect, test } from "vitest";
import { Shelf } from "../src/model/work/shelf.ts";
import { memory } from "./storage.ts";

const workOf = (text) => ({ title: "Mine", files: [{ path: "main.py", text }], settings: {} });

test("a version 1 entry still opens", () => {
  const storage = memory({
    "callscope:work:a":
      '{"version":1,"title":"Mine","savedAt":5,"work":{"title":"Mine","files":[{"path":"main.py","text":"f()"}],"settings":{}}}',
  });
  const shelf = new Shelf(() => storage);
  expect(shelf.list()).toEqual([{ id: "a", title: "Mine", savedAt: 5 }]);
  expect(shelf.load("a")).toEqual(workOf("f()"));
});

test("one tab updates its entry, but two tabs do not overwrite each other", () => {
  const storage = memory();
  const [first, second] = [new Shelf(() => storage), new Shelf(() => storage)];
  const { id } = first.save(workOf("start"));
  second.load(id);
  expect(first.save(workOf("first"), id).id).toBe(id);
  const forked = second.save(workOf("second"), id).id;
  expect([first.load(id), first.load(forked)]).toEqual([workOf("first"), workOf("second")]);
});

test("large work is packed", () => {
  const storage = memory();
  const work = workOf("f()\n".repeat(500_000));
  const { id } = new Shelf(() => storage).save(work);
  expect(storage.getItem(storage.key(0)).length).toBeLessThan(100_000);
  expect(new Shelf(() => storage).load(id)).toEqual(work);
});

test("what storage refuses is kept in memory, and reported", () => {
  const shelf = new Shelf(() => {
    throw new Error("denied");
  });
  const { id, stored } = shelf.save(workOf("f()"));
  expect([shelf.isBlocked, stored, shelf.hasUnstored]).toEqual([true, false, true]);
  expect(shelf.load(id)).toEqual(workOf("f()"));
});

test("an entry of a later version is neither read nor overwritten", () => {
  const storage = memory({ "callscope:work:a": '{"version":2}' });
  const shelf = new Shelf(() => storage);
  expect(() => shelf.load("a")).toThrow();
  expect(shelf.save(workOf("f()"), "a").id).not.toBe("a");
  expect(storage.getItem("callscope:work:a")).toBe('{"version":2}');
});
