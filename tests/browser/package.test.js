// Finding one's way about a package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertReadable } from "./lettering.js";
import { usePlayground } from "./playground.js";
import { WHEEL } from "./wheel.js";

const open = usePlayground();

async function openWheel(t) {
  const playground = await open(t, { viewport: { width: 1440, height: 900 } });
  await playground.page.setInputFiles("#choose-files", WHEEL);
  await playground.page.locator("callscope-map").waitFor();
  await playground.settled();
  return playground;
}

const names = (playground, where) => playground.values(`${where} [data-node]`, "data-node");
const rows = (playground) => playground.values("[data-part][data-node]", "data-node");

test("a package opens on a map of its modules, with every edge still there", async (t) => {
  const playground = await openWheel(t);
  const { page } = playground;
  await assertReadable(page);
  assert.deepEqual((await rows(playground)).slice(0, 3), ["big.web", "big.core", "big.store"]);
  assert.equal((await names(playground, ".hot-spots"))[0], "big.core.dispatch");
  const edges = await playground.edges("pycg");
  assert.equal(new Set(edges).size, 95);

  await page.locator('[data-cell="0 1"]').click();
  assert.deepEqual(await names(playground, ".hot-spots"), ["big.web.f30"]);
  await page.locator('[data-part][data-node="big.store"]').press("Enter");
  await page.locator('[data-part][data-node="big.store.f0"]').waitFor();
  assert.equal(await page.getByRole("treeitem", { selected: true }).innerText(), "store.py");
  assert.deepEqual(await playground.edges("pycg"), edges);
  await playground.press("Back");
  assert.equal((await rows(playground))[0], "big.web");

  await playground.press("Export");
  assert.match(String(await playground.download("All panes as SVG")), /data-node="big.core"[^]*in dispute/);
});

test("a function stands between its callers and its callees, and the source follows", async (t) => {
  const playground = await openWheel(t);
  const { page } = playground;
  const middle = (name) => page.locator(`.middle [data-node="${name}"]`).waitFor();
  /** The lit call, once the editor has scrolled all of it into view. */
  const lit = (text, line) =>
    page.waitForFunction(
      ([text, line]) => {
        const call = document.querySelector(".lit-call");
        const { right = 0, bottom = 0 } = call?.getBoundingClientRect() ?? {};
        const isInView = document.elementFromPoint(right - 2, bottom - 4)?.closest(".lit-call");
        return isInView && call.textContent === text && call.closest(".cm-line").textContent.includes(line);
      },
      [text, line],
    );

  await page.locator('.hot-spots [data-node="big.core.dispatch"]').click();
  await middle("big.core.dispatch");
  await assertReadable(page);
  assert.deepEqual(await names(playground, ".callers"), ["big.core.f30"]);
  assert.deepEqual(await names(playground, ".callees"), ["big.core.load", "big.core.save", "big.store.f0"]);
  const [left, centre, right] = await Promise.all(
    [".callers .node", ".middle .node", ".callees .node"].map((one) => page.locator(one).first().boundingBox()),
  );
  assert.ok(left.x + left.width < centre.x && centre.x + centre.width < right.x);
  await page.getByRole("button", { name: /core.load: found by PyCG.*not found by CHA/ }).waitFor();

  const toStore = page.locator('[data-link="big.core.dispatch->big.store.f0"]');
  await toStore.getByRole("button", { name: "+2" }).click();
  assert.equal(await toStore.locator(".place").count(), 5);
  await toStore.locator(".place").last().click();
  await lit("store.f0()", "last");

  await playground.press("1 callee of store.f0");
  await playground.press("1 callee of store.f1");
  assert.deepEqual((await names(playground, ".callees")).slice(2), ["big.store.f0", "big.store.f1", "big.store.f2"]);
  await lit("f1()", "def f0");

  await page.locator('.callers [data-node="big.core.f30"]').click();
  await middle("big.core.f30");
  await page.mouse.move(0, 0);
  await lit("dispatch(load)", "def f30");
  await playground.press("Back");
  await page.locator('.callees [data-node="big.store.f2"]').waitFor();
  await playground.press("Forward");
  await middle("big.core.f30");
  await page.goBack();
  await middle("big.core.dispatch");

  const call = page.locator(".cm-line", { hasText: "handler()" }).getByText("handler");
  await call.click({ position: { x: 45, y: 8 } });
  assert.deepEqual(await names(playground, ".cm-tooltip"), ["big.core.load", "big.core.save"]);
  await page.locator('.cm-tooltip [data-node="big.core.save"]').click();
  await middle("big.core.save");
  await page.locator(".cm-line", { hasText: "def f30" }).click({ position: { x: 120, y: 8 }, modifiers: ["Control"] });
  await middle("big.core.dispatch");
});
