import { expect, test } from "vitest";
import { isReplacement, titleOfCode } from "../src/model/work/naming.ts";

const filesOf = (text) => [{ path: "main.py", text }];
const replaces = (before, after) => isReplacement({ files: filesOf(before) }, filesOf(after));
const CODE = "def greet(name):\n    print(name)\n\ndef run():\n    greet('you')\n\nrun()\n";

test("another program, or none, replaces the code", () => {
  expect([replaces(CODE, "class A: ...\nA()\n"), replaces(CODE, "")]).toEqual([true, true]);
});

test("a key, a pasted revision, indenting and commenting out are edits", () => {
  expect(replaces("f()", "f()x")).toBe(false);
  expect(replaces("f", "g")).toBe(false);
  expect(replaces("", CODE)).toBe(false);
  for (const after of [`import os\n${CODE}len([])`, CODE.replace(/^/gm, "    "), CODE.replace(/^/gm, "# ")])
    expect(replaces(CODE, after)).toBe(false);
});

test("one file is not a project, but an example is its main.py", () => {
  const other = { path: "other.py", text: "" };
  const [before, after] = [CODE, "len([])"].map((text) => [other, ...filesOf(text)]);
  expect([isReplacement({ files: before }, after), isReplacement({ files: before, case: "a" }, after)]).toEqual([
    false,
    true,
  ]);
});

test("a title is the first names that the program defines", () => {
  expect(titleOfCode(filesOf(CODE))).toBe("greet, run");
  expect(titleOfCode(filesOf("class Café:\r\n  def m(s): 1\r\nasync def b(): 1\ndef c(): 1\ndef d(): 1"))).toBe(
    "Café, b, c, …",
  );
  expect(titleOfCode(filesOf("print(1)"))).toBe("Untitled");
});
