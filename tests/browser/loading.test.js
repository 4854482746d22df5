import assert from "node:assert/strict";
import { test } from "node:test";
import { firstLoad } from "./first-load.js";
import { usePlayground } from "./playground.js";
import { startSite } from "./site.js";

const open = usePlayground();

test("the first load is at most 2 MB with gzip", async (t) => {
  const site = await startSite();
  t.after(() => site.stop());
  const { bytes, files } = await firstLoad(site);
  const listing = JSON.stringify(files, undefined, 2);
  assert.match(listing, /\.wasm/, "what the worker fetches must count");
  assert.ok(bytes <= 2_000_000, `${bytes} bytes: ${listing}`);
});

test("character names and rare encodings are fetched on first use, and a failure can be retried", async (t) => {
  const playground = await open(t);
  const context = playground.page.context();
  await context.route(/tables.*\.wasm/, (route) => route.abort());
  const code = 'def dot(): ...\ndef dash(): ...\n{"•": dot, "-": dash}["\\N{BULLET}"]()\n';
  await playground.write(code, { replace: true });
  assert.match(await playground.pane("pycg").innerText(), /tables that this code needs could not be downloaded/);
  await context.unrouteAll();
  await playground.button("Try again").first().click();
  await playground.settled();
  assert.deepEqual(await playground.edges("pycg"), ["main->main.dot"]);

  const buffer = Buffer.from("# coding: shift_jis\ndef \x8a\xbf(): ...\n\x8a\xbf()\n", "latin1");
  await playground.choose({ name: "main.py", mimeType: "text/x-python", buffer });
  assert.deepEqual(await playground.edges("pycg"), ["main->main.漢"]);

  await playground.write("def ﬁnd(): ...\nfind()\n", { replace: true });
  assert.deepEqual(await playground.edges("pycg"), ["main->main.find"]);
});

test("the examples are fetched on first use, and a failure can be retried", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await page.context().route(/suite.*\.json/, (route) => route.abort());
  await page.getByRole("button", { name: /^Examples/ }).click();
  await page.getByText("The examples could not be loaded").waitFor();
  await page.keyboard.press("Escape");
  await page.context().unrouteAll();
  await playground.openExample("args/callback");
  await playground.write("\nlen([])");

  await playground.reload();
  await playground.button("Reset").dispatchEvent("click");
  await playground.button("Examples: args/callback").waitFor();
});
