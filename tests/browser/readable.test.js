// Graphs of programs, as they are rendered on a laptop and on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertReadable, assertScoresInView } from "./lettering.js";
import { codeLink, usePlayground } from "./playground.js";
import { FORTY_LINES } from "./survey.js";

const open = usePlayground();
const LAPTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 720 };
const LENDING = readFileSync(new URL("programs/lending.py", import.meta.url), "utf8");

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
/** With the module, 25 names. CHA lacks each call through a variable. */
const DEEP = `${lines(23, (at) => `def handle_step_${at}():\n    then = handle_step_${at + 1}\n    then()`)}
def handle_step_23(): pass\nhandle_step_0()`;
const WIDE = `${lines(24, (at) => `def a_rather_long_name_${at}(): pass`)}
for each in [${lines(24, (at) => `a_rather_long_name_${at},`)}]: each()`;
/** Only its far end is disputed. */
const LONG = `${lines(60, (at) => `def step_${at}(): step_${at + 1}()`)}
def step_60():\n    then = last\n    then()\ndef last(): pass\nstep_0()`;

/** Four more columns, each a copy of an algorithm under another name. */
function tenAlgorithms() {
  if (window !== top) return;
  window.Worker = class extends Worker {
    postMessage({ name, args }) {
      this.asked = name;
      super.postMessage({ name, args: args.map((one) => (typeof one === "string" ? one.replace(/:copy$/, "") : one)) });
    }

    set onmessage(listener) {
      super.onmessage = (event) => {
        const { value } = event.data;
        const copy = (one) => ({ ...one, id: `${one.id}:copy`, title: `${one.title} k-object=2` });
        if (this.asked === "algorithms") value.push(...value.slice(0, 4).map(copy));
        listener(event);
      };
    }
  };
}

async function assertWhole({ page }, count) {
  const { drawn, inView } = await assertReadable(page);
  assert.deepEqual(inView, drawn);
  if (count) assert.equal(drawn.length, count);
}

test("on a laptop, up to 25 names are wholly in view, and more open where the algorithms disagree", async (t) => {
  const playground = await open(t, { viewport: LAPTOP });
  const { page } = playground;
  await assertWhole(playground, 8);
  assert.equal(await page.locator(".pane").count(), 6);
  await playground.openExample("args/callback");
  for (const [code, count] of [[FORTY_LINES], [DEEP, 25], [WIDE, 25]]) {
    await playground.write(code, { replace: true });
    await assertWhole(playground, count);
    await assertScoresInView(page, 6);
  }

  await playground.write(LONG, { replace: true });
  const { drawn, inView } = await assertReadable(page);
  assert.ok(inView.includes("main.step_60") && inView.includes("main.last") && !inView.includes("main"));
  await playground.press("Fit to the pane");
  assert.equal(await page.locator(".overview").count(), 0, "zoomed out, nothing is out of sight");
  await playground.press("Fit to the pane");
  await page.locator(".overview").click({ position: { x: 3, y: 3 } });
  assert.ok((await assertReadable(page)).inView.includes("main"));
  await playground.press("Next disagreement");
  await page.locator("callscope-drawer").waitFor();
  assert.ok((await assertReadable(page)).inView.includes("main.last"));
  assert.equal(drawn.length, 63);
});

