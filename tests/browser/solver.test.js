import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const SOLVER = "tool:solver.py";
const PYTHON = { timeout: 120_000 };

async function startFrom(playground, choice, text) {
  await playground.page.getByRole("button", { name: "Solver", exact: true }).click();
  await playground.page.getByLabel("Start from").selectOption(choice);
  await playground.page.locator(".cm-line", { hasText: text }).first().waitFor();
}

test("a solver runs on a click, is scored, and points at its own line; a link carries it and does not run it", async (t) => {
  const playground = await open(t, { fragment: "#case=ladder/one_call_deep&algorithms=andersen" });
  const { page } = playground;
  await startFrom(playground, "andersen solution", "Andersen's analysis");
  await playground.button("Run solver").click();
  await playground.pane(SOLVER).waitFor(PYTHON);
  await playground.settled();
  assert.deepEqual(await playground.edges(SOLVER), await playground.edges("andersen"));
  assert.deepEqual(await playground.scores(SOLVER), await playground.scores("andersen"));

  await playground.write('def solve(facts):\n    print("<b>hello</b>")\n    return facts["calls"]\n', {
    replace: true,
  });
  await playground.pane(SOLVER).getByText("of older code").first().waitFor();
  await playground.button("Run solver").click();
  await page.locator(".run-status", { hasText: "Line 3: KeyError: 'calls'" }).waitFor(PYTHON);
  assert.match(await page.locator(".lit-line").innerText(), /return facts/);
  assert.equal((await page.getByRole("region", { name: "Output" }).innerText()).trim(), "<b>hello</b>");

  await playground.press("Share");
  const link = await page.locator("dialog input, dialog textarea").first().inputValue();
  const other = await open(t, { fragment: link.slice(link.indexOf("#")) });
  await other.button("Run solver").waitFor();
  assert.match(await other.code(), /facts\["calls"\]/);
  assert.deepEqual([await other.pane(SOLVER).count(), await other.page.locator("iframe").count()], [0, 0]);
});

test("a skeleton's check shows the smallest failing case, which opens with the solver kept", async (t) => {
  const playground = await open(t, { fragment: "#case=args/callback&algorithms=cha" });
  const { page } = playground;
  await startFrom(playground, "cha skeleton", "Class hierarchy analysis");
  await page.getByRole("button", { name: "Check", exact: true }).click();
  const verdict = page.locator("[data-check=failed]");
  await verdict.getByText("missing").first().waitFor(PYTHON);
  const name = await verdict.locator("p code").innerText();
  await playground.button("Open it").click();
  await playground.button(`Examples: ${name}`).waitFor();
  assert.match(await playground.code(), /Class hierarchy analysis/);
});

test("over the bundled suite, the reference Andersen has andersen's edges wherever the facts omit nothing", async (t) => {
  const playground = await open(t, { fragment: "#case=args/callback&algorithms=andersen" });
  const { page } = playground;
  await startFrom(playground, "andersen solution", "Andersen's analysis");
  await page.evaluate(() => location.assign("#suite=bundled&algorithms=andersen&edges=all"));
  await playground.button("Run my solver").click();
  await page.locator(`[data-benchmark=done] [data-column="${SOLVER}"]`).waitFor(PYTHON);
  await page.locator("callscope-comparator").getByRole("button", { name: "Export" }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), playground.button("Results as JSON").click()]);
  const [builtIn, own] = JSON.parse(readFileSync(await file.path(), "utf8")).algorithms.map(({ cases }) => cases);

  const { factsOf, SUITE } = await import("../lessons/built.js");
  const within = SUITE.cases.filter(({ files }) => JSON.parse(factsOf([files])[0]).omitted.length === 0);
  assert.ok(within.length * 2 >= SUITE.cases.length);
  const edges = (cases, name) => {
    const { correct, extra, edges } = cases.find((one) => one.name === name);
    return { correct, extra, edges };
  };
  assert.ok(edges(own, "args/callback").correct.length > 0);
  for (const { name } of within) assert.deepEqual(edges(own, name), edges(builtIn, name), name);
});
