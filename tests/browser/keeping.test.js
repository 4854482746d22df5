import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const MINE = "def mine(): ...\nmine()\n";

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
  await playground.openExample("edited");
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
  await playground.openExample("edited");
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
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  const playground = await open(t, { prepare });
  assert.match(await playground.page.getByRole("alert").innerText(), /storage is blocked/);
  await playground.write(MINE, { replace: true });
  await playground.press("Reset");
  await playground.press("Go back");
  assert.deepEqual(await playground.edges("pycg"), ["main->main.mine"]);
});

/** Lets a test make the worker's next run of `nocfg` throw, or never answer; or its next packing never answer. */
function faultyWorkers() {
  const { postMessage, terminate } = Worker.prototype;
  window.terminated = 0;
  Worker.prototype.terminate = function () {
    window.terminated++;
    terminate.call(this);
  };
  Worker.prototype.postMessage = function (request) {
    if (request.name === "pack" && window.fault === "pack") return void (window.fault = undefined);
    const fault = request.name === "analyse" && request.args[1] === "nocfg" && window.fault !== "pack" && window.fault;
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

test("a big project is saved off the main thread, and at once if the page is left before that", async (t) => {
  const padding = Array.from({ length: 30_000 }, (_, line) => `# line ${line} of a file that is over a megabyte\n`);
  const big = (code) => ({ name: "main.py", mimeType: "text/x-python", buffer: Buffer.from(code + padding.join("")) });
  const playground = await open(t, { prepare: faultyWorkers, fragment: codeLink("len([])") });
  await playground.choose(big(MINE));
  await playground.page.waitForFunction(() => localStorage.getItem("callscope:last"));
  await playground.reload();
  assert.deepEqual(await playground.edges("cha"), ["main->main.mine"]);

  await playground.page.evaluate(() => (window.fault = "pack"));
  await playground.page.setInputFiles("#choose-files", big("max()\n"));
  await playground.page.waitForFunction(() => window.fault === undefined);
  await playground.reload();
  assert.deepEqual(await playground.edges("cha"), ["main-><builtin>.max"]);
});

test("work that brings the tab down opens without its analysis, and after a second time not at all", async (t) => {
  const playground = await open(t, { fragment: codeLink("len([])") });
  const { page } = playground;
  const home = new URL(".", page.url()).href;
  // A tab that crashes or freezes takes nothing back out of storage.
  const freeze = () => void (Storage.prototype.removeItem = () => {});
  await Promise.all([page.evaluate(freeze), page.addInitScript(freeze)]);
  const visit = async () => {
    await page.goto("about:blank");
    await page.goto(home);
    await playground.settled();
  };
  await playground.write(MINE, { replace: true });
  await visit();
  assert.match(await page.locator(".notice[role=alert]").innerText(), /The page stopped/);
  assert.deepEqual([await playground.code(), await playground.edges("pycg")], [MINE, []]);

  await visit();
  assert.match(await page.locator(".notice[role=alert]").innerText(), /stopped the page twice/);
  assert.equal(await playground.scores("pycg"), "Precision 70% Recall 88%");
  await playground.press("Go back");
  assert.deepEqual(await playground.edges("pycg"), ["main->main.mine"]);
});
