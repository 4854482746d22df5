// Builds real sites from the recipes in docs/embedding.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { siteGenerators } from "../../scripts/install.js";
import { ROOT } from "../../scripts/shell.js";
import { Embed, openTab, useRecipe, useSharedSite } from "./embeds.js";
import { folderOf, recipe } from "./recipes.js";
import { serve } from "./site.js";

const site = useSharedSite();

async function visit(t, folder, pages, options) {
  const host = await serve(folder, { pages });
  t.after(host.stop);
  const { page } = await openTab(t, site.browser, [site.url, host.url], options);
  await page.goto(host.url);
  return page;
}

function generate(t, files, ...args) {
  const cwd = folderOf(t, files);
  execFileSync(siteGenerators(), ["-m", ...args], { cwd });
  return path.join(cwd, "site");
}

test("plain HTML, with scripts and without", async (t) => {
  const pages = recipe("Plain HTML", site.url);
  const embed = await useRecipe(await visit(t, undefined, pages));
  await embed.button("Reset").click();
  await embed.settled();
  assert.equal(await embed.scores("pycg"), "Precision 50% Recall 100%");

  const plain = await visit(t, undefined, pages, { javaScriptEnabled: false });
  const text = await plain.locator("call-scope").innerText();
  assert.match(text, /action = second[^]*def first/);
  assert.doesNotMatch(text, /util\.second/, "the truth stays hidden");
});

test("MkDocs", async (t) => {
  const files = recipe("MkDocs", site.url);
  // The theme would fetch its highlighter from the internet.
  files["mkdocs.yml"] += "theme: { name: mkdocs, highlightjs: false }\n";
  await useRecipe(await visit(t, generate(t, files, "mkdocs", "build", "--strict", "--quiet")));
});

test("Sphinx", async (t) => {
  const page = await visit(t, generate(t, recipe("Sphinx", site.url), "sphinx", "-W", "-q", ".", "site"));
  assert.equal(await page.locator("call-scope span.linenos").count(), 5);
  await useRecipe(page);
});

test("reveal.js, on a scaled slide", async (t) => {
  const page = await visit(t, ROOT, recipe("reveal.js", site.url), { viewport: { width: 1600, height: 1000 } });
  await new Embed(page.locator("call-scope")).settled();
  await page.locator("call-scope .hljs-ln").waitFor({ state: "attached" });
  assert.ok((await page.evaluate("Reveal.getScale()")) > 1.2);
  const embed = await useRecipe(page);
  assert.ok(await embed.isDark(), "it takes to the black theme");

  const { y, height } = await embed.locator(".widget").boundingBox();
  assert.ok(y >= 0 && y + height <= 1000, "it fits on its slide");
  assert.ok(await embed.locator("callscope-results").evaluate((part) => part.scrollHeight <= part.clientHeight));
  await embed.locator(".cm-line").nth(2).click();
  await page.keyboard.type(" # here");
  assert.match(await embed.code(), /action = first # here\n/, "a click lands on its line");

  const slide = () => page.evaluate("Reveal.getIndices().h");
  await page.keyboard.press("ArrowRight");
  await embed.locator("svg.graph").first().press("ArrowRight");
  assert.equal(await slide(), 0);
  await page.keyboard.press("PageDown");
  assert.equal(await slide(), 1);
});
