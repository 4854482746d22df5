// One page on another origin, with ten elements, a strict policy and styles that would ruin them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Embed, openTab, useSharedSite } from "./embeds.js";
import { recipe } from "./recipes.js";
import { serve } from "./site.js";

const site = useSharedSite();

const program = (name) => `<pre>def ${name}(): ...\ndef other(): ...\nf = other\nf = ${name}\nf()</pre>`;
const HOSTILE = `html { font-size: 40px } body { margin: 0; color: #222; font: italic 2em cursive; text-align: right;
  letter-spacing: 4px; text-transform: uppercase; white-space: pre-wrap; --text: red; --columns: 9 }
  button, svg, header, .card, .pane, .cm-line { display: none !important } #gap { height: 3000px }`;

/** Code as highlighters emit it. Each stands for `def a():`, `    pass`, an empty line and `a()`. */
const HIGHLIGHTED = {
  "Pygments' table": `<div class="highlight"><table class="highlighttable"><tr><td class="linenos"><div class="linenodiv"><pre>1\n2</pre></div></td><td class="code"><div><pre><span></span><button>Copy</button><code><span class="k">def</span> a():\n    pass\n\na()\n</code></pre></div></td></tr></table></div>`,
  "Pandoc's spans": `<div class="code-with-filename"><div class="code-with-filename-file"><pre><strong>main.py</strong></pre></div><pre><code><span><a href="#1"></a>def a():</span>\n<span>    pass<a class="code-annotation-anchor">1</a></span>\n<span></span>\n<span>a()</span></code><button>Copy</button></pre></div>`,
  "a rich-text editor": `<pre>def a():<br>&nbsp; &nbsp; pass<br><br>a()</pre>`,
  "HTML indented with tabs": `<pre>\n\n\t\tdef a():\n\t\t    pass\n\t\n\t\ta()\n\t</pre>`,
};

const MISTAKES = [
  [{ algorithms: "pycg jarvys" }, /“jarvys” is not a value of algorithms\. Choose from: pycg, /],
  [{ view: "grid" }, /“grid” is not a value of view/],
  [{ theme: "blue" }, /“blue” is not a value of theme/],
  [{ language: "python" }, /“python” is not a value of language/],
  [{ step: "-1" }, /whole number/],
  [{ edge: "main.f" }, /a caller and a callee/],
  [{ exercise: "" }, /needs a truth/],
  [{ case: "args/nothing" }, /no case “args\/nothing”/],
  [{ link: "#v1=abc.def" }, /damaged or cut short/],
  [{ playground: "javascript:void 0" }, /takes a web address/],
];

function watchHost() {
  window.seen = { violations: [], storage: [], calls: [], keys: [] };
  addEventListener("securitypolicyviolation", (event) =>
    window.seen.violations.push(`${event.violatedDirective} ${event.sourceFile}:${event.columnNumber}`),
  );
  addEventListener("keydown", ({ key }) => window.seen.keys.push(key));
  for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
    Object.defineProperty(window, name, { get: () => void window.seen.storage.push(name) });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    window.seen.calls.push({ name: message.name, workspace: message.args?.[0] });
    postMessage.call(this, message);
  };
}

