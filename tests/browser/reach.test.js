import assert from "node:assert/strict";
import { test } from "node:test";
import { assertReadable } from "./lettering.js";
import { codeLink, usePlayground } from "./playground.js";
import { wheel } from "./wheel.js";

const open = usePlayground();

const APP = `import fetch
def run():
    fetch.get("page")
def tidy(): ...
def unused(): tidy()
`;
const FETCH = {
  "fetch/__init__.py": "from .api import get\n",
  "fetch/api.py": "import pool\ndef get(url):\n    return pool.Pool().open(url)\ndef post(url): pool.risky()\n",
  "fetch/never.py": "def (",
};
const POOL = {
  "pool.py": 'class Pool:\n    def open(self, url): url.send("close")\n    def close(self): ...\ndef risky(): ...\n',
};
const CHAIN = ["main.run->fetch.api.get", "fetch.api.get->pool.Pool.open"];

const fragment = (rest = "") => `${codeLink(APP)}&algorithms=jarvis,fusion${rest}`;
const steps = (playground, id) => playground.values(`[data-algorithm=${id}] [data-step]`, "data-step");
const scopeBar = ({ page }) => page.locator(".scope-bar").innerText();

async function addLibraries(playground) {
  await playground.press("Scope");
  await playground.choose([wheel("fetch.whl", FETCH), wheel("pool.whl", POOL)], "#choose-libraries");
  await playground.button("Remove pool.whl").waitFor();
  await playground.settled();
}

async function ask(playground, to) {
  await playground.page.getByLabel("Function to reach").fill(to);
  await playground.page.keyboard.press("Enter");
  await playground.settled();
}

test("entries are chosen by name or from a node, are kept, and a wrong one is explained", async (t) => {
  const playground = await open(t, { fragment: fragment() });
  const { page } = playground;
  const all = ["main.run->fetch.get", "main.unused->main.tidy"];
  assert.deepEqual(await playground.edges("fusion"), all);

  await playground.pane("fusion").locator('[data-node="main.run"]').click();
  await playground.press("Use as entry");
  await playground.reload();
  assert.deepEqual(await playground.edges("jarvis"), [all[0]]);
  assert.match(await scopeBar(playground), /from main.run only/);

  await playground.press("Scope");
  await page.getByLabel("Entry", { exact: true }).fill("main.unusd");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("dialog [role=alert]").innerText(), /main.unusd.*main.unused/);
  await playground.press("Remove main.unusd");
  await playground.press("Close");
  await playground.press("Analyse every function");
  assert.deepEqual(await playground.edges("fusion"), all);
});

test("wheels become libraries, whose source can be read but not changed", async (t) => {
  const playground = await open(t, { fragment: fragment() });
  const { page } = playground;
  await addLibraries(playground);
  const edges = await playground.edges("fusion");
  assert.ok(CHAIN.every((edge) => edges.includes(edge)));
  assert.ok(!edges.includes("fetch.api.post->pool.risky"));

  await playground.choose([wheel("empty.whl", { README: "" })], "#choose-libraries");
  assert.match(await page.locator("dialog [role=alert]").innerText(), /empty.whl has no Python file/);
  await playground.press("Close");
  assert.equal(await page.locator(".diagnostics").count(), 0);

  await playground.pane("fusion").locator('[data-node="fetch.api.get"]').click();
  await page.locator(".library-file").waitFor();
  await page.locator(".cm-content").focus();
  await page.keyboard.type("x");
  assert.equal(await playground.code(), FETCH["fetch/api.py"]);
  await playground.press("Show everything");
  await page.getByLabel("Hide libraries").check();
  await playground.settled();
  assert.deepEqual(await playground.edges("fusion"), ["main.unused->main.tidy"]);
  await page.getByLabel("Hide libraries").uncheck();

  await playground.press("Scope");
  await playground.press("Remove fetch.whl");
  assert.ok((await playground.edges("fusion")).includes("main.run->fetch.get"));
  assert.equal(await playground.code(), APP);
});

