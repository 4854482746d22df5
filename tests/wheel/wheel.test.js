// The real wheel, in a new virtual environment outside the checkout, with neither Node nor Rust on its PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/shell.js";
import { Embed, WITHOUT_OPTIMISING } from "../browser/embeds.js";
import { folderOf } from "../browser/recipes.js";
import { startBrowser } from "../browser/site.js";

const FILES = {
  "shop/__init__.py": "",
  "shop/cart.py": 'def total(): tax()\ndef tax(): return "</pre><script>&amp;"\ndef old(): pass\n',
  "shop/main.py": "from .cart import total\ntotal()\n",
};

test("the wheel", async (t) => {
  const folder = folderOf(t, FILES);
  const bin = path.join(folder, "venv/bin");
  const run = (cwd, program, args, env) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  const alone = (program, ...args) => run(folder, path.join(bin, program), args, { PATH: bin, HOME: folder });

  run(ROOT, process.execPath, ["scripts/wheel.js", "--profile", "dev", "--out", folder]);
  const wheel = readdirSync(folder).find((name) => /^callscope-.*-py3-none-.*\.whl$/.test(name));
  run(folder, "python3", ["-m", "venv", "venv"]);
  run(folder, path.join(bin, "pip"), ["install", "--quiet", "--no-index", wheel]);

  await t.test("gives the command", () => {
    assert.match(alone("callscope", "callers", "shop", "tax"), /shop\.cart\.total/);
    assert.equal(alone("python", "-m", "callscope", "--version"), alone("callscope", "--version"));
  });

  await t.test("runs the documented example", () => {
    const [, example] = /```python\n(.*?)```/s.exec(readFileSync(path.join(ROOT, "docs/python.md"), "utf8"));
    const printed = [...example.matchAll(/^print\(.*\) +# (.*)$/gm)].map(([, comment]) => `${comment}\n`);
    assert.equal(alone("python", "-W", "error", "-c", example), printed.join(""));
  });

  run(folder, path.join(bin, "pip"), [
    "install",
    "--quiet",
    "-r",
    path.join(ROOT, "scripts/requirements-notebook.txt"),
  ]);
  cpSync(path.join(ROOT, "tests/wheel/test_module.py"), path.join(folder, "test_module.py"));
  await t.test("gives the module", () => alone("python", "-m", "unittest", "test_module"));

  await t.test("shows a graph and a cell as the live element, with no network", async () => {
    const browser = await startBrowser([WITHOUT_OPTIMISING]);
    t.after(() => browser.close());
    const outputs = JSON.parse(readFileSync(path.join(folder, "outputs.json"), "utf8"));
    for (const [html, algorithm, edge] of [
      [outputs[0], "fusion", "shop.cart.total->shop.cart.tax"],
      [outputs[1], "cha", "main->main.f"],
    ]) {
      const page = await browser.newPage({ offline: true });
      await page.setContent(html);
      const embed = await new Embed(page.frameLocator("iframe").locator("call-scope")).reached();
      await embed.locator(`[data-algorithm=${algorithm}] [data-edge="${edge}"]`).waitFor({ state: "attached" });
      const isWhole = (frame) => frame.offsetHeight >= frame.contentDocument.body.offsetHeight;
      await page.waitForFunction(isWhole, await page.$("iframe"));
    }
  });
});
