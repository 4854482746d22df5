import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const SUITE = fileURLToPath(new URL("../../benchmark-suite/", import.meta.url));
const CASES = readdirSync(SUITE, { recursive: true })
  .filter((file) => path.basename(file) === "callgraph.json")
  .map(path.dirname);
const HAS_PYCG = existsSync(new URL("../../web/dist/suites/pycg.zip", import.meta.url));

/** Small enough to score on paper. PyCG finds a false edge in `flow`, and JARVIS does not. */
const PROGRAMS = {
  "calls/plain": ["def f(): ...\nf()\nlen([])\n", { main: ["main.f", "<builtin>.len"] }],
  "calls/flow": ["def f(): ...\ndef g(): ...\nx = f\nx = g\nx()\n", { main: ["main.g"] }],
  "<b>odd/wrong": ["def f(): ...\ndef g(): ...\nf()\n", { main: ["main.f", "main.g"] }],
};

function smallSuite(programs = "suite", truths = programs) {
  return Object.entries(PROGRAMS).flatMap(([name, [code, truth]]) => [
    [`${programs}/${name}/main.py`, code],
    [`${truths}/${name}/callgraph.json`, JSON.stringify(truth)],
  ]);
}

function zipOf(files) {
  const buffer = Buffer.from(zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)]))));
  return { name: "small.zip", mimeType: "application/zip", buffer };
}

async function load(comparator, button, input, files) {
  await comparator.press(button);
  await comparator.page.getByLabel(input, { exact: true }).setInputFiles(files);
  await comparator.page.locator("dialog").waitFor({ state: "detached" });
  await comparator.settled();
}

async function openSmall(t) {
  const comparator = await open(t, { fragment: "#suite=own&algorithms=pycg,jarvis" });
  assert.match(await comparator.page.getByRole("alert").innerText(), /a link cannot hold/);
  await load(comparator, "Open a suite", "Zip…", zipOf(smallSuite()));
  return comparator;
}

/** Precision, recall, F1, complete, sound and exact. */
async function totals({ page }, column) {
  return (await page.locator(`[data-column="${column}"] td`).allInnerTexts())
    .slice(0, 6)
    .map((text) => text.split("\n")[0])
    .join(" ");
}

const captionOf = ({ page }) => page.locator(".caption").innerText();
const cell = ({ page }, name) => page.locator(".heat-map").getByRole("button", { name });

test("the bundled suite runs with every algorithm, and a cell leads to a case in the playground and back", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const algorithms = await playground.values("[data-algorithm]", "data-algorithm");
  await page.getByRole("link", { name: "Comparator" }).click();
  await playground.settled();
  assert.deepEqual(await playground.values("[data-column]", "data-column"), algorithms);
  assert.match(await captionOf(playground), new RegExp(`${CASES.length} cases`));
  assert.equal(await page.locator(".heat-map tbody tr").count(), new Set(CASES.map(path.dirname)).size);
  assert.equal(await page.locator(".plot .marker").count(), algorithms.length);

  await playground.press("Both");
  await cell(playground, /^showcase, PyCG, full/).click();
  assert.match(await page.locator('[data-case="showcase/notifications"]').innerText(), /false\s+alarm → sms/);
  await playground.reload();
  await playground.press("notifications");
  assert.equal(await playground.scores("pycg"), "Precision 73% Recall 100%");
  await page.goBack();
  await page.getByRole("region", { name: "Cases" }).getByText("PyCG, full").waitFor();
  await page.getByRole("link", { name: "Playground" }).click();
  await playground.reload();
  assert.match(await playground.code(), /^def email/);
});

