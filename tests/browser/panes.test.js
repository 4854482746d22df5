import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const PAPERS = ["pycg", "nocfg", "jarvis", "andersen"];
const FLOW_EDGE = "main.alarm->main.sms";
const CONTEXT_EDGE = "main.welcome->main.sms";
const CALL_EDGE = "main.alarm->main.Pager.__call__";

async function finders(playground, edge) {
  const found = await Promise.all(PAPERS.map((algorithm) => playground.edges(algorithm)));
  return PAPERS.filter((_, index) => found[index].includes(edge));
}

function assertOneLayout(playground) {
  const places = (pane) =>
    [...pane.querySelectorAll(".node")].map((node) => {
      const [inner, outer] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
      return [inner.x - outer.x, inner.y - outer.y];
    });
  return Promise.all(PAPERS.map((algorithm) => playground.pane(algorithm).evaluate(places))).then((all) => {
    const [first, ...others] = all.map((one) => one.flat());
    assert.ok(first.length > 0);
    for (const other of others) assert.ok(first.every((value, index) => Math.abs(value - other[index]) < 1));
    return first;
  });
}

test("it opens on a scored example where each algorithm errs in its own way", async (t) => {
  const playground = await open(t);
  assert.deepEqual(new Set(await playground.values("[data-algorithm]", "data-status")), new Set(["done"]));
  assert.deepEqual(await finders(playground, FLOW_EDGE), ["pycg", "nocfg", "andersen"]);
  assert.deepEqual(await finders(playground, CONTEXT_EDGE), ["pycg", "andersen"]);
  assert.deepEqual(await finders(playground, CALL_EDGE), ["andersen"]);
  assert.deepEqual(await playground.values("[data-algorithm=pycg] [data-missing-edge]", "data-missing-edge"), [
    CALL_EDGE,
  ]);
  assert.equal(await playground.scores("pycg"), "Precision 70% Recall 88%");
  assert.match(await playground.pane("pycg").locator(".time").innerText(), /\d m?s$/);
  await assertOneLayout(playground);

  for (const property of ["stroke", "strokeDasharray"]) {
    const styles = ["right", "false", "missing"].map((mark) =>
      playground
        .pane("pycg")
        .locator(`.links .${mark} .line`)
        .first()
        .evaluate((line, name) => getComputedStyle(line)[name], property),
    );
    assert.equal(new Set(await Promise.all(styles)).size, 3);
  }
});

test("the panes follow typing, and half-typed code leaves the rest standing", async (t) => {
  const playground = await open(t, { fragment: codeLink("def f(): ...\ndef g(): ...\nf()\n") });
  assert.deepEqual(await playground.edges("jarvis"), ["main->main.f"]);
  await playground.write("g()\n");
  assert.deepEqual(await playground.edges("jarvis"), ["main->main.f", "main->main.g"]);
  await playground.write("def broken(");
  assert.deepEqual(await finders(playground, "main->main.g"), PAPERS);
  assert.match(await playground.page.locator(".diagnostics").innerText(), /main\.py:5/);
});

test("without a truth, the panes show where the algorithms disagree", async (t) => {
  const playground = await open(t, { fragment: `#case=showcase/notifications&algorithms=${PAPERS}` });
  await playground.write("email()");
  await playground.press("Remove truth");
  assert.deepEqual(await playground.values("[data-algorithm=nocfg] .links .disputed", "data-edge"), [FLOW_EDGE]);
  assert.deepEqual(await playground.values("[data-algorithm=jarvis] .links .absent", "data-edge"), [
    null,
    null,
    null,
    null,
  ]);
  assert.equal(await playground.scores("jarvis"), "8 edges");
});

test("algorithms, the language profile and settings can be chosen", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.press("Full");
  assert.deepEqual(await finders(playground, CALL_EDGE), PAPERS);
  await playground.press("Published");

  await page.getByRole("group", { name: "Algorithms" }).getByText("NoCFG").click();
  await playground.settled();
  assert.equal(await playground.pane("nocfg").count(), 0);

  await playground.press("Settings");
  assert.equal(await page.getByLabel("PyCG max-iterations").inputValue(), "0");
  await page.getByLabel("PyCG max-steps").fill("1");
  await page.keyboard.press("Tab");
  await playground.press("Close");
  assert.deepEqual(await finders(playground, FLOW_EDGE), ["andersen"]);
  await playground.pane("pycg").getByText("1 note").waitFor();
  await playground.pane("pycg").getByText("Incomplete").waitFor();
});

