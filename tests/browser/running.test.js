import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { strToU8, zipSync } from "fflate";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();

const EVERY_MARK = `import contextlib
def taken(): print("<b>hello</b>")
def untaken(): ...
def unreached(): ...
def missed(): ...
@contextlib.contextmanager
def managed(): yield
(taken if len("a") else untaken)()
if not len("a"): unreached()
eval("missed")()
with managed(): pass
`;

const outputOf = ({ page }) => page.getByRole("region", { name: "Output" }).innerText();
const statusOf = ({ page }) => page.locator(".run-status").innerText();

async function run(playground) {
  await playground.button("Run for ground truth").click();
  await playground.page.locator("[data-run=idle], [data-run=failed]").waitFor({ timeout: 120_000 });
  await playground.settled();
}

test("a click, and only a click, runs the program, and the run marks each edge", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(EVERY_MARK)}&algorithms=andersen&language=full` });
  const { page } = playground;
  const assertNothingRan = async (tab) => {
    const loaded = await tab.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      loaded.filter((name) => /pyodide|sandbox|comparator/.test(name)),
      [],
    );
    assert.equal(await tab.locator("iframe, .run-output").count(), 0);
  };
  await assertNothingRan(page);

  await run(playground);
  assert.equal(await outputOf(playground), "<b>hello</b>\n");
  assert.match(await statusOf(playground), /^Recorded with Python 3/);
  assert.match(await playground.scores("andersen"), /^Precision ≥\d+% Recall \d+%$/);
  assert.match(await page.locator(".status-bar").innerText(), /precision is a lower bound/);

  const expected = {
    taken: ["confirmed", "confirmed"],
    missed: ["missed", "missed"],
    untaken: ["untaken", "not taken"],
    unreached: ["unreached", "never reached"],
    managed: ["optional", "optional"],
  };
  const dashes = new Set();
  for (const [callee, [mark]] of Object.entries(expected)) {
    const line = page.locator(`.${mark}:is([data-edge$=".${callee}"], [data-missing-edge$=".${callee}"]) .line`);
    dashes.add(await line.evaluate((path) => getComputedStyle(path).strokeDasharray));
  }
  assert.equal(dashes.size, 5);

  await playground.press("Share");
  const receiver = await open(t, {
    fragment: new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash,
  });
  await assertNothingRan(receiver.page);
  await receiver.press("Table");
  for (const [callee, [, word]] of Object.entries(expected)) {
    const row = receiver.page.getByRole("row", { name: `main calls ${callee}` });
    assert.equal(await row.getByRole("cell").innerText(), word);
  }
  await receiver.write("# A comment could have moved the calls\n");
  assert.match(await receiver.page.locator(".truth-warning").innerText(), /changed since the run/);

  await page.keyboard.press("Escape");
  await playground.press("Truth");
  await page.getByLabel("Score").selectOption("builtins");
  await playground.settled();
  const scores = await playground.scores("andersen");
  await playground.press("Export");
  const buffer = await playground.download("Code and truth as Zip");
  const reader = await open(t, { fragment: `${codeLink("1")}&algorithms=pycg` });
  await reader.choose({ name: "case.zip", mimeType: "application/zip", buffer });
  assert.equal(await reader.scores("andersen"), scores);
});

test("a program that raises keeps its edges, marked partial, and Stop ends one that does not end", async (t) => {
  const playground = await open(t, { fragment: codeLink("def f(): 1 / 0\ndef g(): ...\nf()\ng()\n") });
  await run(playground);
  assert.equal(await statusOf(playground), "Partial. Raised ZeroDivisionError");
  assert.match(await outputOf(playground), /^Traceback[^]*line 1, in f[^]*division by zero/);
  assert.deepEqual(await playground.values("[data-algorithm=pycg] .links .confirmed", "data-edge"), ["main->main.f"]);
  assert.deepEqual(await playground.values("[data-algorithm=pycg] .links .unreached", "data-edge"), ["main->main.g"]);

  await playground.write('print("spinning")\nwhile True: pass', { replace: true });
  await playground.button("Run for ground truth").click();
  await playground.page.getByRole("region", { name: "Output" }).getByText("spinning").waitFor({ timeout: 120_000 });
  await playground.press("Stop");
  assert.equal(await statusOf(playground), "Stopped. Nothing was recorded.");
  assert.equal(await playground.page.locator("iframe").count(), 0);
});

const wheelOf = (name, files) => ({
  name,
  mimeType: "application/zip",
  buffer: Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))),
});

test("a package runs only as a module, a failed import is no truth, and an added wheel can be imported", async (t) => {
  const playground = await open(t, { fragment: `${codeLink("1")}&algorithms=pycg` });
  const { page } = playground;
  const main = "import words\nfrom . import greet\ndef deep(): len([]); deep()\ngreet(words.hello())\ndeep()\n";
  await playground.choose(
    wheelOf("shop.whl", {
      "shop/__init__.py": "def greet(text): print(text)\n",
      "shop/__main__.py": main,
      "callgraph.json": '{"shop.__main__": ["shop.greet"]}',
    }),
  );
  const typed = await playground.scores("pycg");
  await run(playground);
  assert.match(await statusOf(playground), /^There is nothing to run. Add a main.py.*open shop\/__main__.py/);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.doesNotMatch(loaded.join(), /pyodide/);

  await playground.press("shop/__main__.py");
  await run(playground);
  assert.match(await statusOf(playground), /^There is no module words.*add its wheel.*Nothing was recorded/);
  assert.equal(await playground.scores("pycg"), typed);

  await playground.press("Scope");
  const library = {
    "words/__init__.py": `from importlib import metadata, resources
