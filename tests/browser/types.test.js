import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();

const VALIDATOR = `import re

def url_regex():
    cache = None
    if cache is None:
        cache = re.compile(r"p")
    return cache

def validate(url):
    m = url_regex().match(url)
    if m.end() != len(url):
        raise Exception(m.end())

validate("p abcd")
`;

async function opinion({ page }, algorithm) {
  const cell = page.locator(`[data-types-of=${algorithm}] td:has(code)`);
  return (await cell.innerText()).replace(/\s+/g, " ").trim();
}

/** Puts the cursor in a line, and asks by keyboard. */
async function ask({ page }, line, column) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  for (const [key, times] of [
    ["ArrowDown", line - 1],
    ["ArrowRight", column - 1],
  ])
    for (let time = 0; time < times; time++) await page.keyboard.press(key);
  await page.keyboard.press("F2");
}

async function evaluate(playground, label) {
  await playground.button(label).click();
  await playground.page.locator("[data-evaluation=idle]", { hasText: "Evaluated" }).waitFor({ timeout: 120_000 });
  await playground.settled();
}

test("a name shows what each algorithm thinks it holds, by pointer and by keyboard", async (t) => {
  const playground = await open(t, {
    fragment: codeLink('def same(x): return x\nnumber = same(1)\ntext = same("a")\n'),
  });
  const { page } = playground;
  await page
    .locator(".cm-line")
    .nth(1)
    .hover({ position: { x: 25, y: 8 } });
  assert.equal(await opinion(playground, "andersen"), "int | str");
  assert.equal(await opinion(playground, "fusion"), "int");

  await page.mouse.move(0, 0);
  await page.locator(".type-hint").waitFor({ state: "detached" });
  await ask(playground, 3, 9);
  assert.equal(await opinion(playground, "fusion"), "callable returns int | str");
  await page.keyboard.press("Escape");
  await page.locator(".type-hint").waitFor({ state: "detached" });

  await playground.write("text = 1.5\n");
  await ask(playground, 3, 1);
  assert.equal(await opinion(playground, "andersen"), "float | int | str");
});

test("an attribute shows its field, and a container its items", async (t) => {
  const code = 'class Dog:\n    pass\nrex = Dog()\nrex.tail = 1.5\nbowl = {"food": rex, "left": 2}\n';
  const playground = await open(t, { fragment: codeLink(code) });
  await ask(playground, 4, 6);
  assert.equal(await opinion(playground, "fusion"), "float");
  assert.match(await playground.page.locator(".type-hint p").first().innerText(), /field of main\.Dog/);
  await playground.page.keyboard.press("Escape");
  await playground.page.locator(".type-hint").waitFor({ state: "detached" });
  await ask(playground, 5, 2);
  assert.equal(await opinion(playground, "fusion"), "dict ['food'] main.Dog ['left'] int");
});

test("a click, and only a click, evaluates the paper's example", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(VALIDATOR)}&algorithms=andersen` });
  const { page } = playground;
  const methods = async () => (await playground.edges("andersen")).filter((edge) => /->re\.[A-Z]/.test(edge));
  const loaded = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  assert.deepEqual(await methods(), []);
  assert.doesNotMatch(await loaded(), /pyodide|sandbox/);

  await evaluate(playground, "Evaluate library calls");
  const expected = ["main.validate->re.Match.end", "main.validate->re.Pattern.match"];
  assert.deepEqual(await methods(), expected);
  await ask(playground, 10, 5);
  assert.equal(await opinion(playground, "andersen"), "re.Match");

  // An edit keeps the answers, and asks nothing by itself. The first of the new expressions never ends.
  await playground.write('re.match("(a*)*b", "a" * 60)\nre.match("q", "q").span()\n');
  assert.deepEqual(await methods(), expected);
  await evaluate(playground, "Evaluate what is new");
  assert.deepEqual(await methods(), ["main->re.Match.span", ...expected]);

  await playground.press("Turn off");
  assert.deepEqual(await methods(), []);
});
