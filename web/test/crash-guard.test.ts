import { expect, test } from "vitest";
import { CrashGuard } from "../src/model/work/crash-guard.ts";
import { memory } from "./storage.ts";

const workOf = (text) => ({ title: "Mine", files: [{ path: "main.py", text }], settings: {} });

test("only a tab that never leaves counts as a crash, and only for its work", () => {
  const storage = memory();
  const [first, second, third] = [1, 2, 3].map(() => new CrashGuard(() => storage));
  for (const text of ["f", "f()", "f()"]) first.enter(workOf(text));
  expect([second.crashesOf(workOf("f")), second.crashesOf(workOf("f()"))]).toEqual([0, 1]);
  second.enter(workOf("f()"));
  expect(third.crashesOf(workOf("f()"))).toBe(2);
  third.enter(workOf("f()"));
  third.leave();
  expect(storage.length).toBe(0);
});
