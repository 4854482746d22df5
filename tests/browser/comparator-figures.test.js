// The suites that the build downloads: the figures that go into a paper, and real packages.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const needing = (suite) => ({
  skip: !existsSync(new URL(`../../web/dist/suites/${suite}.zip`, import.meta.url)) && "built without it",
});

/** Each table as a map from "row / column" to its cell. */
function markdownTables(text) {
  const tables = text.split("\n\n").filter((block) => block.startsWith("|"));
  return tables.map((table) =>
    table
      .trim()
      .split("\n")
      .toSpliced(1, 1)
      .map((line) =>
        line
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim().replaceAll("\\", "")),
      ),
  );
}

/** The same rows, put together again from the parts that fit a page. */
function latexTables(text) {
  const tables = new Map();
  for (const [, id, float] of text.matchAll(/\\label\{tab:(.*?)(?:-\d+)?\}([^]*?)\\end\{table\}/g)) {
    const rows = tables.get(id) ?? tables.set(id, new Map()).get(id);
    for (const [, body] of float.matchAll(/\\midrule\n([^]*?) *\\bottomrule/g))
      for (const line of body.trim().split("\n")) {
        const cells = line
          .replace(/ \\\\$/, "")
          .replaceAll("--", "–")
          .replaceAll("\\", "")
          .split("&")
          .map((cell) => cell.trim());
        const keys = /kinds|bases/.test(id) ? 1 : 2;
        const key = cells.slice(0, keys).join();
        rows.set(key, [...(rows.get(key) ?? cells.slice(0, keys)), ...cells.slice(keys)]);
      }
  }
  return [...tables.values()].map((rows) => [...rows.values()]);
}

/** Half up, in whole numbers, apart from the product's own code. */
function percent(part, whole) {
  if (whole === 0) return "n/a";
  const tenths = Math.floor((2000 * part + whole) / (2 * whole));
  return `${(tenths / 10).toFixed(1)}%`;
}

test("every figure on the screen is the one in the CSV, the Markdown and the LaTeX", needing("pycg"), async (t) => {
  const comparator = await open(t, { fragment: "#suite=pycg&language=both" });
  const { page } = comparator;
  const rowsOf = (selector) =>
    page
      .locator(selector)
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll("td")].flatMap((cell) => cell.innerText.split("\n")).filter(Boolean),
        ),
      );
  const totals = await rowsOf("[data-column]");
  const maps = {};
  for (const shown of ["Exact", "Complete, sound", "P and R", "F1"]) {
    await comparator.press(shown);
    maps[shown] = await rowsOf(".heat-map :is(tbody, tfoot) tr");
  }
  await comparator.press("Export");
  const text = async (format) => String(await comparator.download(`Results as ${format}`));
  const [markdown, latex] = [markdownTables(await text("Markdown")), latexTables(await text("LaTeX"))];
  assert.deepEqual(
    latex,
    markdown.map((rows) => rows.slice(1)),
  );

  const [ratios, counts, exact, papers, categories] = latex;
  assert.equal(totals.length, 11);
  totals.forEach(([precision, precisionInterval, recall, recallInterval, f1, complete, sound, whole, time], at) => {
    assert.deepEqual(ratios[at].slice(2), [
      `${precision}%`,
      precisionInterval,
      `${recall}%`,
      recallInterval,
      `${f1}%`,
      whole,
    ]);
    assert.deepEqual([counts[at][2], counts[at][3], counts[at][7]], [complete, sound, time]);
  });
  assert.deepEqual(
    maps.Exact,
    exact.map(([, cases, ...cells]) => cells.map((cell) => `${cell}/${cases}`)),
  );
  assert.deepEqual(
    maps["Complete, sound"],
    papers.map((row) => row.slice(2)),
  );
  assert.deepEqual(
    maps["P and R"],
    categories.map((row) => row.slice(2)),
  );

  const [headings, ...lines] = (await text("CSV"))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const records = lines.map((line) => Object.fromEntries(line.map((cell, at) => [headings[at], cell])));
  const runOf = ({ algorithm, language }) => `${algorithm} ${language}`;
  const runs = [...new Set(records.map(runOf))].map((run) => records.filter((record) => runOf(record) === run));
  categories.forEach(([category], row) => {
    const expected = runs.map((run) => {
      const cases = run.filter((it) => it.row === "case" && [it.category, "total"].includes(category));
      const sum = (key) => cases.reduce((total, it) => total + Number(it[key]), 0);
      const [right, extra, missing] = ["true_positives", "false_positives", "false_negatives"].map(sum);
      return {
        "P and R": [percent(right, right + extra), percent(right, right + missing)],
        F1: percent(2 * right, 2 * right + extra + missing),
        "Complete, sound": ["complete", "sound"].map((key) => `${sum(key)}/${cases.length}`),
        Exact: `${cases.filter((it) => it.complete + it.sound === "11").length}/${cases.length}`,
      };
    });
    for (const shown of Object.keys(maps))
      assert.deepEqual(
        maps[shown][row],
        expected.flatMap((run) => run[shown]),
        `${shown} of ${category}`,
      );
  });
  runs.forEach((run, at) => {
    const pooled = run.find(({ row }) => row === "pooled");
    const written = (key) => (100 * pooled[key] + 1e-9).toFixed(1);
    const figures = ["precision", "recall"].flatMap((key) => [
      written(key),
      `${written(`${key}_low`)}–${written(`${key}_high`)}`,
    ]);
    assert.deepEqual(totals[at].slice(0, 4), figures);
    assert.equal(pooled.suite, "PyCG 0.0.8");
  });

  assert.match(
    String(await comparator.download("Plot as SVG"))
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " "),
    /Suite: PyCG 0.0.8.*pooled/,
  );
  const boxes = await page
    .locator(".plot .name")
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  for (const box of boxes)
    assert.deepEqual(
      boxes.filter((other) => touch(box, other)),
      [box],
    );
});

test(
  "a visitor gets the table of real packages, and from it the reason for a false edge",
  needing("macro"),
  async (t) => {
    const comparator = await open(t, { fragment: "#suite=bundled&algorithms=pycg" });
    const { page } = comparator;
    page.setDefaultTimeout(300_000);
    await comparator.press("Real packages");
    assert.equal(await page.locator(".heat-map tbody tr").count(), 12);
    const licences = page.getByRole("link", { name: "its own licence" });
    assert.match(await licences.evaluate(({ href }) => fetch(href).then((one) => one.text())), /= simpy =+\s+The MIT/);

    await page.getByRole("button", { name: /^marshmallow, PyCG: ≥[\d.]+% precision.* edges, \d+ ms/ }).click();
    const missing = page.locator("callscope-edge-list").last();
    while (await missing.locator(".more").count()) await missing.locator(".more").click();
    assert.ok((await missing.locator(".finding").count()) > 60);

    const edge = page.locator(".finding", { hasText: "not seen" }).first().getByRole("button");
    const callee = (await edge.innerText()).split(".").at(-1);
    await edge.click();
    assert.match(await page.locator(".explanation .gist").innerText(), /^PyCG finds this edge/);
    assert.match(await page.locator("callscope-drawer h2").innerText(), new RegExp(callee));
    assert.ok((await page.locator(".explanation ol li").count()) > 0);
  },
);
