import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const MINE = "def mine(): ...\nmine()\n";
const OTHER = "def other(): ...\nother()\n";
const CHAIN = "def a(): b()\ndef b(): c()\ndef c(): len([])\na()\n";

/** A second tab of the same browser, at the site's bare address. */
async function anotherTab(playground, home = new URL(".", playground.page.url()).href) {
  const tab = new playground.constructor(await playground.page.context().newPage());
  await tab.page.goto(home);
  await tab.settled();
  return tab;
}

/** Each row of "Your work", as its title and what is said of it, once nothing is being saved. */
async function savedRows({ page }) {
  await page.getByRole("button", { name: /^Examples/ }).click();
  await page.evaluate(() => document.querySelector("callscope-page").desk.shelf.flush());
  const rows = await page.locator("[data-saved] .entry").allInnerTexts();
  await page.keyboard.press("Escape");
  return rows.map((row) => row.replace(/\s+/g, " ").replace(/ Saved .*/, " Saved"));
}

const alerts = ({ page }) => page.locator(".notice[role=alert]").allInnerTexts();
const viewOf = ({ page }) => page.evaluate(() => document.querySelector("callscope-page").session.shared().view ?? {});

async function look(playground, change) {
  await playground.page.evaluate((change) => document.querySelector("callscope-page").session.look(change), change);
  await playground.settled();
}

/** From now on, the page's writes to IndexedDB never happen, as if it were left before they could. */
function stallDatabase() {
  IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => new Promise(() => {}) }) });
}

/** While `full` is in sessionStorage, storage takes no work. */
function fillableStorage() {
  const [{ put }, { setItem }] = [IDBObjectStore.prototype, Storage.prototype];
  const refuse = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
  IDBObjectStore.prototype.put = function (...args) {
    return sessionStorage.full ? refuse() : put.apply(this, args);
  };
  Storage.prototype.setItem = function (...args) {
    return sessionStorage.full && this === localStorage ? refuse() : setItem.apply(this, args);
  };
}

/** As on a site that is served over plain http. */
const withoutLocks = () => delete Navigator.prototype.locks;

test("edits survive a reload and a new visit; a reset returns to the example and keeps them", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const [example, home] = [await playground.code(), page.url()];
  await playground.write(MINE, { replace: true });
  await playground.reload();
  assert.equal(await playground.code(), MINE);
  await page.goto("about:blank");
  await page.goto(home);
  await playground.settled();
  assert.equal(await playground.code(), MINE);

  await playground.press("Reset");
  await playground.reload();
  assert.equal(await playground.code(), example);
  await playground.openExample("mine");
  assert.equal(await playground.code(), MINE);
});

test("a link or an example never destroys unsaved work", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.write(MINE, { replace: true });
  await playground.openExample("args/callback");
  await playground.press("Go back");
  assert.equal(await playground.code(), MINE);

  await playground.write("len([])");
  await page.evaluate((fragment) => (location.hash = fragment), codeLink("print()"));
  await page.locator('[data-edge="main-><builtin>.print"]').first().waitFor();
  await playground.write("\nmax()");
  await playground.reload();
  assert.equal(await playground.code(), "print()\nmax()");
  await playground.openExample("mine");
  assert.equal(await playground.code(), `${MINE}len([])`);
});

test("a share link carries the code, the truth and the settings to another browser", async (t) => {
  const sender = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await sender.write("sms()  # ünïcode 🐍");
  await sender.press("Full");
  await sender.press("Share");
  await sender.page.getByText("Copied").waitFor();
  const { hash } = new URL(await sender.page.evaluate(() => navigator.clipboard.readText()));
  assert.match(hash, /^#v1=/);

  const receiver = await open(t, { fragment: hash });
  assert.equal(await receiver.code(), await sender.code());
  assert.equal(await receiver.scores("jarvis"), "Precision 89%? Recall 100%?");

  const unlucky = await open(t, { fragment: hash.slice(0, -20) });
  assert.match(await unlucky.page.getByRole("alert").innerText(), /damaged or cut short/);
  assert.equal(await unlucky.scores("pycg"), "Precision 70% Recall 88%");
});

test("blocked storage gets a message and a working page", async (t) => {
  const prepare = () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Denied", "SecurityError");
        },
      });
  };
  const playground = await open(t, { prepare });
  assert.match(await playground.page.getByRole("alert").innerText(), /storage is blocked/);
  await playground.write(MINE, { replace: true });
  await playground.press("Reset");
  await playground.press("Go back");
  assert.deepEqual(await playground.edges("pycg"), ["main->main.mine"]);
});

