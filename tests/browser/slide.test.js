import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { readLesson } from "../../scripts/lesson/markdown.js";
import { lessonFiles } from "../../scripts/lessons.js";
import { ROOT } from "../../scripts/shell.js";
import { Embed, openTab, useSharedSite } from "./embeds.js";
import { codeLink } from "./playground.js";
import { recipe } from "./recipes.js";
import { serve } from "./site.js";
import { FORTY_LINES, survey } from "./survey.js";

const site = useSharedSite();
const ALGORITHMS = ["PyCG", "NoCFG", "JARVIS", "Andersen", "CHA", "Fusion"];

/** The longest program of each lesson. */
const LESSON_PROGRAMS = lessonFiles().map(
  (file) =>
    readLesson(readFileSync(file, "utf8"))
      .examples.map(({ embed }) => embed.files[0].text)
      .toSorted((a, b) => b.length - a.length)[0],
);

const stepOf = async (scope) => Number(await scope.getByRole("slider", { name: "Step" }).inputValue());

async function present(scope) {
  await scope.getByRole("button", { name: "Present" }).click();
  await scope.locator(".slide .caption").waitFor();
  return scope.locator(".slide");
}

/** Gives what is on the slide, none of which may be small or cut. */
async function readable(slide, where, least = 16) {
  const seen = await slide.evaluate(survey);
  assert.ok(seen.smallest >= least, `${where}: text of ${seen.smallest} px`);
  assert.deepEqual([seen.clipped, seen.covered], [[], []], where);
  return seen;
}

test("the playground's slide", async (t) => {
  const { page } = await openTab(t, site.browser, [site.url]);
  await page.goto(`${site.url}${codeLink("def f(): pass\nf()\n")}&view=steps`);
  const slide = await present(page);
  const load = async (code) => {
    await page.evaluate((fragment) => (location.hash = fragment), `${codeLink(code)}&view=steps`);
    await page.waitForFunction((code) => {
      const shown = [...document.querySelectorAll(".slide-code code")].map(({ textContent }) => textContent);
      return shown.join("\n") === code.trimEnd();
    }, code);
  };
  const choose = async (title) => {
    await slide.getByRole("combobox", { name: "Algorithm" }).selectOption(title);
    await slide.locator("[aria-live]", { hasText: `real run of ${title}` }).waitFor();
  };

  await t.test("arrows and page keys step, whatever has the focus", async () => {
    const steps = [];
    for (const key of ["ArrowRight", "PageDown", "ArrowLeft", "ArrowDown", "PageUp", "ArrowUp", "ArrowUp", "Space"]) {
      await page.keyboard.press(key);
      steps.push(await stepOf(slide));
    }
    assert.deepEqual(steps, [1, 2, 1, 2, 1, 0, 0, 1]);
    assert.deepEqual((await readable(slide, "the first step")).lit, ["def f(): pass"]);
    await slide.getByRole("combobox", { name: "Algorithm" }).press("ArrowDown");
    assert.equal(await stepOf(slide), 2);
    await page.evaluate(axe.source);
    assert.deepEqual((await page.evaluate(() => window.axe.run(".slide"))).violations, []);
  });

  await t.test("it holds the whole of each algorithm's last state on the programs of lessons 1 to 11", async () => {
    for (const [index, code] of LESSON_PROGRAMS.slice(0, 11).entries()) {
      await load(code);
      for (const title of ALGORITHMS) {
        await choose(title);
        await page.keyboard.press("End");
        const where = `${title} in lesson ${index + 1}`;
        assert.deepEqual((await readable(slide, where)).notes, [], where);
      }
    }
  });

  await t.test("with forty lines the code and the call graph are whole, and the state says what it lacks", async () => {
    await load(FORTY_LINES);
    for (const title of ALGORITHMS) {
      await choose(title);
      for (let edge = 0; edge < 4; edge++) await slide.getByRole("button", { name: "Next edge" }).click();
      assert.equal((await readable(slide, title)).lit.length, 1, title);
      await page.keyboard.press("End");
      const { notes } = await readable(slide, title);
      assert.doesNotMatch(notes.join(), /main\.py|Call graph/, title);
      if (title === "Andersen") assert.match(notes.join(), /address code: \d+ .*Points-to graph: \d+ of \d+ arrows/);
    }
  });

  await t.test("it grows with the screen, and Escape leaves at the same step", async () => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    await readable(slide, "at 1920 px", 24);
    const step = await stepOf(slide);
    await page.keyboard.press("Escape");
    await page.locator(".present:focus").waitFor();
    assert.equal(await stepOf(page), step);
  });
});

test("in reveal.js the slide fills the window, and the deck gets no key until it is left", async (t) => {
  const host = await serve(ROOT, { pages: recipe("reveal.js", site.url) });
  t.after(host.stop);
  const { page } = await openTab(t, site.browser, [site.url, host.url]);
  await page.goto(host.url);
  const embed = await new Embed(page.locator("call-scope")).settled();
  await embed.button("Steps").click();
  const slide = await present(embed.element);
  assert.deepEqual(await slide.boundingBox(), { x: 0, y: 0, width: 1280, height: 720 });
  const deck = () => page.evaluate("[Reveal.getIndices().h, Reveal.isOverview(), Reveal.isPaused()]");

  await page.keyboard.press("PageDown");
  await page.evaluate(() => document.activeElement.blur());
  for (const key of ["PageDown", "ArrowRight", "Space", "n", "b"]) await page.keyboard.press(key);
  assert.equal(await stepOf(slide), 4);
  await readable(slide, "reveal.js");
  await page.keyboard.press("Escape");
  await embed.locator(".present:focus").waitFor();
  assert.deepEqual(await deck(), [0, false, false]);
  await page.keyboard.press("PageDown");
  assert.deepEqual(await deck(), [1, false, false]);
});

test("in a frame the slide takes the screen if it may, and otherwise the frame", async (t) => {
  const address = `${site.url}embed.html${codeLink(LESSON_PROGRAMS[0])}&view=steps&algorithms=andersen`;
  const frames = ['allow="fullscreen"', ""].map(
    (allow) => `<iframe src="${address}" width="1100" height="640" ${allow}></iframe>`,
  );
  const host = await serve(undefined, { pages: { "index.html": `<!doctype html>${frames.join("")}` } });
  t.after(host.stop);
  const { page } = await openTab(t, site.browser, [site.url, host.url]);
  await page.goto(host.url);
  for (const [index, isAllowed] of [true, false].entries()) {
    await page.locator("iframe").nth(index).scrollIntoViewIfNeeded();
    const frame = page.locator("iframe").nth(index).contentFrame();
    const height = () => frame.locator("body").evaluate((body) => body.offsetHeight);
    await frame.locator(".transport").waitFor();
    const before = await height();
    const slide = await present(frame);
    if (isAllowed) await frame.locator(".slide:fullscreen").waitFor();
    else assert.equal(await height(), before, "a frame that follows its content keeps its size");
    await page.keyboard.press("End");
    assert.deepEqual((await readable(slide, "embed.html")).notes, []);
    // As the browser does on Escape, which the page then never sees.
    if (isAllowed) await slide.evaluate(() => document.exitFullscreen());
    else await page.keyboard.press("Escape");
    await slide.waitFor({ state: "detached" });
  }
});
