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