test("a wheel that is dropped low on the page is a library", async (t) => {
  const playground = await open(t, { fragment: fragment() });
  await playground.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "fetch.whl"));
      dispatchEvent(new DragEvent("drop", { dataTransfer, clientY: innerHeight - 20 }));
    },
    [...wheel("fetch.whl", FETCH).buffer],
  );
  await playground.page.getByText("With 3 library files").waitFor();
  await playground.settled();
  assert.ok((await playground.edges("jarvis")).includes(CHAIN[0]));
});

test("each pane draws a chain with its source lines, or says why there is none", async (t) => {
  const playground = await open(t, { fragment: fragment(), viewport: { width: 375, height: 700 } });
  const { page } = playground;
  const answer = () => playground.pane("fusion").innerText();
  await addLibraries(playground);
  await playground.press("Close");
  await playground.press("Reach");
  await ask(playground, "pool.Pool.open");
  assert.deepEqual([await steps(playground, "jarvis"), await steps(playground, "fusion")], [CHAIN, CHAIN]);
  assert.match(await answer(), /Reachable in 2 steps[^]*fetch.get\("page"\)[^]*return pool.Pool\(\).open\(url\)/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await assertReadable(page);
  await playground.pane("fusion").getByRole("button", { name: "fetch/api.py:3" }).click();
  assert.match(await page.locator(".library-file").innerText(), /fetch\/api.py/);
  await playground.press("Graphs");
  assert.equal(await page.locator(".stage .link.lit").count(), 2);

  await playground.press("Reach");
  await ask(playground, "pool.risky");
  assert.match(await answer(), /Ruled out\s+pool.risky is not reachable: no code that may run names it/);
  await ask(playground, "pool.Pool.close");
  assert.match(await answer(), /Not ruled out[^]*has the string "close"[^]*url.send\("close"\)/);
  await ask(playground, "fetch.api.gte");
  assert.match(await answer(), /No such name\s+fetch.api.gte matches no function, class or module\.\s+Try/);
  await playground.pane("fusion").getByRole("button", { name: "Try fetch.api.get" }).click();
  await playground.settled();
  assert.deepEqual(await steps(playground, "fusion"), [CHAIN[0]]);
  await page.getByLabel("Start from").fill("main.nothing");
  await playground.press("Find a chain");
  assert.match(await answer(), /main.nothing. is no function/);
});

test("a link carries the entries and the question, and names the libraries that it cannot carry", async (t) => {
  const playground = await open(t, { fragment: fragment("&entries=main.run&reach=fetch.get") });
  await addLibraries(playground);
  await playground.press("Close");
  await playground.press("Share");
  assert.match(await playground.page.locator("dialog").innerText(), /libraries are too big/);
  const link = await playground.page.getByRole("textbox", { name: "Link" }).inputValue();

  const other = await open(t, { fragment: new URL(link).hash });
  assert.match(await scopeBar(other), /from main.run only[^]*without fetch.whl, pool.whl/);
  assert.deepEqual(await steps(other, "fusion"), ["main.run->fetch.get"]);
  await addLibraries(other);
  assert.deepEqual(await steps(other, "fusion"), [CHAIN[0]]);

  await other.press("Close");
  await other.openExample("showcase/notifications");
  assert.equal(await other.page.locator(".scope-bar, [data-reach], [data-status=error]").count(), 0);
});

test("a hand-over is drawn and marked in a chain, and is no edge", async (t) => {
  const code = "from flask import Flask\napp = Flask(__name__)\n@app.get('/')\ndef index(): ...\n";
  const playground = await open(t, { fragment: `${codeLink(code)}&algorithms=pycg,fusion` });
  assert.deepEqual(await playground.values("[data-handover]", "data-handover"), ["main->main.index"]);
  assert.ok(!(await playground.edges("fusion")).includes("main->main.index"));
  await assertReadable(playground.page);
  await playground.press("1 entry point");
  assert.match(await playground.page.locator("dialog").innerText(), /endpoint/);
  await playground.press("Close");

  await playground.press("Reach");
  await playground.page.getByLabel("Start from").fill("main");
  await ask(playground, "index");
  assert.match(await playground.pane("fusion").innerText(), /Reachable in 1 step[^]*handed over to flask/);
  assert.match(await playground.pane("pycg").innerText(), /Not ruled out/);
});
