import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();

test("a switch in Settings reaches its algorithm, and no other", async (t) => {
  const code = "def save(): ...\ndef delete(): ...\nstep = save\nstep()\nstep = delete\n";
  const playground = await open(t, { fragment: `${codeLink(code)}&algorithms=jarvis,fusion` });
  assert.deepEqual(await playground.edges("fusion"), ["main->main.save"]);
  await playground.press("Settings");
  await playground.page.getByLabel("Fusion flow").click();
  await playground.settled();
  assert.deepEqual(await playground.edges("fusion"), ["main->main.delete", "main->main.save"]);
  assert.deepEqual(await playground.edges("jarvis"), ["main->main.save"]);
});
