import { expect, test } from "vitest";
import { CrashGuard } from "../src/model/work/crash-guard.ts";
import { Claims, Tabs } from "../src/model/work/tabs.ts";
import { memory } from "./storage.ts";

const workOf = (text) => ({ title: "Mine", files: [{ path: "main.py", text }], settings: {} });

/** Tabs that are alive until they are taken out of the set. */
function tabsOf(alive) {
  return [...alive].map((id) => ({
    id,
    isResponsive: async (tab) => alive.has(tab),
    hasEnded: async (tab) => !alive.has(tab),
  }));
}

test("only a tab that ends without leaving counts as a crash, and only for its work", async () => {
  const [storage, alive] = [memory(), new Set("abc")];
  const [first, second, third] = tabsOf(alive).map((tabs) => new CrashGuard(() => storage, tabs));
  for (const text of ["f", "f()", "f()"]) first.enter(workOf(text));
  expect(await second.crashesOf(workOf("f()"))).toBe(0);
  alive.delete("a");
  expect([await second.crashesOf(workOf("f")), await second.crashesOf(workOf("f()"))]).toEqual([0, 1]);
  second.enter(workOf("f()"));
  alive.delete("b");
  expect(await third.crashesOf(workOf("f()"))).toBe(2);
  third.enter(workOf("f()"));
  third.leave();
  expect(storage.length).toBe(0);
});

test("without locks, a tab that answers is alive, and one that does not has frozen or ended", async () => {
  const [first, second] = [new Tabs(undefined), new Tabs(undefined)];
  expect(await Promise.all([second.isResponsive(first.id), second.isResponsive("silent")])).toEqual([true, false]);
});

test("an entry has one writer, until that tab lets go or ends", async () => {
  const [storage, alive] = [memory(), new Set("abc")];
  const [first, second, third] = tabsOf(alive).map((tabs) => new Claims(() => storage, tabs));
  const id = first.claimNew();
  const claims = async (tab) => (await tab.claim(id), tab.has(id));
  expect(await claims(second)).toBe(false);
  first.release();
  expect([await claims(second), await claims(first)]).toEqual([true, false]);
  alive.delete("b");
  expect(await claims(third)).toBe(true);
});
