import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { lessonFiles } from "../../scripts/lessons.js";
import { ROOT } from "../../scripts/shell.js";
import { pageOf } from "../../scripts/standalone/page.js";
import { Embed, openTab, WITHOUT_OPTIMISING } from "../browser/embeds.js";
import { folderOf } from "../browser/recipes.js";
import { startBrowser } from "../browser/site.js";

const FENCE = "```";
const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="12" height="12"/>';

let browser;
before(async () => (browser = await startBrowser([WITHOUT_OPTIMISING])));
after(() => browser?.close());

/** As `npm run standalone` does from `folder`, once the wasm package is built. */
function standalone(folder, ...args) {
  const env = { ...process.env, INIT_CWD: folder };
  return spawnSync(process.execPath, ["scripts/standalone.js", ...args], { cwd: ROOT, env, encoding: "utf8" });
}

/** Any request but that for the file itself fails the test. */
async function writeAndOpen(t, files, ...args) {
  const folder = folderOf(t, files);
  const { status, stderr } = standalone(folder, ...args, "-o", "out/page.html");
  assert.equal(status, 0, stderr);
  const file = path.join(folder, "out/page.html");
  assert.ok(statSync(file).size < 4_500_000);
  const address = pathToFileURL(file).href;
  const { page } = await openTab(t, browser, [address], { offline: true });
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  t.after(() => assert.deepEqual(logged, []));
  await page.goto(address);
  return page;
}

test("a lecturer's own lesson works from file://, with its image, a case and an exercise", async (t) => {
  const markdown = [
    "# Week 4\n\n![A square](my%20figure.svg)\n",
    `${FENCE}python callscope algorithms=pycg\ndef dot(): ...\ndef dash(): ...\n{"•": dot, "-": dash}["\\N{BULLET}"]()\n${FENCE}\n`,
    '<call-scope case="args/callback" exercise></call-scope>\n',
  ].join("\n");
  const page = await writeAndOpen(t, { "week 4/notes.md": markdown, "week 4/my figure.svg": IMAGE }, "week 4/notes.md");
  assert.equal(await page.getByAltText("A square").evaluate((image) => image.naturalWidth), 12);
  const [example, exercise] = [0, 1].map((n) => new Embed(page.locator("call-scope").nth(n)));
  assert.deepEqual(await (await example.reached()).edges("pycg"), ["main->main.dot"]);
  await example.type("dash()");
  assert.deepEqual(await example.edges("pycg"), ["main->main.dash", "main->main.dot"]);
  assert.equal(await example.button("Run for ground truth").count(), 0);
  await example.button("Steps").click();
  await example.button("To the end").click();
  assert.match(await example.locator(".position").innerText(), /^([1-9]\d*) of \1$/);
  await (await exercise.reached()).button("Mark my answer").click();
  await exercise.locator("[data-exercise=marked]").waitFor();
});

test("a folder works from file://, with its truth", async (t) => {
  const files = {
    "my_app/main.py": 'from shop import cart\ncart.add("</script><!--")\n',
    "my_app/shop/__init__.py": "",
    "my_app/shop/cart.py": Buffer.from("# coding: latin-1\ndef add(item): caf\xe9()\ndef caf\xe9(): ...\n", "latin1"),
    "my_app/.venv/junk.py": "print(1)",
    "my_app/env/pyvenv.cfg": "",
    "my_app/env/junk.py": "print(1)",
    "my_app/.gitignore": "made.py",
    "my_app/made.py": "print(1)",
    "my_app/callgraph.json": '{"main": ["shop.cart.add"]}',
  };
  const page = await writeAndOpen(t, files, "my_app", "--algorithms", "pycg");
  const embed = await new Embed(page.locator("call-scope")).reached();
  assert.equal(await page.locator("h1").innerText(), "my_app");
  assert.deepEqual(await embed.edges("pycg"), ["main->shop.cart.add", "shop.cart.add->shop.cart.café"]);
  assert.equal(await embed.scores("pycg"), "Precision 50% Recall 100%");
});

test("a bundled lesson, a bundled case and a file are found by name", async (t) => {
  const [first] = lessonFiles();
  const title = /^# (.*)/.exec(readFileSync(first, "utf8"))[1];
  const name = path.basename(first, ".md");
  for (const what of [name, "1", name.slice(2)]) assert.ok((await pageOf(what, {})).includes(`<h1>${title}</h1>`));
  assert.match(await pageOf("args/callback", { exercise: "truth" }), /<call-scope exercise="truth">[^]*def do_chore/);
  const file = path.join(folderOf(t, { "tool.py": "1 < 2" }), "tool.py");
  assert.match(await pageOf(file, {}), /<pre data-file="tool.py">\n1 &lt; 2\n<\/pre>/);
  const zip = path.join(folderOf(t, { "a.zip": zipSync({ "a.py": strToU8("f()") }) }), "a.zip");
  assert.match(await pageOf(zip, {}), /<pre data-file="a.py">\nf\(\)/);
  const odd = await pageOf(path.join(folderOf(t, { '<img src="x">.py': "" }), '<img src="x">.py'), {});
  assert.match(odd, /<h1>&lt;img/);
  assert.doesNotMatch(odd, /<img src/);
});

test("a mistake is named, and nothing is written", async (t) => {
  const folder = folderOf(t, {
    "a.py": "",
    "empty/notes.txt": "",
    "absent.md": "![](gone.png)",
    "remote.md": "![](https://example.org/a.png)",
    "typo.md": `${FENCE}python callscope algorithms=jarvys\n1\n${FENCE}`,
  });
  const within = (name, attributes = {}) => pageOf(path.join(folder, name), attributes);
  await assert.rejects(pageOf("nothing", {}), /no file, folder, bundled case or lesson\. The lessons are: 1-/);
  await assert.rejects(pageOf("1", { view: "table" }), /--view is for an example/);
  await assert.rejects(within("empty"), /empty holds no Python file/);
  await assert.rejects(within("a.py", { exercise: "truth" }), /needs a truth/);
  await assert.rejects(within("absent.md"), /gone\.png is not in/);
  await assert.rejects(within("remote.md"), /would need the network/);
  await assert.rejects(within("typo.md"), /Line 1: “jarvys” is not a value of algorithms/);

  const { status, stderr } = standalone(folder, "a.py", "--algorithms", "jarvys", "-o", "a.html");
  assert.deepEqual([status, stderr.split(".")[0]], [1, "“jarvys” is not a value of algorithms"]);
  assert.equal(existsSync(path.join(folder, "a.html")), false);
  assert.match(standalone(folder, "a.py", "-o", "a.py").stderr, /must be an \.html file/);
});