/** Lets a test make the worker's next run of `nocfg` throw, or never answer. */
function faultyWorkers() {
  const { postMessage, terminate } = Worker.prototype;
  window.terminated = 0;
  Worker.prototype.terminate = function () {
    window.terminated++;
    terminate.call(this);
  };
  Worker.prototype.postMessage = function (request) {
    const fault = request.name === "analyse" && request.args[1] === "nocfg" && window.fault;
    if (fault) window.fault = undefined;
    if (fault === "throw") request.name = "no-such-call";
    if (fault !== "hang") postMessage.call(this, request);
  };
}

test("an exception fails one pane and replaces the worker", async (t) => {
  const playground = await open(t, { prepare: faultyWorkers });
  await playground.page.evaluate(() => (window.fault = "throw"));
  await playground.write(MINE, { replace: true });
  assert.deepEqual(await playground.values("[data-status=error]", "data-algorithm"), ["nocfg"]);
  assert.deepEqual(await playground.edges("jarvis"), ["main->main.mine"]);
  assert.equal(await playground.page.evaluate(() => window.terminated), 1);

  await playground.press("Export");
  assert.match(String(await playground.download("PyCG as DOT")), /main\.mine/);
  await playground.press("Close");
  await playground.press("Try again");
  assert.deepEqual(await playground.edges("nocfg"), ["main->main.mine"]);
});

test("a run that does not end can be cancelled, and the code is kept", async (t) => {
  const playground = await open(t, { prepare: faultyWorkers, fragment: codeLink(MINE) });
  await playground.page.evaluate(() => (window.fault = "hang"));
  await playground.button("Full").click();
  await playground.press("Cancel");
  assert.match(await playground.pane("nocfg").innerText(), /Cancelled/);
  await playground.write("len([])");
  assert.deepEqual(await playground.edges("nocfg"), ["main-><builtin>.len", "main->main.mine"]);
});

test("the quickest algorithm is shown first, and Cancel ends the worker and keeps what has ended", async (t) => {
  const playground = await open(t, { prepare: faultyWorkers, fragment: codeLink(MINE) });
  const { page } = playground;
  await page.evaluate(() => (window.fault = "hang"));
  await playground.button("Full").click();
  await page.getByText("Running NoCFG").waitFor();
  await page.locator("[data-algorithm=cha][data-status=done]").waitFor();
  await playground.press("Cancel");
  assert.deepEqual(await playground.values("[data-status=done]", "data-algorithm"), ["pycg", "cha"]);
  await page.waitForFunction(() => window.terminated === 1);
});

for (const [where, prepare] of [
  ["with", faultyWorkers],
  ["without", `(${withoutLocks})(); (${faultyWorkers})()`],
])
  test(`two tabs keep their own work, and neither takes the other for a crash, ${where} Web Locks`, async (t) => {
    const first = await open(t, { prepare });
    await first.write(MINE, { replace: true });
    await first.page.evaluate(() => (window.fault = "hang"));
    await first.page.keyboard.insertText("len([])");
    await first.page.waitForFunction(() => window.fault === undefined);

    const second = await anotherTab(first);
    assert.deepEqual(await alerts(second), []);
    assert.deepEqual(await second.edges("nocfg"), ["main-><builtin>.len", "main->main.mine"]);
    await second.write("\nmax()");
    await first.reload();
    assert.equal(await first.code(), `${MINE}len([])`);
    await second.write(OTHER, { replace: true });
    await first.reload();
    await second.reload();
    assert.deepEqual([await first.code(), await second.code()], [`${MINE}len([])`, OTHER]);
    assert.deepEqual(await savedRows(first), ["other Saved", "mine (copy) Saved", "mine Saved"]);
  });