test("edges by annotation and by name are marked, and can be filtered out or switched off", async (t) => {
  const code =
    "class Dog:\n    def bark(self): ...\n    def wag(self): ...\ndef a(d: Dog): d.bark()\ndef b(d): d.wag()\ndef c(): Dog().wag()\n";
  const [annotated, guessed, followed] = ["main.a->main.Dog.bark", "main.b->main.Dog.wag", "main.c->main.Dog.wag"];
  const playground = await open(t, { fragment: `${codeLink(code)}&algorithms=fusion` });
  const { page } = playground;
  const marked = (basis) => playground.values(`[data-edge]:has([data-basis=${basis}])`, "data-edge");
  assert.deepEqual([await marked("annotation"), await marked("name")], [[annotated], [guessed]]);
  assert.match(await page.locator(".status-bar").innerText(), /by annotation[^]*by name/);
  await playground.press("Table");
  assert.match(await page.getByRole("row", { name: /b calls Dog.wag/ }).innerText(), /by name/);

  await playground.press("Settings");
  await playground.press("And annotations");
  assert.deepEqual(await playground.edges("fusion"), [annotated, followed]);
  await playground.press("Flow only");
  await playground.reload();
  assert.deepEqual(await playground.edges("fusion"), [followed]);
  assert.match(await page.locator(".scope-bar").innerText(), /by annotation or by name are left out/);

  await playground.press("Settings •");
  await playground.press("Restore defaults");
  await page.getByLabel("Fusion guesses").uncheck();
  await playground.settled();
  assert.deepEqual(await playground.edges("fusion"), [annotated, followed]);
});

test("a pane lists its unresolved calls", async (t) => {
  const playground = await open(t, { fragment: codeLink("def run(task):\n    task()\n") });
  await playground.pane("jarvis").getByText("1 unresolved").click();
  assert.match(await playground.page.locator("dialog .rows").innerText(), /task\(\)[^]*main\.py:2/);
});

test("an edge and its source line light each other up", async (t) => {
  const { page } = await open(t, { fragment: codeLink('def f(): ...\ndef g(): ...\nx = "🐍"; f()\ng()\n') });
  await page.locator('[data-edge="main->main.f"] .head').first().hover();
  assert.equal(await page.locator(".lit-call").innerText(), "f()");

  await page
    .locator(".cm-line")
    .nth(3)
    .hover({ position: { x: 15, y: 8 } });
  await page.locator(".lit-call").waitFor({ state: "detached" });
  const pathOf = (selector) => page.locator(`[data-algorithm=jarvis] ${selector} .line`).getAttribute("d");
  assert.equal(await pathOf(".lit"), await pathOf('[data-edge="main->main.g"]'));
});

test("all panes pan and zoom together, by mouse and by keyboard", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const fitted = await assertOneLayout(playground);
  const { x, y } = await playground.pane("pycg").locator(".graph").boundingBox();
  const gestures = [
    async () => {
      await page.mouse.wheel(0, -200);
      await page.locator(".camera:not([transform$='scale(1)'])").first().waitFor();
    },
    async () => {
      await page.mouse.down();
      await page.mouse.move(x + 80, y + 60);
      await page.mouse.up();
    },
    () => playground.pane("jarvis").locator(".graph").press("ArrowLeft"),
    () => playground.press("Zoom in"),
  ];
  await page.mouse.move(x + 20, y + 20);
  for (const gesture of gestures) {
    await gesture();
    assert.notDeepEqual(await assertOneLayout(playground), fitted);
    await playground.button("Fit to the pane").press("Enter");
    assert.deepEqual(await assertOneLayout(playground), fitted);
  }
});

test("search marks names, and a focus keeps callers and callees", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await page.getByLabel("Find a function").fill("CONF");
  await playground.pane("jarvis").locator(".match").waitFor();
  await page.keyboard.press("Enter");
  await playground.settled();
  assert.deepEqual(await playground.edges("jarvis"), [
    "main->main.confirm",
    "main.confirm->main.checked",
    "main.confirm->main.sms",
  ]);

  await page.locator('[data-node="main.sms"]').click();
  await playground.settled();
  assert.deepEqual(await playground.edges("jarvis"), ["main.confirm->main.sms"]);
  await playground.press("Show everything");
  assert.equal((await playground.edges("jarvis")).length, 7);
});

test("built-ins and libraries can be hidden, and the page says so", async (t) => {
  const playground = await open(t, { fragment: codeLink("import ext\ndef f(): ...\nf()\nlen([])\next.g()\n") });
  assert.deepEqual(await playground.edges("pycg"), ["main-><builtin>.len", "main->ext.g", "main->main.f"]);
  await playground.page.getByLabel("Hide built-ins").check();
  await playground.settled();
  assert.deepEqual(await playground.edges("pycg"), ["main->ext.g", "main->main.f"]);
  await playground.page.getByLabel("Hide libraries").check();
  await playground.page.getByText("2 edges hidden").waitFor();
  assert.deepEqual(await playground.edges("pycg"), ["main->main.f"]);
});

test("the table gives each verdict in words, and works by keyboard", async (t) => {
  const playground = await open(t, { fragment: `#case=showcase/notifications&algorithms=${PAPERS}` });
  const { page } = playground;
  await playground.button("Table").press("Enter");
  assert.equal(await page.locator("tbody tr").count(), 11);
  await page.getByLabel("Disagreements only").press("Space");
  await page.getByText("4 of 11 edges").waitFor();
  const row = page.getByRole("row", { name: /alarm calls sms/ });
  assert.deepEqual(await row.getByRole("cell").allInnerTexts(), ["false", "false", "not found", "false"]);
  await row.getByRole("button").press("Enter");
  assert.equal(await page.locator(".lit-call").innerText(), "send()");
});

test("the theme follows the system until it is switched", async (t) => {
  const playground = await open(t, { colorScheme: "dark" });
  const isDark = () =>
    playground.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  assert.equal(await isDark(), true);
  await playground.press("Switch between light and dark");
  await playground.reload();
  assert.equal(await isDark(), false);
});