test("one graph says who has each disputed edge, and the cards switch its verdicts", async (t) => {
  const playground = await open(t, { viewport: LAPTOP, fragment: codeLink(LENDING) });
  const { page } = playground;
  await assertReadable(page);
  const ids = await playground.values("[data-algorithm]", "data-algorithm");
  const graphs = await Promise.all(ids.map((id) => playground.edges(id)));
  const strips = await page.evaluate(() =>
    [...document.querySelectorAll("[data-strip]")].map((strip) => [
      strip.dataset.strip,
      [...strip.querySelectorAll(".cell")].map((cell) => cell.matches(".has")),
    ]),
  );
  assert.ok(strips.length > 20);
  for (const [edge, filled] of strips)
    assert.deepEqual(
      filled,
      graphs.map((edges) => edges.includes(edge)),
      edge,
    );

  const drawn = async (lines) => (await playground.values(`.links :is(${lines})`, "data-link")).sort();
  const legend = () => page.locator(".status b").allInnerTexts();
  assert.deepEqual(await legend(), ["agreed", "disputed", "who has it", "by name"]);
  await playground.pane("pycg").click();
  assert.deepEqual(await drawn(".agreed, .disputed"), graphs[0]);
  assert.deepEqual(await legend(), ["agreed", "disputed", "not found", "who has it"]);

  await playground.press("Put Fusion beside PyCG");
  assert.deepEqual(await page.locator(".pair h3").allInnerTexts(), ["PyCG", "Fusion"]);
  await assertReadable(page);
  const onlyInOne = [...graphs[0], ...graphs[5]].filter(
    (edge) => !graphs[0].includes(edge) || !graphs[5].includes(edge),
  );
  assert.deepEqual(await drawn(".disputed"), onlyInOne.sort());
  assert.deepEqual(await playground.edges("cha"), graphs[4], "an algorithm that is not on show keeps its hooks");

  await playground.press("Panes");
  assert.equal(await page.locator(".pane").count(), 6);
  await assertReadable(page);
  assert.deepEqual(await playground.edges("cha"), graphs[4]);
});

test("ten columns fit too, and equal graphs say so", async (t) => {
  const playground = await open(t, { viewport: LAPTOP, fragment: codeLink(DEEP), prepare: tenAlgorithms });
  const { page } = playground;
  await assertWhole(playground, 25);
  await assertScoresInView(page, 10);
  const letters = await page.locator("[data-strip]").first().locator("text").allTextContents();
  assert.deepEqual([new Set(letters).size, letters], [10, await page.locator(".letter").allInnerTexts()]);
  assert.equal(await playground.pane("andersen:copy").locator(".twin").innerText(), "= PyCG");
  assert.equal(await playground.pane("cha").locator(".twin").count(), 0);

  await playground.openExample("showcase/notifications");
  await assertWhole(playground, 8);
  await assertScoresInView(page, 10);
  await page.setViewportSize(PHONE);
  await page.locator(".stage").waitFor();
  await assertScoresInView(page, 10);
});

test("on a phone, the first screen has the scores and a readable graph, and Enlarge enlarges", async (t) => {
  const playground = await open(t, { viewport: PHONE, hasTouch: true, isMobile: true });
  const { page } = playground;
  await assertWhole(playground, 8);
  await assertScoresInView(page, 6);

  await page.evaluate((hash) => (location.hash = hash), codeLink(LENDING));
  await page.locator('[data-node="main.Desk.lend"]').waitFor({ state: "attached" });
  const before = await assertReadable(page);
  assert.ok(before.inView.length >= 6, `${before.inView}`);
  await assertScoresInView(page, 6);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

  const height = async () => (await page.locator("callscope-graph").boundingBox()).height;
  const small = await height();
  await playground.press("Enlarge");
  assert.ok((await assertReadable(page)).smallest > before.smallest);
  assert.ok((await height()) > 1.3 * small);
  await assertScoresInView(page, 6);
  await playground.press("Shrink");
  assert.equal(await height(), small);
});

test("a module and a function of one name look different, and a projector gets larger names", async (t) => {
  const fragment = codeLink("def main(): pass\nmain()");
  const playground = await open(t, { viewport: { width: 1920, height: 1080 }, fragment });
  const node = (name) => playground.pane("cha").locator(`[data-node="${name}"] text`).allTextContents();
  assert.ok((await assertReadable(playground.page)).smallest >= 21);
  assert.deepEqual([await node("main"), await node("main.main")], [["module", "main"], ["main"]]);
  assert.deepEqual(await playground.page.locator(".status b").allInnerTexts(), ["agreed"]);
});
