// embed.html, and the snippets that the playground writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
import { Embed, openTab, useSharedSite } from "./embeds.js";
import { codeLink } from "./playground.js";
import { recipe } from "./recipes.js";
import { serve } from "./site.js";

const site = useSharedSite();

const framed = (page) => new Embed(page.frameLocator("iframe").locator("call-scope"));

test("the frame tells its parent its height and its score", async (t) => {
  const host = await serve(undefined, { pages: recipe("The iframe", site.url) });
  t.after(host.stop);
  const options = { viewport: { width: 375, height: 700 }, colorScheme: "dark" };
  const { page } = await openTab(t, site.browser, [site.url, host.url], options);
  await page.addInitScript(() => {
    window.messages = [];
    addEventListener("message", ({ data }) => window.messages.push(data));
  });
  await page.goto(`${host.url}frame.html`);
  const embed = await framed(page).settled();
  assert.equal(await embed.isDark(), false);
  const fitted = async () => {
    const frame = page.frames()[1];
    await frame.waitForFunction(() => Math.ceil(document.body.getBoundingClientRect().height) === innerHeight);
    return frame.evaluate(() => innerHeight);
  };
  const asking = await fitted();

  await embed.button("Mark my answer").click();
  await page.waitForFunction(() => window.messages.some(({ type }) => type === "callscope-score"));
  assert.notEqual(await fitted(), asking);
  const messages = await page.evaluate(() => window.messages);
  const { score } = messages.find(({ type }) => type === "callscope-score");
  assert.deepEqual([score.target, score.recall, score.exact], ["truth", 0, false]);
  assert.ok(messages.some(({ subject, height }) => subject === "lti.frameResize" && height === asking));

  const go = async (fragment) => {
    await page.frames()[1].evaluate((fragment) => location.replace(fragment), fragment);
    return embed.settled();
  };
  await go("#theme=auto&code=len([])&readonly&algorithms=pycg");
  assert.deepEqual([await embed.code(), await embed.edges("pycg")], ["len([])", ["main-><builtin>.len"]]);
  await embed.locator(".widget.dark").waitFor();
  assert.match(await (await go("#")).locator("[role=alert]").innerText(), /it has no code=, case= or v1= part/);
});

test("a frame of another origin is drawn while its top edge is off screen", async (t) => {
  const frame = `<iframe src="${site.url}embed.html#code=len([])" style="display: block; height: 600px"></iframe>`;
  const host = await serve(undefined, { pages: { "index.html": `<body style="margin-top: -200px">${frame}` } });
  t.after(host.stop);
  const { page } = await openTab(t, site.browser, [site.url, host.url]);
  await page.goto(host.url);
  assert.deepEqual(await (await framed(page).settled()).edges("pycg"), ["main-><builtin>.len"]);
});

test("the Embed dialog writes snippets that work in another page", async (t) => {
  const code = 'def __a__(): ...\n\n\nif 1 < 2 & 3:\n    __a__("</pre></call-scope><script>&amp; *é*")\n';
  const truth = encodeURIComponent('{"main": ["main.__a__", "<builtin>.len"]}');
  const host = await serve();
  t.after(host.stop);
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, requests } = await openTab(t, site.browser, [site.url, host.url], { permissions });
  await page.goto(`${site.url}${codeLink(code)}&algorithms=pycg,cha&truth=${truth}`);
  await page.locator("[data-status=done]").first().waitFor();
  assert.deepEqual(
    requests.filter((url) => url.includes("embed")),
    [],
  );

  const entries = await page.evaluate(() => history.length);
  await page.getByRole("button", { name: "Embed" }).click();
  const dialog = page.getByRole("dialog");
  const copy = async () => {
    await dialog.getByRole("button", { name: "Copy" }).click();
    await dialog.getByText("Copied to the clipboard.").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await dialog.getByLabel("Theme").selectOption("dark");
  await dialog.getByLabel("View").selectOption("table");
  await dialog.getByLabel("Read-only").check();
  await framed(page).locator(".dark callscope-table").waitFor();
  const script = await copy();
  assert.match(script, /<call-scope algorithms="pycg cha" view="table" theme="dark" readonly>/);
  await dialog.getByRole("button", { name: "Iframe" }).click();
  await dialog.getByLabel("Exercise").selectOption("cha");
  await framed(page).locator("[data-exercise=asking]").waitFor();
  const frame = await copy();
  assert.equal(await page.evaluate(() => history.length), entries);

  // No attribute says where to start, so this snippet must hold a link.
  await page.keyboard.press("Escape");
  await page.goto(`${site.url}#code=def%20a():%20len([])%0Adef%20b():%20a()&algorithms=pycg&entries=main.a`);
  await page.locator('[data-edge="main.a-><builtin>.len"]').waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Embed" }).click();
  const scoped = await copy();

  const markdown = new MarkdownIt({ html: true }).render([script, scoped, frame].join("\n\n"));
  host.pages["index.html"] = `<!doctype html><meta charset="utf-8">${markdown}`;
  await page.goto(host.url);
  const [first, second] = [0, 1].map((n) => new Embed(page.locator("call-scope").nth(n)));
  assert.equal(await (await first.reached()).code(), code);
  assert.ok(await first.isDark());
  await first.button("Graphs").click();
  assert.equal(await first.scores("pycg"), "Precision 100% Recall 50%");
  assert.deepEqual(await (await second.reached()).edges("pycg"), ["main.a-><builtin>.len"]);

  await page.locator("iframe").scrollIntoViewIfNeeded();
  await framed(page).element.getByText("Which edges does CHA report?").waitFor();
  assert.equal(await framed(page).code(), code);
});