test("the figures follow the conventions, which are stated, also in each export", async (t) => {
  const comparator = await openSmall(t);
  assert.equal(await totals(comparator, "pycg"), "80.0 80.0 80.0 2/3 2/3 1/3");
  assert.equal(await totals(comparator, "jarvis"), "100.0 80.0 88.9 3/3 2/3 2/3");
  const pooled = await captionOf(comparator);
  assert.match(pooled, /published.*pooled/);

  await comparator.press("Settings");
  await comparator.press("Flow only");
  assert.match(comparator.page.url(), /&basis=flow/);
  assert.match(await captionOf(comparator), /annotation.*left out/);
  await comparator.press("Restore defaults");
  await comparator.press("Close");

  await comparator.press("Project");
  assert.equal(await totals(comparator, "pycg"), "75.0 75.0 75.0 2/3 2/3 1/3");
  assert.notEqual(await captionOf(comparator), pooled);
  await comparator.press("Per project");
  assert.equal(await totals(comparator, "pycg"), "83.3 83.3 77.8 2/3 2/3 1/3");
  await comparator.press("Complete, sound");
  assert.equal(await cell(comparator, "calls, PyCG: 1/2 complete, 2/2 sound").count(), 1);
  assert.equal(await cell(comparator, "<b>odd, JARVIS: 1/1 complete, 0/1 sound").count(), 1);

  await comparator.press("Export");
  const text = async (name) => String(await comparator.download(name));
  const { counted, mean, algorithms } = JSON.parse(await text("Results as JSON"));
  assert.deepEqual(
    [counted, mean, algorithms.map(({ algorithm }) => algorithm)],
    ["project", "perProject", ["pycg", "jarvis"]],
  );
  assert.match(await text("Results as CSV"), /calls\/flow/);
  assert.match(await text("Results as Markdown"), /\|.*83\.3/);
  assert.match(await text("Results as LaTeX"), /\\begin\{tabular\}[^]*83\.3/);
  for (const [name, content] of [
    ["Plot", /mean per project/],
    ["Heat map", /&lt;b&gt;odd[^]*per project/],
  ]) {
    const svg = await text(`${name} as SVG`);
    assert.match(svg, content);
    assert.doesNotMatch(svg, /var\(|light-dark/);
  }
});

test("a folder in JARVIS's layout gives the same figures, and a bad suite is explained", async (t) => {
  const comparator = await openSmall(t);
  const { page } = comparator;
  const expected = await totals(comparator, "pycg");
  await comparator.press("Open a suite");
  await page.getByLabel("Zip…").setInputFiles(
    zipOf([
      ["a/b/main.py", ""],
      ["a/b/callgraph.json", "["],
    ]),
  );
  await page
    .locator("dialog")
    .getByText(/callgraph\.json.*not a call graph/)
    .waitFor();
  const lying = zipOf([["a/b/main.py", "#".repeat(1000)]]);
  lying.buffer.writeUInt32LE(1, lying.buffer.indexOf("PK\x01\x02") + 24);
  await page.getByLabel("Zip…").setInputFiles(lying);
  await page.locator("dialog", { hasText: /misstates the size.*100 MB/ }).waitFor();
  await comparator.press("Close");

  const folder = await mkdtemp(path.join(tmpdir(), "suite-"));
  t.after(() => rm(folder, { recursive: true }));
  for (const [name, text] of smallSuite("micro-benchmark", "ground-truth")) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
  }
  await load(comparator, "Open a suite", "Folder…", folder);
  assert.match(await captionOf(comparator), new RegExp(path.basename(folder)));
  assert.equal(await totals(comparator, "pycg"), expected);
});

test("a truth that covers part of a program is scored the same in the playground", async (t) => {
  const comparator = await open(t, { fragment: "#suite=own&algorithms=pycg" });
  const files = [
    ["part/main.py", "def f(): ...\ndef g(): ...\ndef unused(): f()\nx = f\nx = g\nx()\n"],
    ["part/callgraph.json", '{"main": ["main.g"]}'],
    ["part/judged.json", '{"callers": ["main"], "callees": ["main.f", "main.g"]}'],
  ];
  await load(comparator, "Open a suite", "Zip…", zipOf(files));
  assert.match(await totals(comparator, "pycg"), /^≥50.0 100.0/);
  await cell(comparator, /^All cases/).click();
  await comparator.page.locator("[data-case] .case-head button").click();
  await comparator.reload();
  assert.equal(await comparator.scores("pycg"), "Precision ≥50% Recall 100%");
});

