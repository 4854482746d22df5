import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const upload = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

test("odd text and odd files", async (t) => {
  const code = '\ufeff"🐍"; f = len; f([])\r\n"🐍"; max()\r"🐍"; min() $\n';
  const playground = await open(t, { fragment: `${codeLink(code)}&algorithms=pycg` });
  const { page } = playground;
  const texts = (selector) => page.locator(selector).allTextContents();

  await t.test("places are right after a BOM, an emoji and any line end", async () => {
    for (const [callee, call] of [
      ["len", "f([])"],
      ["max", "max()"],
    ]) {
      await page.evaluate(
        (key) => document.querySelector("callscope-page").session.attention.set({ hovered: [key] }),
        `main-><builtin>.${callee}`,
      );
      assert.equal((await texts(".lit-call")).join(""), call);
    }
    assert.deepEqual(await texts(".cm-lintRange-warning"), ["$"]);
    assert.match(await page.locator(".diagnostics").innerText(), /main\.py:3[^]*"🐍"; min\(\) \$/);
    await page.locator(".cm-content").focus();
    for (const key of ["ControlOrMeta+Home", "End", ...Array(5).fill("ArrowLeft"), "F2"])
      await page.keyboard.press(key);
    await page.locator(".type-hint", { hasText: /f\s+variable of main/ }).waitFor();
  });

  await t.test("what was cleaned is a note, and the text stays as it was pasted", async () => {
    const pasted = "```python\n>>> def f(): ...\n>>> f()\n```";
    await playground.write(pasted, { replace: true });
    assert.deepEqual([await playground.edges("pycg"), await playground.code()], [["main->main.f"], pasted]);
    assert.match(await page.locator(".cleaned").innerText(), /prompt/);
    assert.equal(await page.locator(".warning").count(), 0);
  });

  await t.test("the editor's search is fetched on first use, with its keys", async () => {
    await page.keyboard.press("ControlOrMeta+f");
    await page.locator(".cm-search").waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".cm-search").waitFor({ state: "detached" });
  });

  await t.test("a notebook, a script with no extension and odd names open, and the names stay text", async () => {
    const cells = [{ cell_type: "code", source: ["%time 1\n", "import tool\n", "tool.f()"] }];
    const name = "<img src=x> & б\x01";
    await playground.choose([
      upload("study.ipynb", JSON.stringify({ nbformat: 4, metadata: {}, cells })),
      upload("tool", "def f(): ..."),
      upload(`${name}.PY`, "len([])"),
      upload("w.pyw", "max()"),
      upload("fast.so", "\0"),
    ]);
    assert.deepEqual(await playground.edges("pycg"), [`${name}-><builtin>.len`, "study->tool.f", "w-><builtin>.max"]);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    await playground.press("Export");
    const svg = String(await playground.download("PyCG as SVG"));
    await playground.press("Close");
    const read = await page.evaluate((svg) => {
      const image = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [
        image.querySelectorAll("parsererror, img").length,
        image.documentElement.textContent.includes("<img src=x> & б"),
      ];
    }, svg);
    assert.deepEqual(read, [0, true]);
  });

  await t.test("a truth may be in UTF-16, with its mark", async () => {
    await playground.press("Add truth");
    await page
      .getByLabel("Load JSON")
      .setInputFiles(upload("a.json", Buffer.from('\ufeff{"study": ["tool.f"]}', "utf16le")));
    await playground.pane("pycg").getByText("Recall 100%").waitFor();
    await page.getByLabel("Load JSON").setInputFiles(upload("b.json", Buffer.from("{}", "utf16le")));
    await page.locator(".truth-warning", { hasText: "UTF-16 with no byte order mark" }).waitFor();
  });

  await t.test("code just below the limits works in the worker, with an explanation and a recording", async () => {
    const nested = (line) =>
      Array.from({ length: 197 }, (_, depth) => `${" ".repeat(depth)}${line}\n`).join("") + " ".repeat(197);
    const deep = [
      `${"[".repeat(197)}f()${"]".repeat(197)}`,
      `${nested("if f:")}f()`,
      `${nested("def g():")}f()`,
      `${"lambda: ".repeat(197)}f()`,
      `f${".a".repeat(995)}`,
      `f${"()".repeat(995)}`,
      `f${" ** f".repeat(995)}`,
      `${"f if f else ".repeat(995)}f`,
      `if f: ...\n${"elif f: ...\n".repeat(1500)}`,
    ];
    const worker = readdirSync(new URL("../../web/dist/assets", import.meta.url)).find((name) =>
      /^worker-.*\.js$/.test(name),
    );
    const failures = await page.evaluate(
      async ([address, text]) => {
        const worker = new Worker(address, { type: "module" });
        const call = (name, ...args) =>
          new Promise((resolve, reject) => {
            worker.onmessage = ({ data }) =>
              "error" in data ? reject(new Error(`${name}: ${data.error}`)) : resolve(data.value);
            worker.postMessage({ name, args });
          });
        const failures = await call("setFiles", 0, [{ path: "main.py", text }]);
        for (const { id } of await call("algorithms")) {
          // It runs the algorithm.
          const { found, finished } = await call(
            "explain",
            0,
            id,
            { language: "full" },
            { caller: "main", callee: "main.f" },
          );
          const { steps } = await call("record", 0, id, { language: "full" });
          if (!found || !finished || !steps.length) failures.push(id);
        }
        return failures;
      },
      [`assets/${worker}`, `def f(): return f\n${deep.join("\n")}`],
    );
    assert.deepEqual(failures, []);
  });
});

