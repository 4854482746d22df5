import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const warningOf = ({ page }) => page.locator(".truth-warning").innerText();

test("the picker opens a bundled case, scored", async (t) => {
  const playground = await open(t);
  await playground.openExample("args/callback");
  const source = await readFile(new URL("../../benchmark-suite/args/callback/main.py", import.meta.url), "utf8");
  assert.equal(await playground.code(), source);
  assert.match(await playground.scores("jarvis"), /^Precision \d+% Recall \d+%$/);
});

test("a truth can be typed, loaded or started from an algorithm, and a bad one is explained", async (t) => {
  const playground = await open(t, { fragment: codeLink("def f(): ...\ndef g(): ...\nf()\n") });
  await playground.press("Add truth");
  await playground.press("Start from JARVIS");
  assert.equal(await playground.scores("pycg"), "Precision 100% Recall 100%");

  await playground.write('{"main": ["main.f", "main.g"]}', { replace: true });
  assert.equal(await playground.scores("pycg"), "Precision 100% Recall 50%");

  for (const [text, cause] of [
    ['{"main": 3}', /line 1/],
    ['{"app": ["app.f"]}', /app/],
  ]) {
    await playground.write(text, { replace: true });
    assert.match(await warningOf(playground), cause);
    assert.equal(await playground.scores("pycg"), "1 edge");
  }

  const file = { name: "truth.json", mimeType: "application/json", buffer: Buffer.from('{"main": ["main.g"]}') };
  await playground.page.getByLabel("Load JSON").setInputFiles(file);
  await playground.pane("pycg").getByText("1 missing").waitFor();
  assert.equal(await playground.scores("pycg"), "Precision 0% Recall 0%");
});

test("a truth may use the names on screen, whatever the entries, and a doubtful one gets a hint", async (t) => {
  const code = "class A:\n def m(self): ...\nclass B:\n def m(self): ...\ndef f(): len(A().m())\ndef g(): f()\ng()\n";
  const truth = encodeURIComponent('{"main": ["g"], "g": ["f"], "f": ["A.m", "len"]}');
  const playground = await open(t, { fragment: `${codeLink(code)}&algorithms=fusion&truth=${truth}&entries=main.f` });
  assert.equal(await playground.scores("fusion"), "Precision 100% Recall 100%");
  assert.equal(await playground.page.locator(".truth-warning").count(), 0);

  await playground.press("Export");
  const buffer = await playground.download("Code and truth as Zip");
  await playground.press("Close");
  assert.deepEqual(JSON.parse(strFromU8(unzipSync(buffer)["case/callgraph.json"])).main, ["main.g"]);
  await playground.openExample("args/callback");
  await playground.choose({ name: "case.zip", mimeType: "application/zip", buffer });
  await playground.page.getByText(/Analysed from main.f only/).waitFor();
  assert.equal(await playground.scores("fusion"), "Precision 100% Recall 100%");

  // From this entry, no graph has `B.m`.
  await playground.press("Truth");
  await playground.write('{"g": ["f"], "f": ["m", "gg"]}', { replace: true });
  assert.match(
    await warningOf(playground),
    /^Check 2 names[^]*no gg. Did you mean main.g\?\s+m could be main.A.m or main.B.m\./,
  );
});

test("edits put the truth in doubt, and other code sets it aside", async (t) => {
  const playground = await open(t, { viewport: { width: 375, height: 667 } });
  await playground.write("# Only a comment\n");
  assert.equal(await playground.scores("jarvis"), "Precision 100% Recall 88%");

  await playground.write("email()\n");
  assert.match(await warningOf(playground), /out of date/);
  // The bar has not covered the line that is being typed.
  await playground.page.waitForFunction(() => {
    const [line, editor] = [".cm-line:last-child", "callscope-editor"].map((one) =>
      document.querySelector(one).getBoundingClientRect(),
    );
    return line.bottom <= editor.bottom + 1;
  });
  assert.equal(await playground.scores("jarvis"), "Precision 88%? Recall 88%?");
  await playground.press("It still holds");
  assert.equal(await playground.scores("jarvis"), "Precision 88% Recall 88%");

  await playground.write("def other(): ...\nother()\n", { replace: true });
  assert.equal(await playground.page.locator(".truth-warning").count(), 0, "the example's truth goes with its code");
  await playground.press("Add truth");
  await playground.press("Start from JARVIS");
  await playground.press("main.py");
  await playground.write("def third(): ...\nthird()\n", { replace: true });
  assert.match(await warningOf(playground), /describes other code/);
  assert.equal(await playground.scores("jarvis"), "1 edge");
  assert.equal(await playground.page.locator("[data-missing-edge]").count(), 0);
});