def hello(): return resources.files(__name__).joinpath("hello.txt").read_text() + metadata.version(__name__)`,
    "words/hello.txt": "Hello from ",
    "words-1.2.dist-info/METADATA": "Name: words\nVersion: 1.2\n",
  };
  await playground.choose(wheelOf("words.whl", library), "dialog input[type=file]");
  await page.getByText("1 Python file").waitFor();
  await page.keyboard.press("Escape");
  await run(playground);
  assert.equal(await statusOf(playground), "Partial. Raised RecursionError");
  const output = await outputOf(playground);
  assert.match(output, /^Hello from 1.2\nTraceback/);
  assert.deepEqual([...new Set(output.match(/(?<=File ").*(?=")/g))], ["/project/shop/__main__.py"]);
});

test("the main.py that Run asks for opens when it is added, and does not run while empty", async (t) => {
  const playground = await open(t, { fragment: `${codeLink("1")}&algorithms=cha` });
  await playground.choose(wheelOf("shop.whl", { "shop/__init__.py": "def greet(): ...\n" }));
  await playground.press("Add a file");
  await playground.page.getByRole("dialog").getByRole("textbox").fill("main.py");
  await playground.page.keyboard.press("Enter");
  await run(playground);
  assert.equal(await statusOf(playground), "There is nothing to run: main.py is empty.");
  assert.equal(await playground.button("main.py").getAttribute("aria-pressed"), "true");
});

test("output is cut at its limit, and a program is interrupted at the time limit with its edges", async (t) => {
  const playground = await open(t, {
    fragment: codeLink('import time\ndef f(): print("x" * 999)\nfor _ in range(101): f()\ntime.sleep(60)\n'),
  });
  await run(playground);
  assert.equal(await statusOf(playground), "Partial. Interrupted at the limit of 10 s");
  const output = await outputOf(playground);
  assert.match(output, /Output is cut after 100,000 characters[^]*KeyboardInterrupt/);
  assert.doesNotMatch(output, /callscope/);
  assert.equal(output.match(/^x{999}$/gm).length, 100);
  assert.deepEqual(await playground.values("[data-algorithm=pycg] .links .confirmed", "data-edge"), ["main->main.f"]);
});

const WAYS_OUT = ["/events", "/fetch", "/socket", "/worker", "/xhr"];

/** Its last line swallows the sandbox's answer, so that the page keeps it, with its requests, for as long as it may. */
const reachOut = (address) => `import js
def attempt(name, action):
    try: action()
    except Exception as error: print(name, getattr(error, "name", ""))
def xhr():
    request = js.XMLHttpRequest.new()
    request.open("GET", "${address}/xhr", False)
    request.send()
attempt("xhr", xhr)
attempt("fetch", lambda: js.fetch("${address}/fetch"))
attempt("socket", lambda: js.WebSocket.new("${address.replace("http", "ws")}/socket"))
attempt("events", lambda: js.EventSource.new("${address}/events"))
attempt("worker", lambda: js.Worker.new("data:text/javascript,fetch('${address}/worker').catch(Object)"))
attempt("caches", lambda: js.caches)
attempt("storage", lambda: js.indexedDB.open("callscope"))
print("origin", js.origin, [name for name in ("document", "parent", "localStorage") if hasattr(js, name)])
js.MessagePort.prototype.postMessage = js.Object
`;

/** The control: the page then builds its frame with neither the sandbox nor the policy. */
function withoutSandbox() {
  const { append } = Element.prototype;
  Element.prototype.append = function (frame, ...others) {
    if (frame instanceof HTMLIFrameElement) {
      frame.removeAttribute("sandbox");
      frame.srcdoc = frame.srcdoc.replace(/<meta.*?>/, "");
    }
    append.call(this, frame, ...others);
  };
}

test("a program reaches no server, storage or page, though it reaches the server without the sandbox", async (t) => {
  const requests = new Set();
  const server = createServer((request, response) => {
    requests.add(request.url);
    response.writeHead(204, { "access-control-allow-origin": "*" }).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  const options = { fragment: codeLink(reachOut(address)), alsoAllowed: address };

  const playground = await open(t, options);
  await playground.button("Run for ground truth").click();
  await playground.page.getByRole("region", { name: "Output" }).waitFor({ timeout: 120_000 });
  assert.equal(await playground.page.evaluate(() => document.querySelector("iframe").contentDocument), null);
  await playground.page.getByText("did not stop at the time limit").waitFor();
  assert.match(
    await outputOf(playground),
    /^xhr NetworkError$[^]*^caches SecurityError\nstorage SecurityError\norigin null \[\]$/m,
  );
  assert.deepEqual([...requests], []);

  const control = await open(t, { ...options, prepare: withoutSandbox });
  await control.button("Run for ground truth").click();
  while (requests.size < WAYS_OUT.length && !(await control.page.locator("[data-run=failed]").count()))
    await setTimeout(50);
  assert.deepEqual([...requests].sort(), WAYS_OUT);
});

test("a result that the program has forged is refused", async (t) => {
  const playground = await open(t, {
    fragment: codeLink(`import json\njson.dumps = lambda _: '{"edges": "<img>"}'\n`),
  });
  await run(playground);
  assert.match(await statusOf(playground), /record of the run cannot be read.*Nothing was recorded/);
  assert.equal(await playground.button("Add truth").count(), 1);
});
