// The real tarball, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { ROOT } from "../../scripts/shell.js";
import { buildPackage } from "../../scripts/site.js";
import { Embed, openTab, WITHOUT_OPTIMISING } from "../browser/embeds.js";
import { folderOf, recipe } from "../browser/recipes.js";
import { serve, startBrowser } from "../browser/site.js";

const NAMED = 'def dot(): ...\ndef dash(): ...\n{"•": dot, "-": dash}["\\N{BULLET}"]()\n';

const TYPED = `import { analyse, score, type CallGraph } from "callscope";
import "callscope/element";
const graph: CallGraph = await analyse({ "a.py": "" }, { language: "full", entries: ["a"] });
export const line: number | undefined = graph.edges[0]?.sites[0]?.line;
export const recall: number | null = (await score("", { main: [] }, { counted: "project" })).recall;
document.addEventListener("callscope-score", ({ detail }) => detail.missed[0]?.[1].length);
// @ts-expect-error
await analyse("", { language: "cobol" });
// @ts-expect-error
document.addEventListener("callscope-score", ({ detail }) => detail.grade);
`;

const page = (element, api) => `<!doctype html><meta charset="utf-8"><script type="module">
  import "${element}";
  import { analyse } from "${api}";
  window.analyse = analyse;
</script><call-scope algorithms="pycg"><pre>${NAMED}</pre></call-scope>`;

test("the npm package", async (t) => {
  const folder = folderOf(t, {
    ...recipe("The npm package"),
    "package.json": '{ "type": "module" }',
    "api.js": 'export * from "callscope";',
    "typed.ts": TYPED,
    "index.html": page("callscope/element", "callscope"),
    "plain.html": page("./node_modules/callscope/dist/embed.js", "./node_modules/callscope/dist/index.js"),
  });
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  // `prepack` would also write the wasm package again, under the tests that are reading it.
  buildPackage();
  const [packed] = JSON.parse(run(ROOT, "npm", "pack", "--ignore-scripts", "--json", "--pack-destination", folder));
  run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed.filename}`);

  await t.test("is small, and brings nothing else", () => {
    assert.ok(packed.size < 3_000_000, `${packed.size} bytes`);
    assert.deepEqual(readdirSync(path.join(folder, "node_modules")).sort(), [".package-lock.json", "callscope"]);
    assert.ok(packed.files.some((file) => file.path === "dist/licenses.md"));
  });

  await t.test("runs the documented example in Node", () => {
    assert.equal(run(folder, process.execPath, "example.mjs"), "main -> main.second\n0.5 1\n");
  });

  await t.test("takes files and options, and names a wrong argument", async () => {
    const { analyse, score, ...others } = await import(pathToFileURL(path.join(folder, "api.js")));
    assert.deepEqual(others, {});
    const callees = async (...args) => (await analyse(...args)).edges.map(({ callee }) => callee);
    const files = { "app.py": "from shop.cart import add\nadd()", "shop/cart.py": "def add(): len([])\ndef (" };
    const graph = await analyse(files);
    assert.equal(graph.algorithm, "fusion");
    assert.equal(graph.diagnostics[0].file, "shop/cart.py");
    assert.deepEqual([graph.edges[0].callee, graph.edges[0].sites[0].line], ["shop.cart.add", 2]);
    assert.deepEqual(await callees(files, { entries: ["shop.cart.add"] }), ["<builtin>.len"]);
    const entered = "class A:\n def __enter__(self): ...\nwith A(): ...";
    assert.deepEqual(await callees(entered, { algorithm: "pycg" }), []);
    assert.deepEqual(await callees(entered, { algorithm: "pycg", language: "full" }), ["main.A.__enter__"]);

    const truth = { app: ["shop.cart.add"] };
    assert.deepEqual((await score(files, truth)).extra, [["shop.cart.add", "<builtin>.len"]]);
    assert.equal((await score(files, truth, { counted: "project" })).precision, 1);

    await assert.rejects(analyse(new Map()), /source must be a string, or an object/);
    await assert.rejects(analyse({ "a.txt": "" }), /“a.txt” is not the path of a Python file/);
    await assert.rejects(analyse("", "pycg"), /options must be an object/);
    await assert.rejects(analyse("", { algoritm: "pycg" }), /no option “algoritm”/);
    await assert.rejects(analyse("", { algorithm: "jarvys" }), /jarvys/);
    await assert.rejects(analyse("", { language: "cobol" }), /cobol/);
    await assert.rejects(score("", { main: 3 }), /not a call graph in PyCG's format/);
    await assert.rejects(score("", {}, { counted: "some" }), /some/);
    assert.deepEqual(await callees(NAMED), ["main.dot"], "and it still works");
  });

  await t.test("keeps the names that it has promised", async () => {
    const { analyse, score } = await import(pathToFileURL(path.join(folder, "api.js")));
    const keys = (value) => Object.keys(value).sort().join(" ");
    const { exports } = JSON.parse(readFileSync(path.join(folder, "node_modules/callscope/package.json")));
    assert.equal(keys(exports), ". ./element ./package.json");
    const graph = await analyse({ tool: "len([])\nunknown()\ndef (" });
    assert.equal(keys(graph), "algorithm diagnostics edges entryPoints finished handovers losses nodes unresolved");
    assert.equal(keys(graph.diagnostics[0]), "excerpt file location message severity");
    assert.equal(
      keys(await score("len([])", { main: ["<builtin>.len"] })),
      "correct extra finished missing precision recall",
    );
    const cells = [{ cell_type: "code", source: "%time 1\nlen([])" }];
    const notebook = await analyse({
      "a.ipynb": JSON.stringify({ nbformat: 4, metadata: {}, cells }),
      "b.PY": "max()",
    });
    assert.deepEqual(
      notebook.edges.map(({ caller }) => caller),
      ["a", "b"],
    );

    const types = readFileSync(path.join(folder, "node_modules/callscope/dist/index.d.ts"), "utf8");
    assert.deepEqual(
      types.match(/(?<=^export (?:type|interface) )\w+|(?<=^ +")[\w-]+(?=": CustomEvent)/gm),
      "Source AnalyseOptions ScoreOptions Location CallGraph Truth Call Score ExerciseScore callscope-score".split(" "),
    );
  });

  await t.test("has types", () => {
    const options = "--strict --noEmit --module nodenext --target es2022 --skipDefaultLibCheck typed.ts".split(" ");
    const { status, stdout } = spawnSync("tsc", options, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout);
  });

  await t.test("has the element and the API for a browser, with a bundler and without", async (t) => {
    writeFileSync(path.join(folder, "vite.config.js"), "export default { base: './' };");
    await build({ root: folder, logLevel: "error" });
    const [server, browser] = await Promise.all([serve(folder), startBrowser([WITHOUT_OPTIMISING])]);
    const { page } = await openTab(t, browser, [server.url]);
    t.after(server.stop);
    t.after(() => browser.close());
    for (const address of ["plain.html", "dist/"]) {
      await page.goto(server.url + address);
      const embed = await new Embed(page.locator("call-scope")).settled();
      assert.deepEqual(await embed.edges("pycg"), ["main->main.dot"]);
      assert.equal(await embed.button("Run for ground truth").or(embed.element.getByRole("link")).count(), 0);
      assert.equal((await page.evaluate((code) => window.analyse(code), NAMED)).edges[0].callee, "main.dot");
    }
    assert.equal(
      await page.evaluate(() => customElements.get("call-scope").observedAttributes.toSorted().join(" ")),
      "algorithm algorithms case edge exercise language link playground pointers readonly step theme view",
    );
  });
});