test("another tool is a column, with its failures shown as such", async (t) => {
  const comparator = await openSmall(t);
  const outputs = { "calls/plain": PROGRAMS["calls/plain"][1], "calls/flow": "crashed", "<b>odd/wrong": "timedOut" };
  const file = { name: "Mine.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(outputs)) };
  await load(comparator, "Add a tool", "JSON or zip…", file);
  assert.equal(await totals(comparator, "tool:Mine"), "100.0 40.0 57.1 1/3 1/3 1/3");
  assert.match(await comparator.page.locator('[data-column="tool:Mine"] th').innerText(), /1 crashed, 1 timed out/);
  await cell(comparator, /^calls, Mine/).click();
  assert.match(await comparator.page.locator('[data-case="calls/flow"]').innerText(), /^flow\s+crashed/);
  assert.deepEqual(await comparator.page.locator(".plot .name").allTextContents(), [
    "PyCG",
    "JARVIS",
    "Mine (incomplete)",
  ]);
  await comparator.press("Export");
  assert.match(String(await comparator.download("Heat map as SVG")).replace(/<[^>]*>/g, " "), /Mine\s+is\s+incomplete/);
  await comparator.press("Close");

  await load(comparator, "Open a suite", "Zip…", zipOf(smallSuite()));
  await cell(comparator, /^calls, Mine/).click();
  await comparator.press("plain");
  await comparator.pane("tool:Mine").waitFor();
  await comparator.reload();
  assert.deepEqual(await comparator.edges("tool:Mine"), ["main-><builtin>.len", "main->main.f"]);
  assert.equal(await comparator.scores("tool:Mine"), "Precision 100% Recall 100%");
  await comparator.write("\nf()");
  assert.match(await comparator.pane("tool:Mine").innerText(), /of older code/);
  await comparator.press("Settings");
  await comparator.page.getByLabel("Add a graph…").setInputFiles({ ...file, name: "Bad.json" });
  await comparator.page.getByText(/Bad.json was not added.*not a call graph/).waitFor();
  await comparator.press("Remove Mine");
  assert.deepEqual(await comparator.values("[data-algorithm]", "data-algorithm"), ["pycg", "jarvis"]);
});

test("a tool can be removed, and a truth is never taken for its output", async (t) => {
  const comparator = await openSmall(t);
  await comparator.press("Add a tool");
  await comparator.page.getByLabel("JSON or zip…").setInputFiles(zipOf(smallSuite()));
  await comparator.page.getByText(/no output of small belongs to a case/).waitFor();
  await comparator.press("Close");
  await load(comparator, "Add a tool", "JSON or zip…", { ...zipOf([["calls/flow.json", "{}"]]), name: "Mine.zip" });
  assert.match(await comparator.page.locator(".suite-notes").innerText(), /Mine on <b>odd\/wrong: no output/);
  await comparator.press("Add a tool");
  await comparator.press("Remove Mine");
  assert.deepEqual(await comparator.values("[data-column]", "data-column"), ["pycg", "jarvis"]);
});

test("a link to one's own suite keeps its choices, and a small suite its names", async (t) => {
  const comparator = await open(t, { fragment: "#suite=own&algorithms=pycg&edges=project" });
  const files = smallSuite().flatMap(([name, text]) => (name.includes("/calls/") ? [[name.slice(6), text]] : []));
  await load(comparator, "Open a suite", "Zip…", zipOf(files));
  assert.match(await captionOf(comparator), /Only calls to the project's own code/);
  await cell(comparator, /^All cases/).click();
  assert.deepEqual(await comparator.values("[data-case]", "data-case"), ["calls/flow", "calls/plain"]);
});

test("two columns sort the categories and the cases by their difference, under headings that stay", async (t) => {
  const comparator = await open(t, { fragment: "#suite=bundled&algorithms=pycg,jarvis,cha&show=recall" });
  const { page } = comparator;
  await page.getByLabel("First column").selectOption("pycg");
  await page.getByLabel("Second column").selectOption("cha");
  const number = (text) => Number(text.replace("−", "-").replace("%", ""));
  const rows = (await page.locator(".heat-map tbody tr").allInnerTexts()).map((row) =>
    row.split(/\s+/).filter(Boolean).slice(-4).map(number),
  );
  for (const [difference, pycg, , cha] of rows) assert.equal(difference.toFixed(1), (pycg - cha).toFixed(1));
  const gaps = (await page.locator(".cell-cases .case-head b").allInnerTexts()).map(number);
  for (const list of [rows.map(([difference]) => difference), gaps]) {
    assert.ok(list[0] > 0 && list.at(-1) < 0);
    assert.deepEqual(
      list,
      list.toSorted((a, b) => b - a),
    );
  }
  await page.locator(".heat-map tfoot").scrollIntoViewIfNeeded();
  const [heading, foot] = await Promise.all(
    ["thead", "tfoot"].map((part) => page.locator(`.heat-map ${part}`).boundingBox()),
  );
  assert.ok(heading.y >= 0 && foot.y + foot.height <= 721, `${heading.y} to ${foot.y}`);
});

test("a run shows its progress, and can be cancelled and run again", async (t) => {
  const prepare = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.name !== "advance" || !window.isStalled) postMessage.call(this, request);
    };
  };
  const comparator = await open(t, { fragment: "#suite=bundled&algorithms=pycg", prepare });
  const { page } = comparator;
  const published = await totals(comparator, "pycg");
  await page.evaluate(() => (window.isStalled = true));
  await comparator.button("Full").click();
  await page.getByRole("progressbar", { name: "Cases analysed" }).waitFor();
  await comparator.press("Cancel");
  assert.match(await page.getByRole("alert").innerText(), /^Cancelled after 0 of/);
  await page.evaluate(() => (window.isStalled = false));
  await comparator.press("Run again");
  assert.notEqual(await totals(comparator, "pycg"), published);
});