test("a reload at once after a key opens the latest text, however large the work", async (t) => {
  const padding = (lines) =>
    Array.from({ length: lines }, (_, line) => `# line ${line} of a very long file, which only fills storage\n`).join(
      "",
    );
  const file = (name, text) => ({ name, mimeType: "text/x-python", buffer: Buffer.from(text) });
  const playground = await open(t, { fragment: `${codeLink(MINE)}&algorithms=cha` });
  const { page } = playground;
  const typeAndReload = async (name) => {
    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.insertText(`${name}()\n`);
    await playground.reload();
    assert.ok((await playground.edges("cha")).includes(`main-><builtin>.${name}`), name);
  };
  await typeAndReload("min");
  await page.evaluate(stallDatabase);
  await typeAndReload("max");

  // Both are more than localStorage takes: the first in a file that does not change, the second in the one that does.
  for (const files of [
    [file("main.py", MINE), file("big.py", padding(100_000))],
    [file("main.py", padding(100_000))],
  ]) {
    await playground.choose(files);
    await page.evaluate(stallDatabase);
    await typeAndReload("abs");
    const sizes = await page.evaluate(() =>
      document.querySelector("callscope-page").desk.work.files.map(({ text }) => text.length),
    );
    assert.equal(
      sizes.reduce((sum, size) => sum + size),
      files.reduce((sum, { buffer }) => sum + buffer.length, "abs()\n".length),
    );
  }
});

test("a row says Saved only for what is stored, and making room stores the rest", async (t) => {
  const playground = await open(t, { prepare: fillableStorage });
  const { page } = playground;
  await playground.write(MINE, { replace: true });
  assert.deepEqual(await savedRows(playground), ["mine Saved"]);
  await page.evaluate(() => (sessionStorage.full = true));
  await playground.write(OTHER, { replace: true });
  assert.match((await savedRows(playground)).join(), /^other Only in this tab.*,mine Saved$/);
  assert.match((await alerts(playground)).join(), /storage is blocked or full/);

  await page.evaluate(() => delete sessionStorage.full);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: /^Examples/ }).click();
  await playground.press("Delete mine");
  await page.locator("[data-saved]", { hasText: /other\s+Saved/ }).waitFor();
  assert.deepEqual(await alerts(playground), []);
});

test("a library is still there after a reload", async (t) => {
  const playground = await open(t, { fragment: codeLink("import fetch\nfetch.get()\n") });
  await playground.press("Scope");
  const buffer = Buffer.from("def get(): send()\ndef send(): ...\n");
  await playground.choose({ name: "fetch.py", mimeType: "text/x-python", buffer }, "#choose-libraries");
  await playground.reload();
  assert.deepEqual(await playground.edges("jarvis"), ["fetch.get->fetch.send", "main->fetch.get"]);
});

test("a reload, a link and a new visit keep the view, and looking saves nothing", async (t) => {
  const view = { mode: "table", focus: "main.alarm", hideBuiltins: true, shown: ["pycg"] };
  const playground = await open(t);
  const keepsView = async (tab) => {
    const { mode, focus, hideBuiltins, shown } = await viewOf(tab);
    assert.deepEqual({ mode, focus, hideBuiltins, shown }, view);
  };
  await look(playground, view);
  await playground.reload();
  await keepsView(playground);
  assert.deepEqual(await savedRows(playground), []);
  await playground.press("Share");
  const link = await playground.page.getByRole("textbox", { name: "Link" }).inputValue();
  await playground.press("Close");
  const linked = await anotherTab(playground, link);
  await keepsView(linked);
  await linked.write("len([])\n");
  await linked.reload();
  await keepsView(linked);
  await keepsView(await anotherTab(playground));
});

