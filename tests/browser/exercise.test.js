import assert from "node:assert/strict";
import { test } from "node:test";
import { fence, live, useCourse } from "./course.js";

const visit = useCourse();

/** PyCG adds `run -> spare`, and CHA misses `run -> work`. */
const CODE = "def work(): pass\ndef spare(): pass\ndef run(job):\n    job()\njob = spare\njob = work\nrun(job)";
const TRUTH = "main -> run\nrun -> work";
const exercise = (options, truth = TRUTH, code = CODE) =>
  fence(`python callscope ${options}`, code) + (truth ? fence("truth", truth) : "");

const button = (element, name) => element.getByRole("button", { name, exact: true });
const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

async function guess(element, caller, ...callees) {
  await element.getByRole("radio", { name: new RegExp(`^${caller}\\b`) }).check();
  for (const name of callees) await element.getByRole("checkbox", { name, exact: true }).click();
}

async function submit(element) {
  await element.page().evaluate(() => {
    window.score = new Promise((resolve) => addEventListener("callscope-score", resolve, { once: true }));
  });
  await button(element, "Mark my answer").click();
  await element.locator("[data-exercise=marked]").waitFor();
  return element.page().evaluate(async () => (await window.score).detail);
}

/** All that the element has drawn, without the numbers that differ from one element to the next. */
const drawnBy = (element) =>
  element.evaluate(({ shadowRoot }) => shadowRoot.innerHTML.replace(/<!--.*?-->|cm-[\w-]*\d+| style="[^"]*"/g, ""));

test("the answer is hidden until the student's edges are marked, and each mistake is explained", async (t) => {
  const page = await visit(t, {
    markdown:
      exercise('algorithms="cha pycg" edge="run -> work" exercise', '{"main": ["run"], "run": ["work"]}') +
      exercise('algorithms="cha pycg" edge="main -> run" exercise', "main -> spare\nspare -> spare, work"),
  });
  const [first, second] = await page.locator("call-scope").all();
  await live(second);
  await live(first);
  assert.equal(await drawnBy(first), await drawnBy(second), "What is drawn depends on the answer.");
  assert.equal(await first.getByRole("button", { name: /truth/i }).count(), 0);
  assert.equal(await first.getByRole("link").count(), 0);
  const askForTypes = async () => {
    await first.locator(".cm-line", { hasText: "job()" }).click({ position: { x: 50, y: 8 } });
    await page.keyboard.press("F2");
  };
  await askForTypes();

  await guess(first, "run", "spare", "run", "run");
  await guess(first, "main", "run", "work", "spare");
  await button(first, "Remove main → spare").click();
  assert.equal(await first.getByRole("checkbox", { name: "spare" }).isChecked(), false);
  assert.equal(await second.getByRole("checkbox", { checked: true }).count(), 0);
  assert.equal(await first.locator(".type-hint").count(), 0);
  assert.deepEqual(await submit(first), {
    target: "truth",
    attempt: 1,
    right: [["main", "main.run"]],
    false: [
      ["main", "main.work"],
      ["main.run", "main.spare"],
    ],
    missed: [["main.run", "main.work"]],
    unjudged: [],
    precision: 1 / 3,
    recall: 1 / 2,
    exact: false,
  });
  assert.equal(
    await textOf(first.locator(".figures")),
    "3 mistakes. 1 right 2 false 1 missed Precision 33% Recall 50%",
  );
  const mistake = (key) => first.locator(`[data-call="${key}"]`);
  assert.match(await textOf(mistake("main->main.work")), /run stands between the two/);
  assert.match(await textOf(mistake("main.run->main.work")), /run does call work on line 4/);
  for (const [key, offer, expected] of [
    ["main.run->main.work", "How PyCG finds it", ["pycg", true]],
    ["main.run->main.spare", "PyCG makes the same mistake: see how", ["pycg", false]],
    ["main->main.work", "What JARVIS sees main call", ["jarvis", false]],
  ]) {
    await mistake(key).getByText(offer).click();
    const explanation = mistake(key).locator("callscope-explanation", { hasText: /work|spare/ });
    assert.deepEqual(await explanation.evaluate(({ algorithm, isTrue }) => [algorithm, isTrue]), expected);
  }
  await askForTypes();
  await first.locator(".type-hint").waitFor();

  await button(first, "See the graphs").click();
  await first.locator('[data-algorithm=pycg] [data-edge="main.run->main.spare"]').waitFor({ state: "attached" });
  await button(first, "Reach").click();
  await first.locator("callscope-results input").first().fill("main.work");
  await page.keyboard.press("Enter");
  await first.locator("[data-algorithm=pycg] [data-reach=reachable]").waitFor();
  await button(first, "Try again").click();
  assert.equal(await first.locator("[data-edge], [data-call], .type-hint, .lit-call").count(), 0);
  assert.equal(await first.getByRole("button", { name: /truth/i }).count(), 0);
  await guess(first, "main", "work");
  await guess(first, "run", "spare", "work");
  const { attempt, exact, precision, recall } = await submit(first);
  assert.deepEqual([attempt, exact, precision, recall], [2, true, 1, 1]);
  assert.match(await textOf(first.locator(".figures")), /^Exactly right/);
});

test("an algorithm's edges can be asked for, built-ins can count, and an exercise that cannot be set says why", async (t) => {
  const builtins = fence("python callscope algorithms=cha exercise", 'len("a".split())');
  const problems = [
    [exercise("exercise=pyan"), /“pyan”.*pycg/],
    [exercise("exercise", ""), /needs a truth/],
    [exercise("algorithms=cha exercise", '{"shop": ["shop.f"]}'), /truth cannot be used: no caller/],
    [exercise("algorithms=cha exercise", '{"main": ["rnu"]}'), /has no rnu. Did you mean main.run\?/],
    [exercise("algorithms=cha exercise=cha", "", "print(1)"), /defines no function/],
  ];
  const page = await visit(t, {
    markdown:
      exercise("algorithms=cha exercise=pycg") +
      builtins +
      fence("truth counted=builtins", '{"main": ["len", "str.split"]}') +
      problems.map(([markdown]) => markdown).join(""),
  });
  const [pycg, outside, ...unset] = await page.locator("call-scope").all();

  await live(pycg);
  assert.match(await textOf(pycg.locator(".task")), /Which edges does PyCG report/);
  await guess(pycg, "main", "run");
  await guess(pycg, "run", "work");
  const { target, missed, recall } = await submit(pycg);
  assert.deepEqual([target, missed, recall], ["pycg", [["main.run", "main.spare"]], 2 / 3]);
  assert.match(await textOf(pycg.locator("[data-mistake]")), /calls spare on line 4, although the program does not/);

  await live(outside);
  assert.equal(await outside.getByRole("checkbox").count(), 0);
  for (const name of ["len()", "str.split", "min", "os.getcwd"]) {
    await outside.getByLabel("A built-in or library function").fill(name);
    await page.keyboard.press("Enter");
  }
  const score = await submit(outside);
  assert.deepEqual(
    [score.right.length, score.false, score.unjudged],
    [2, [["main", "<builtin>.min"]], [["main", "os.getcwd"]]],
  );

  for (const [index, [, message]] of problems.entries()) {
    await live(unset[index]);
    assert.match(await textOf(unset[index].locator(".failure, .callout").first()), message);
  }

  await pycg.locator("callscope-stage").evaluate(({ session }) => {
    session.open({ ...session.work, settings: { algorithms: ["pycg"], options: { pycg: { "max-steps": 1 } } } });
  });
  await pycg.getByText(/cut short, so its graph is incomplete/).waitFor();
});