test("the heat map works by keyboard, on a phone, and after a damaged link", async (t) => {
  const comparator = await open(t, { fragment: "#suite=bundled&mean=median", viewport: { width: 375, height: 700 } });
  const { page } = comparator;
  assert.match(await page.getByRole("alert").innerText(), /its mean is “median”, not one of pooled, perProject/);
  await comparator.button("F1").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.match(page.url(), /column=nocfg&category=assignments$/);
  const { y } = await page.getByRole("region", { name: "Cases" }).boundingBox();
  assert.ok(y > 0 && y < 600, `the cases start at ${y} px`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

async function check(comparator) {
  await comparator.button("Check the truths").click();
  await comparator.page.locator(".audit:is([data-run=idle], [data-run=failed])").waitFor({ timeout: 600_000 });
}

test("Pyodide gives the graphs that CPython recorded for the bundled suite", async (t) => {
  const comparator = await open(t, { fragment: "#suite=bundled&algorithms=pycg" });
  await check(comparator);
  const runs = JSON.parse(await comparator.download("Runs as JSON"));
  assert.deepEqual(Object.keys(runs).sort(), CASES.toSorted());

  const recorded = (name, file) => {
    const graph = existsSync(path.join(SUITE, name, file))
      ? JSON.parse(readFileSync(path.join(SUITE, name, file)))
      : {};
    return Object.entries(graph).flatMap(([caller, callees]) =>
      callees.map((callee) => `${name} ${file} ${caller}->${callee}`),
    );
  };
  const needsThreads = (name) => /can't start new thread/.test(runs[name].error?.traceback);
  const comparable = CASES.filter((name) => !needsThreads(name));
  t.diagnostic(`${comparable.length} compared; these need threads: ${CASES.filter(needsThreads).join(", ")}`);
  assert.ok(comparable.length >= Math.max(250, CASES.length - 5));
  assert.deepEqual(
    comparable.filter((name) => runs[name].partial),
    [],
  );
  const expected = new Set(
    comparable.flatMap((name) => [...recorded(name, "callgraph.json"), ...recorded(name, "optional.json")]),
  );
  const actual = new Set(
    comparable.flatMap((name) =>
      runs[name].edges.map(
        ({ caller, callee, optional }) => `${name} ${optional ? "optional" : "callgraph"}.json ${caller}->${callee}`,
      ),
    ),
  );
  const only = (these, those) => [...these].filter((edge) => !those.has(edge));
  assert.deepEqual({ extra: only(actual, expected), missing: only(expected, actual) }, { extra: [], missing: [] });
});

test(
  "PyCG's suite comes with its credit, and runs contradict its errata",
  { skip: !HAS_PYCG && "built without it" },
  async (t) => {
    const comparator = await open(t, { fragment: "#suite=pycg&algorithms=pycg" });
    const { page } = comparator;
    assert.match(await page.locator(".suite-notes").innerText(), /113 cases[^]*Salis/);
    const licence = await page
      .getByRole("link", { name: "Apache License" })
      .evaluate(({ href }) => fetch(href).then((one) => one.text()));
    assert.match(licence, /Version 2\.0/);
    const errata = await page.locator(".errata code").allTextContents();
    assert.equal(errata.length, 5);
    await page.getByLabel("Count them too").check();
    await comparator.settled();
    assert.match(await captionOf(comparator), /118 cases/);

    await check(comparator);
    assert.deepEqual(await comparator.values(".audit li:has(.case-head .false)", "data-case"), errata);
  },
);
