import assert from "node:assert/strict";
import { test } from "node:test";
import { fence, live, useCourse } from "./course.js";

const visit = useCourse();
const button = (within, name) => within.getByRole("button", { name, exact: true });
const PETS = "class Dog: pass\nclass Cat: pass\npet = Dog()\nstray = Cat()\nlast = pet\nlast = stray";

test("a variant stands beside its algorithm, from a link or from the dialog", async (t) => {
  const page = await visit(t, "#case=ladder/two_calls_deep&algorithms=andersen,andersen:k-call=2,k-heap=0");
  const falseEdges = (id) => page.locator(`[data-algorithm="${id}"][data-status=done] [data-edge="main->main.delete"]`);
  await page.locator('[data-algorithm="andersen:k-call=2:k-heap=0"][data-status=done]').waitFor();
  assert.deepEqual(
    [await falseEdges("andersen").count(), await falseEdges("andersen:k-call=2:k-heap=0").count()],
    [1, 0],
  );

  await button(page, "More algorithms and variants").click();
  const field = page.getByLabel("Any algorithm");
  await field.fill("andersen:k=1");
  await field.press("Enter");
  await page.getByRole("alert").getByText("with a key among").waitFor();
  await field.fill("Andersen: k-call=1");
  await field.press("Enter");
  await falseEdges("andersen:k-call=1").waitFor({ state: "attached" });
});

test("the sets of two algorithms stand side by side, with measures and an alias query", async (t) => {
  const page = await visit(t, `#code=${encodeURIComponent(PETS)}&algorithms=steensgaard,andersen&view=sets`);
  const cells = async (name) => {
    const row = page.locator("callscope-sets tr", { has: page.getByRole("rowheader", { name, exact: true }) });
    await row.waitFor();
    return (await row.locator("td").allInnerTexts()).map((text) => text.trim());
  };
  assert.deepEqual(await cells("pet"), ["Cat@4 Dog@3", "Dog@3"]);
  assert.deepEqual(await cells("Mean set size"), ["2.00", "1.33"]);
  await page.getByLabel("First name").selectOption("pet");
  await page.getByLabel("Second name").selectOption("stray");
  assert.deepEqual(await cells("pet, stray"), ["may alias", "do not alias"]);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Sets as CSV").click()]);
  assert.match(
    (await (await file.createReadStream()).toArray()).join(""),
    /\nsteensgaard,pet,,Cat@4\n[^]*\nandersen,pet,,Dog@3\n/,
  );
});

test("an exercise asks for a points-to set", async (t) => {
  const page = await visit(t, {
    markdown: `# Sets\n\n${fence("python callscope exercise=steensgaard pointers=pet", PETS)}`,
  });
  const exercise = await live(page.locator("call-scope"));
  assert.equal(await exercise.locator("callscope-sets").count(), 0);
  await exercise.getByLabel("Dog@3").check();
  await button(exercise, "Mark my answer").click();
  assert.match(await exercise.locator("[data-mistake=missed]").innerText(), /pet may also point to Cat@4/);
  await button(exercise, "Try again").click();
  await exercise.getByLabel("Cat@4").check();
  await button(exercise, "Mark my answer").click();
  await exercise.getByText("Exactly right.").waitFor();
});

test("after an edit the steps show the end of the run, and lesson 3's program takes several passes", async (t) => {
  const page = await visit(t, "lessons/3-assignment-graphs.html");
  const example = await live(page.locator("call-scope").nth(1));
  await example.locator("callscope-steps .states").waitFor();
  await example.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nalarm = flash");
  await example.locator('[data-algorithm=pycg] [data-edge="main.notify->main.flash"]').waitFor({ state: "attached" });
  await example.getByText(/^(\d+) of \1$/).waitFor();
  const slider = example.getByRole("slider");
  while (!/Pass 2/.test(await example.locator(".caption").innerText())) {
    assert.notEqual(await slider.inputValue(), "0", "no step is in a second pass");
    await slider.press("ArrowLeft");
  }
});

test("the comparator plots the whole ladder's precision against time", async (t) => {
  const page = await visit(t, "#suite=bundled&algorithms=cha");
  const comparator = page.locator("callscope-comparator");
  await button(comparator, "More algorithms and variants").click();
  await button(comparator, "The whole ladder").click();
  await page.locator('[data-benchmark=done] [data-column="andersen:k-object=2"]').waitFor();
  await button(comparator, "time").click();
  const plot = page.getByRole("img", { name: /^Precision against time/ });
  assert.equal(await plot.locator("g:has(> title) .marker").count(), 10);
  assert.match(page.url(), /algorithms=cha,rta,steensgaard,andersen,andersen:k-call=1.*across=time/);
});

test("the Embed dialog offers no exercise on a stale truth, and writes no code that a link overrides", async (t) => {
  const page = await visit(t, "#case=args/callback&algorithms=cha");
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nprint(1)");
  await button(page, "Embed").click();
  await page.getByText("The truth does not fit this code").waitFor();
  await page.getByText("CORS header").waitFor();
  assert.doesNotMatch(await page.getByLabel("Exercise").innerText(), /true edges/);
  assert.match(await page.getByLabel("HTML").inputValue(), /<call-scope link="[^"]+">[^<]*<\/call-scope>/);
});