test("a run that was cut short is marked in every view", async (t) => {
  const chain = Array.from({ length: 8 }, (_, index) => `def f${index}(): f${index + 1}()\n`).join("");
  const playground = await open(t, {
    fragment: `${codeLink(`${chain}f0()`)}&algorithms=jarvis&reach=main.f7&view=graphs`,
  });
  const { page } = playground;
  const marked = (selector) => page.locator(selector).getByText("Incomplete").waitFor();
  assert.equal(await page.getByText("Incomplete").count(), 0);
  await page.evaluate(() => {
    const { desk, session } = document.querySelector("callscope-page");
    desk.configure({ options: { jarvis: { "max-steps": 5 } } });
    session.attention.set({ selected: ["main.f6->main.f7"] });
  });
  await marked(".pane");
  await marked("callscope-explanation");
  for (const [view, selector] of [
    ["Table", "callscope-table"],
    ["Reach", ".pane"],
    ["Steps", "callscope-steps"],
  ]) {
    await playground.press(view);
    await marked(selector);
  }
  await playground.press("Export");
  assert.match(String(await playground.download("JARVIS as SVG")), /incomplete/);
  const [saved] = await Promise.all([page.waitForEvent("download"), playground.press("JARVIS as PyCG JSON")]);
  assert.equal(saved.suggestedFilename(), "jarvis-incomplete.pycg.json");
});

test("what the first release stored still opens", async (t) => {
  const stored = JSON.parse(readFileSync(new URL("../../web/test/fixtures/stored-v1.json", import.meta.url)));
  const prepare = `if (location.protocol === "http:") Object.assign(localStorage, ${JSON.stringify(stored.storage)})`;
  const playground = await open(t, { prepare });
  const { page } = playground;
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  assert.deepEqual(await playground.values("[data-step]", "data-step"), ["main->menu.café", "main->menu.café"]);
  await playground.press("Graphs");
  assert.equal(await playground.scores("pycg"), "Precision 100% Recall 100%");
  assert.deepEqual(await playground.values("[data-algorithm=pycg] [data-removed-edge]", "data-removed-edge"), [
    "main->menu.tea",
  ]);

  for (const [link, shown] of [
    [stored.shareLink, page.locator("callscope-drawer", { hasText: "café" })],
    [stored.handWrittenLink, page.locator("callscope-steps .stage")],
    [stored.caseLink, playground.button("Examples: args/callback")],
  ]) {
    await page.evaluate((fragment) => (location.hash = fragment), link);
    await shown.waitFor();
  }
});
