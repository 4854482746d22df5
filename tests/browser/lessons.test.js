import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readLesson } from "../../scripts/lesson/markdown.js";
import { lessonFiles } from "../../scripts/lessons.js";
import { live, useCourse } from "./course.js";

const visit = useCourse();
const LESSONS = lessonFiles().map((file) => readLesson(readFileSync(file, "utf8")));

const link = (page, name) => page.getByRole("link", { name });
const isDark = (locator) =>
  locator.evaluate((element) => Number(/\d+/.exec(getComputedStyle(element).backgroundColor)[0]) < 128);

test("the playground leads to the lessons, in its theme; an example follows a suggested edit; and back", async (t) => {
  const page = await visit(t, "#code=print(1)");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await link(page, "Lessons").click();
  await link(page, LESSONS[0].title).click();
  const example = await live(page.locator("call-scope").nth(1));
  assert.deepEqual([await isDark(page.locator("body")), await isDark(example.locator(".widget"))], [true, true]);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await example.locator(".widget.light").waitFor();
  assert.equal(await isDark(page.locator("body")), false);

  const falseEdge = example.locator('[data-algorithm=pycg] [data-edge="main.ship->main.refund"]');
  assert.equal(await falseEdge.count(), 1);
  await example.locator(".cm-line", { hasText: (await page.locator(".edit del").innerText()).trim() }).click();
  await page.keyboard.press("ControlOrMeta+Shift+k");
  await falseEdge.waitFor({ state: "detached" });

  await link(page, "Playground").first().click();
  await page.locator("callscope-playground").waitFor();
  assert.equal(await isDark(page.locator("body")), false);
});

test("without scripts, each lesson shows its text and code on a phone, and no exercise's answer", async (t) => {
  const page = await visit(t, "lessons/", { javaScriptEnabled: false, viewport: { width: 375, height: 700 } });
  await link(page, LESSONS[0].title).click();
  for (const [index, { title, examples }] of LESSONS.entries()) {
    assert.equal(await page.locator("h1").innerText(), title);
    const text = await page.locator("main").innerText();
    for (const { embed } of examples) assert.ok(text.includes(embed.files[0].text.trim()), title);
    assert.doesNotMatch(text, /\{"main|\{\{/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, title);
    if (index + 1 < LESSONS.length) await link(page, /^Next/).click();
  }
});
