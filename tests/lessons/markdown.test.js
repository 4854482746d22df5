import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { readLesson } from "../../scripts/lesson/markdown.js";
import { lessonFiles, renderLesson, writeLessons } from "../../scripts/lessons.js";

const fence = (info, text = "") => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;

test("a block, its further files and its truth become one element", () => {
  const { html } = readLesson(
    fence(`python callscope algorithms="pycg cha" edge='f -> util.g' readonly`, 'f(1 < 2, "</pre>")') +
      fence("python file=util.py", "def g(): pass") +
      fence("truth counted=builtins", "main -> f, <builtin>.len\nf → util.g\nmain -> <lambda1>"),
  );
  const truth = { main: ["main.f", "<builtin>.len", "main.<lambda1>"], "main.f": ["util.g"] };
  const escaped = (text) => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
  assert.equal(
    html,
    '<call-scope algorithms="pycg cha" edge="main.f-&gt;util.g" readonly>' +
      `<pre data-file="main.py"><code>${escaped('f(1 < 2, "</pre>")')}</code></pre>` +
      '<pre data-file="util.py"><code>def g(): pass</code></pre>' +
      `<pre data-truth="builtins" hidden>${escaped(JSON.stringify(truth))}</pre></call-scope>\n`,
  );
});

test("an empty block shows the last program again, with options of its own", () => {
  const markdown = fence("python callscope readonly", "f()") + fence("truth", '{"main": ["main.f"]}');
  const [first, second] = readLesson(markdown + fence("callscope view=steps")).examples.map(({ embed }) => embed);
  assert.deepEqual(second, { ...first, attributes: { view: "steps" } });
  assert.deepEqual(second.truth, { main: ["main.f"] });
});

test("a claim reads as it was written, and braces in code are left alone", () => {
  const markdown = `${fence("callscope", "f()")}So {{CHA misses\nmain -> C.__init__}}, unlike \`{{this}}\`.`;
  const { html, examples } = readLesson(markdown);
  assert.match(
    html,
    /So <span class="claim">CHA misses <code>main → C.__init__<\/code><\/span>, unlike <code>{{this}}/,
  );
  assert.deepEqual(examples[0].claims, [{ text: "CHA misses main -> C.__init__", line: 5 }]);
});

test("a file from Windows reads the same", () => {
  const markdown = readFileSync(lessonFiles()[0], "utf8");
  assert.deepEqual(readLesson(`\uFEFF${markdown.replaceAll("\n", "\r\n")}`), readLesson(markdown));
});

test("a mistake is reported with its line", () => {
  const program = fence("python callscope", "f()");
  for (const [markdown, message] of [
    [fence("python callscope algoritms=cha", "f()"), /^Line 1: “algoritms” is not an option/],
    [fence("python callscope"), /^Line 1: .* no earlier program/],
    [`${program}Text.\n\n${fence("truth", "main -> f")}`, /^Line 7: .* straight after a callscope block/],
    [program + fence("truth", "main calls f"), /^Line 5: “main calls f” is not of the form/],
    [program + fence("truth", "{main"), /^Line 5: The truth is not JSON/],
    [program + fence("truth", '{"main": "main.f"}'), /^Line 5: .* a list of names/],
    [program + fence("truth counted=some", "main -> f"), /^Line 5: “counted” is one of/],
    ["# Title\n\n{{CHA is exact}}", /^Line 3: .* no program stands above it/],
  ])
    assert.throws(() => readLesson(markdown), { message });
});

test("a lesson that stands alone refers to nothing but its script", () => {
  const page = renderLesson(`# A & B\n\n${fence("callscope", "f()")}`, { script: "<script>start()</script>" });
  assert.match(page, /<title>A &amp; B/);
  assert.match(page, /<script>start\(\)<\/script>/);
  assert.doesNotMatch(page, /\b(src|href)=|url\(|@import/);
});

test("the site's lessons are chained in order, and each has an exercise and something to try", (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "lessons-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeLessons(folder);
  const read = (name) => readFileSync(path.join(folder, name), "utf8");
  const names = [...read("index.html").matchAll(/<li><a href="(.*?)"/g)].map(([, name]) => name);
  assert.ok(names.length >= 13);
  assert.equal(readdirSync(folder).filter((name) => name.endsWith(".html")).length, names.length + 1);
  for (const [index, name] of names.entries()) {
    const page = read(name);
    assert.equal(/rel="prev" href="(.*?)"/.exec(page)[1], names[index - 1] ?? "index.html");
    assert.equal(/rel="next" href="(.*?)"/.exec(page)?.[1], names[index + 1]);
    assert.match(page, /<call-scope[^>]* exercise/);
    assert.match(page, /<pre class="edit">/);
    for (const [, font] of page.matchAll(/url\("(.*?)"\)/g)) assert.ok(existsSync(path.join(folder, font)), font);
  }
});