test("Back and Forward return to each focus, with the code as it now is", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(CHAIN)}&focus=main.a` });
  const { page } = playground;
  const go = async (steps, focus) => {
    await page.evaluate((steps) => history.go(steps), steps);
    await page.waitForFunction(
      (focus) => document.querySelector("callscope-page")?.session.view.focus === focus,
      focus,
    );
    await playground.settled();
  };
  await look(playground, { focus: "main.b" });
  await look(playground, { hideBuiltins: true });
  await look(playground, { focus: "main.c", hideBuiltins: false });
  await playground.write("b()");
  await page.evaluate(() => {
    const { session } = document.querySelector("callscope-page");
    session.analyser.subscribe(() => (window.hasRestarted = true));
  });
  await go(-1, "main.b");
  assert.equal((await viewOf(playground)).hideBuiltins, true);
  await go(-1, "main.a");
  await go(2, "main.c");
  assert.deepEqual(
    [await playground.code(), await page.evaluate(() => window.hasRestarted)],
    [`${CHAIN}b()`, undefined],
  );

  // An entry from before the edit, reached from other work and after a reload, still leads to the edited code.
  await look(playground, { focus: "main.b" });
  await playground.write("\nc()");
  await page.evaluate((fragment) => (location.hash = fragment), codeLink(OTHER));
  await page.locator(".cm-line", { hasText: "other()" }).first().waitFor();
  await playground.reload();
  await go(-4, "main.a");
  assert.equal(await playground.code(), `${CHAIN}b()\nc()`);
});

test("pasted code has a title of its own, which can be changed, and the editor's Undo brings the example back", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.write(MINE, { replace: true });
  await playground.button("Examples: mine").waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await playground.button("Examples: showcase/notifications").waitFor();
  await playground.settled();
  assert.equal(await playground.scores("pycg"), "Precision 70% Recall 88%");

  await playground.openExample("mine");
  await playground.press("Examples: mine");
  await playground.press("Rename mine");
  await page.keyboard.type("Week 3\n");
  await playground.button("Rename Week 3").waitFor();
  await playground.press("Close");
  await playground.write("def more(): ...\n");
  await playground.reload();
  await playground.button("Examples: Week 3").waitFor();
  assert.deepEqual(await savedRows(playground), ["Week 3 Saved"]);
});

test("a pinned version that is replaced or dropped can be brought back, in the element too", async (t) => {
  const playground = await open(t, { fragment: codeLink(MINE) });
  const pinned = () =>
    playground.page.evaluate(() => document.querySelector("callscope-page").session.work.pinned?.[0].text);
  await playground.press("Pin");
  assert.equal(await playground.button("Undo").count(), 0);
  await playground.write("len([])");
  for (const button of ["Pin", "Pin this version", "Unpin"]) {
    await playground.press(button);
    assert.notEqual(await pinned(), MINE);
    await playground.press("Undo");
    assert.equal(await pinned(), MINE);
  }

  const { page } = playground;
  await playground.press("Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto(link.replace("#", "embed.html#"));
  await playground.button("Unpin").click();
  await playground.button("Unpin").waitFor({ state: "hidden" });
  await playground.button("Undo").click();
  await playground.button("Pin this version").waitFor();
});

test("work that brings the tab down opens without its analysis, and after a second time not at all", async (t) => {
  let tab = await open(t, { fragment: codeLink("len([])"), prepare: faultyWorkers });
  const home = new URL(".", tab.page.url()).href;
  // However slow the machine, the tab then ends with its mark in place.
  await tab.page.context().addInitScript(() => (Storage.prototype.removeItem = () => {}));
  const crashAndReturn = async () => {
    const { page } = tab;
    const devTools = await page.context().newCDPSession(page);
    await Promise.all([page.waitForEvent("crash"), void devTools.send("Page.crash").catch(() => undefined)]);
    tab = await anotherTab(tab, home);
  };
  await tab.write(MINE, { replace: true });
  await savedRows(tab);
  await tab.page.evaluate(() => (window.fault = "hang"));
  await tab.button("Full").click();
  await tab.page.getByText("Running NoCFG").waitFor();
  await crashAndReturn();
  assert.match((await alerts(tab)).join(), /The page stopped/);
  assert.deepEqual([await tab.code(), await tab.edges("pycg")], [MINE, []]);

  await crashAndReturn();
  assert.match((await alerts(tab)).join(), /stopped the page twice/);
  await tab.button("Examples: showcase/notifications").waitFor();
  await tab.press("Go back");
  assert.deepEqual(await tab.edges("pycg"), ["main->main.mine"]);
});