test("ten elements on another origin's page", async (t) => {
  const elements = Array.from(
    { length: 10 },
    (_, n) => `<call-scope algorithms="pycg jarvis">${program(`f${n}`)}</call-scope>`,
  );
  const html = `<!doctype html><html><head><meta charset="utf-8"><style nonce="host">${HOSTILE}</style>
    <script type="module" src="${site.url}embed.js"></script><script type="module" src="${site.url}embed.js?again"></script>
    </head><body><div id="gap"></div>${elements.join("")}</body></html>`;
  const allowed = recipe("Serving it", site.url)["policy.txt"].replaceAll("\n", " ");
  const headers = { "content-security-policy": `default-src 'none'; style-src 'nonce-host'; ${allowed}` };
  const host = await serve(undefined, { pages: { "index.html": html }, headers });
  t.after(host.stop);
  const { page, context, requests } = await openTab(t, site.browser, [site.url, host.url]);
  await page.addInitScript(watchHost);
  await page.goto(`${host.url}#mine`);
  const embeds = elements.map((_, n) => new Embed(page.locator("call-scope").nth(n)));
  const hostState = () =>
    page.evaluate(() => ({
      address: location.href,
      history: history.length,
      html: document.documentElement.outerHTML,
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
      fonts: document.fonts.size,
    }));
  const untouched = await hostState();

  await t.test("only a tiny script loads until one is scrolled to", async () => {
    await page.waitForLoadState("networkidle");
    assert.deepEqual(requests.slice(1).sort(), [`${site.url}embed.js`, `${site.url}embed.js?again`]);
    assert.ok((await (await fetch(`${site.url}embed.js`)).text()).length < 2000);
    assert.match(await embeds[9].element.innerText(), /def f9/i, "the plain code shows meanwhile");
  });

  await t.test("a failed download can be tried again", async () => {
    await context.route(/callscope_bg.*\.wasm/, (route) => route.abort(), { times: 1 });
    await embeds[0].reached();
    assert.match(await embeds[0].locator("[role=alert]").innerText(), /could not start: its WebAssembly module/);
    await embeds[0].button("Try again").click();
    await embeds[0].locator("[data-status=done]").first().waitFor();
  });

  await t.test("each shows its own program, through one worker", async () => {
    for (const [n, embed] of embeds.entries()) {
      await embed.reached();
      assert.deepEqual(await embed.edges("jarvis"), [`main->main.f${n}`]);
    }
    assert.equal(page.workers().length, 1);
    assert.equal(requests.filter((url) => url.endsWith(".wasm")).length, 2, "once more than the failure");
  });

  await t.test("the host is left alone, and cannot restyle them", async () => {
    await embeds[0].type("other()");
    assert.deepEqual(await embeds[0].edges("jarvis"), ["main->main.f0", "main->main.other"]);
    assert.deepEqual(await hostState(), untouched);
    assert.deepEqual(await page.evaluate(() => window.seen.keys), []);
    const style = await embeds[0].button("Table").evaluate((button) => {
      const { fontSize, fontStyle, textTransform, letterSpacing } = getComputedStyle(button.parentElement);
      return [fontSize, fontStyle, textTransform, letterSpacing];
    });
    assert.deepEqual(style, ["14px", "normal", "none", "normal"]);

    await embeds[0].locator("svg.graph").first().hover();
    const top = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction((top) => scrollY > top, top);
  });

  await t.test("edits outlast a new theme, a move and a reset that is undone", async () => {
    const [embed] = embeds;
    const edited = await embed.code();
    assert.equal(await embed.isDark(), false);
    await page.evaluate(() => (document.body.style.color = "oklch(95% 0 0)"));
    await embed.locator(".widget.dark").waitFor();
    assert.equal(await (await embed.set({ theme: "light" })).isDark(), false);
    await embed.element.evaluate((element) => document.querySelector("#gap").after(element));
    await embed.settled();
    assert.equal(await embed.code(), edited);

    await embed.button("Reset").click();
    assert.deepEqual(await (await embed.settled()).edges("jarvis"), ["main->main.f0"]);
    await embed.button("Undo").click();
    assert.equal(await (await embed.settled()).code(), edited);
  });

  await t.test("its link opens the edited code in the playground", async () => {
    await embeds[0].button("Table").click();
    const link = embeds[0].element.getByRole("link", { name: "Open in the playground" });
    const [tab] = await Promise.all([context.waitForEvent("page"), link.click()]);
    await tab.locator("callscope-table").waitFor();
    assert.equal((await tab.locator(".cm-line").allTextContents()).join("\n"), await embeds[0].code());
    await tab.close();
  });

  await t.test("one that crashes the worker costs the others nothing", async () => {
    // The parser then fails in the middle of its work.
    await context.route(/tables.*\.wasm/, (route) => route.abort());
    await page.evaluate(() => {
      for (const [n, pre] of [...document.querySelectorAll("pre")].slice(1, 5).entries())
        pre.append(n === 2 ? '\n"\\N{BULLET}"' : "\nother()");
    });
    for (const n of [1, 2, 4])
      assert.deepEqual(await (await embeds[n].settled()).edges("jarvis"), [`main->main.f${n}`, "main->main.other"]);
    assert.match(await (await embeds[3].settled()).locator(".pane").first().innerText(), /could not be downloaded/);
    await context.unroute(/tables.*\.wasm/);
    await embeds[3].button("Try again").first().click();
    assert.deepEqual(await (await embeds[3].settled()).edges("jarvis"), ["main->main.f3"]);
    assert.equal(page.workers().length, 1);
  });

  await t.test("it follows its attributes, and names a wrong one", async () => {
    const embed = await embeds[5].reached();
    for (const [attributes, message] of MISTAKES) {
      await embed.set(attributes);
      await embed.locator("[role=alert]").filter({ hasText: message }).waitFor();
      assert.ok(await embed.locator("pre").isVisible(), "the code is still there to read");
      await embed.element.evaluate((element, [name]) => element.removeAttribute(name), Object.keys(attributes));
    }
    await embed.set({ algorithms: "cha", case: "args/callback", view: "table", readonly: "", playground: "none" });
    assert.equal(await embed.locator("[data-algorithm]").count(), 1);
    assert.ok(await embed.locator("callscope-table").isVisible());
    assert.equal(await embed.element.getByRole("link").count(), 0);
    const code = await embed.code();
    await embed.type("x");
    assert.equal(await embed.code(), code);
  });

  await t.test("it opens at an edge, and at a step", async () => {
    const embed = await (await embeds[4].reached()).set({ edge: "main -> main.f4", algorithm: "jarvis" });
    await embed
      .locator(".explanation[aria-busy=false]")
      .filter({ hasText: /JARVIS finds this edge[^]*f = f4/ })
      .waitFor();
    await embed.set({ edge: null, algorithm: "cha", step: "1" });
    await embed.locator(".states[aria-busy=false]").waitFor();
    assert.equal(await embed.button("CHA").getAttribute("aria-pressed"), "true");
    await embed.button("Step forward").click();
    assert.match(await embed.locator(".position").innerText(), /^2 of/);
  });

  await t.test("it reads what highlighters emit, and names a wrong block", async () => {
    const embed = await embeds[6].reached();
    const fill = async (html) => {
      await embed.element.evaluate((element, html) => (element.innerHTML = html), html);
      return embed.settled();
    };
    for (const [name, html] of Object.entries(HIGHLIGHTED)) {
      await fill("");
      assert.match(await embed.locator("[role=alert]").innerText(), /There is no code/);
      assert.equal(await (await fill(html)).code(), "def a():\n    pass\n\na()\n", name);
    }
    const message = async (html) => (await fill(html)).locator("[role=alert]").innerText();
    assert.match(await message("<pre>a</pre><pre>b</pre>"), /Two blocks are main\.py/);
    assert.match(await message('<pre data-file="../a.py">a</pre>'), /not the path of a Python file/);
    await fill('<pre>def a(): len([])\na() +</pre><pre data-truth="project">{"main": ["main.a"]}</pre>');
    assert.equal(await embed.scores("pycg"), "Precision 100% Recall 100%");
  });

  await t.test("an exercise tells the page its score", async () => {
    const embed = await (await embeds[7].reached()).set({ exercise: "pycg" });
    await embed.locator("[data-exercise=asking]").waitFor();
    await page.evaluate(() =>
      document.addEventListener("callscope-score", ({ target, detail }) => (window.score = [target.localName, detail])),
    );
    assert.equal(await embed.element.getByRole("link").count(), 0, "the playground would give the answer");
    await embed.element.getByRole("checkbox", { name: "f7" }).check();
    await embed.button("Mark my answer").click();
    const edges = { right: [["main", "main.f7"]], false: [], missed: [["main", "main.other"]], unjudged: [] };
    const detail = { target: "pycg", attempt: 1, exact: false, precision: 1, recall: 0.5, ...edges };
    assert.deepEqual(await page.evaluate(() => window.score), ["call-scope", detail]);
  });

  await t.test("it lays itself out by its own width", async () => {
    const embed = await embeds[8].reached();
    const isStacked = async (width) => {
      await embed.element.evaluate((element, width) => (element.style.width = `${width}px`), width);
      const [code, results] = await Promise.all(
        [".code", "callscope-results"].map((part) => embed.locator(part).boundingBox()),
      );
      const spill = await embed
        .locator(".parts, callscope-results, .widget-foot, .pane")
        .evaluateAll((parts) => parts.map((part) => part.scrollWidth - part.clientWidth));
      assert.equal(Math.max(...spill), 0, `at ${width} px`);
      return results.y >= code.y + code.height;
    };
    assert.deepEqual([await isStacked(343), await isStacked(700), await isStacked(960)], [true, true, false]);
  });

  await t.test("a removed element frees its workspace", async () => {
    await embeds[9].type("other()");
    const id = await page.evaluate(() => window.seen.calls.findLast(({ name }) => name === "setFiles").workspace);
    await embeds[9].element.evaluate((element) => element.remove());
    await page.waitForFunction(
      (id) => window.seen.calls.some(({ name, workspace }) => name === "closeWorkspace" && workspace === id),
      id,
    );
  });

  await t.test("all this kept to the policy, with no cookie and no storage", async () => {
    assert.equal(await page.locator("head > *").count(), 4);
    const { violations, storage } = await page.evaluate(() => window.seen);
    assert.deepEqual(
      { violations, storage, cookies: await context.cookies() },
      { violations: [], storage: [], cookies: [] },
    );
  });
});
