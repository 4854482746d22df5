import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";
import { wheel } from "./wheel.js";

const open = usePlayground();

const APP = `import parsing
def run():
    parsing.load(input())
def old(): _older()
def _older(): ...
run()
`;
const release = (version, body) =>
  wheel(`Parsing-${version}-py3-none-any.whl`, {
    "parsing/__init__.py": `def load(text): return _build(text)\ndef _build(text): ${body}\ndef dump(x): ${body}\n`,
  });

test("unused code is listed, and follows an edit", async (t) => {
  const playground = await open(t, { fragment: codeLink(APP) });
  const { page } = playground;
  await playground.press("Reach");
  await playground.press("Unused code");
  const listed = async (count) => page.locator(`[data-unused="${count}"] code`).allInnerTexts();
  await page.locator('[data-unused="2"]').waitFor();
  assert.deepEqual(await listed(2), ["main.old", "main._older"]);
  assert.match(await page.getByRole("dialog").innerText(), /Only unused code names it: main.old/);
  await playground.press("Library");
  await page.getByText("Nothing is unused").waitFor();
  await playground.press("Application");
  await playground.press("main.py:5");
  await playground.write("\n_older()\n");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await playground.press("Unused code");
  await page.locator('[data-unused="1"]').waitFor();
});

test("two releases of a library show what the later one changes, in whichever order they come", async (t) => {
  const playground = await open(t, { fragment: codeLink(APP) });
  const { page } = playground;
  await playground.press("Scope");
  await playground.choose([release("1.10", "int(text)"), release("1.9", "eval(text)")], "#choose-libraries");
  await page.getByText("compared with the earlier release").waitFor();
  await page.keyboard.press("Escape");
  await playground.reload();
  assert.ok((await playground.edges("fusion")).includes("parsing._build-><builtin>.eval"));

  await playground.press("Does Parsing 1.10 change what this code calls?");
  await page.locator('[data-level="called"]').waitFor();
  assert.deepEqual(await playground.values("[data-target]", "data-target"), ["parsing._build", "parsing.dump"]);
  const steps = await playground.values("dialog [data-step]", "data-step");
  assert.deepEqual(steps.toSorted(), ["main.run->parsing.load", "parsing.load->parsing._build"]);
});
