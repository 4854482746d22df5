// Each view is loaded once, at the width of a phone. Its main task is done with keys alone, and each state on the way
// is audited: wide and narrow, light and dark.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { WHEEL } from "./wheel.js";
import { fence, live, useCourse } from "./course.js";

const visit = useCourse();
const PHONE = { width: 375, height: 700 };
const LAPTOP = { width: 1280, height: 720 };
const MOST_TAB_STOPS = 150;

/** PyCG adds `run -> spare`, and CHA misses `run -> work`. */
const CODE = "def work(): pass\ndef spare(): pass\ndef run(job):\n    job()\njob = spare\njob = work\nrun(job)";
const TRUTH = { main: ["main.run"], "main.run": ["main.work"] };

async function seriousViolations(page, choice = {}) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (choice) => {
    const { violations } = await window.axe.run(document, { resultTypes: ["violations"], ...choice });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  }, choice);
}

/** A theme changes only colours, and a width changes none. Contrast is by far the slowest rule. */
async function audit(page, state) {
  for (const [viewport, colorScheme, choice] of [
    [LAPTOP, "dark", { rules: { "target-size": { enabled: true } } }],
    [LAPTOP, "light", { runOnly: ["color-contrast", "link-in-text-block"] }],
    [PHONE, "light", { rules: { "target-size": { enabled: true }, "color-contrast": { enabled: false } } }],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.locator(`.widget:not(.${colorScheme})`).first().waitFor({ state: "detached" });
    const { width, shade } = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      shade: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]),
    }));
    assert.equal(shade < 128 ? "dark" : "light", colorScheme);
    assert.equal(width, viewport.width, `${state} scrolls sideways`);
    assert.deepEqual(await seriousViolations(page, choice), [], `${state}, ${colorScheme}, ${viewport.width} px`);
  }
}

/** Presses Tab until `control` has the focus, and checks that a reader would see it there. */
async function tabTo(control, key = "Tab") {
  const { keyboard } = control.page();
  const element = await control.elementHandle();
  const focus = () =>
    element.evaluate((element) => {
      let active = document.activeElement;
      while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
      return { isThere: active === element, isInEditor: active?.matches(".cm-content") };
    });
  for (let stops = 0, now = await focus(); !now.isThere; now = await focus()) {
    assert.ok(stops++ < MOST_TAB_STOPS, `${key} does not reach ${control}`);
    if (now.isInEditor) await keyboard.press("Escape");
    await keyboard.press(key);
  }
  const { isInSight, hasRing } = await element.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const middle = (from, to, limit) => (Math.max(from, 0) + Math.min(to, limit)) / 2;
    const hit = element
      .getRootNode()
      .elementFromPoint(middle(left, right, innerWidth), middle(top, bottom, innerHeight));
    const ring = getComputedStyle(element.closest(".chip") ?? element).outlineStyle;
    return { isInSight: element.contains(hit), hasRing: ring !== "none" || element.isContentEditable };
  });
  assert.ok(isInSight, `${control} is covered, or off the screen`);
  assert.ok(hasRing, `${control} does not show that it has the focus`);
}

async function keys(page, ...sequence) {
  for (const key of sequence) await page.keyboard.press(key);
}

async function activate(control, key) {
  await tabTo(control, key);
  await keys(control.page(), "Enter");
}

const button = (parent, name) => parent.getByRole("button", { name, exact: typeof name === "string" });
const isFocused = (locator) => locator.evaluate((element) => element.matches(":focus"));

/** Adds a call at the end of the code, and finds its edge in the table. */
async function editAndReadTheTable(parent) {
  const editor = parent.getByRole("textbox", { name: "Python source" });
  await tabTo(editor);
  await keys(editor.page(), "ControlOrMeta+End", "Enter");
  await editor.page().keyboard.type("work()");
  await activate(button(parent, "Table"));
  await tabTo(button(parent, /^main calls work/));
}

test("the audit finds faint text and a nameless button, also inside an element", async (t) => {
  const page = await visit(t, { markdown: `# Faults\n\n${fence("callscope algorithms=cha", CODE)}` });
  const element = await live(page.locator("call-scope"));
  await element.locator(".widget-foot").evaluate((foot) => {
    foot.insertAdjacentHTML("beforeend", '<p style="color: #ddd">Faint</p><button style="width: 3em"></button>');
  });
  const found = await seriousViolations(page);
  assert.deepEqual(found.map((line) => line.split(" ")[0]).sort(), ["button-name", "color-contrast"]);
});

test("the playground", async (t) => {
  const parts = new URLSearchParams({ code: CODE, truth: JSON.stringify(TRUTH) });
  const page = await visit(t, `#${parts.toString().replaceAll("+", "%20")}`, { viewport: PHONE });
  await page.locator("[data-algorithm=fusion][data-status=done]").waitFor();
  await audit(page, "the graphs");

  await activate(button(page, "Settings"));
  await audit(page, "the settings");
  await keys(page, "Escape");
  assert.ok(await isFocused(button(page, "Settings")));

  await editAndReadTheTable(page);
  await activate(button(page, /^run calls spare/));
  await page.locator(".explanation .flag.merged").waitFor();
  await audit(page, "the table, with an explanation");
  await tabTo(page.locator(".way button").first());
  await activate(button(page, "Close the explanation"), "Shift+Tab");

  await activate(button(page, "Steps"));
  await activate(button(page.locator("callscope-steps"), "NoCFG"));
  await activate(button(page, "Next edge"));
  await tabTo(page.getByRole("slider", { name: "Step" }));
  await keys(page, "End", "ArrowLeft");
  await page.locator("[data-arrow='run->spare']").waitFor({ state: "attached" });
  await audit(page, "the steps");
});

test("the comparator", async (t) => {
  const page = await visit(t, "#suite=bundled&algorithms=pycg,cha", { viewport: PHONE });
  await page.locator("[data-benchmark=done]").waitFor();
  await activate(button(page, "Per project"));
  await page.locator(".caption", { hasText: /per project|each case/ }).waitFor();
  await tabTo(page.locator(".heat-map button").first());
  await keys(page, "ArrowDown", "ArrowRight", "Enter");
  await page.getByRole("region", { name: "Cases" }).getByText("CHA").first().waitFor();
  await audit(page, "the comparator");

  const first = page.locator("[data-case]").first();
  const name = await first.getAttribute("data-case");
  await activate(first.getByRole("button").first());
  await button(page, `Examples: ${name}`).waitFor();
});

test("a lesson, with its exercise", async (t) => {
  const page = await visit(t, "lessons/", { viewport: PHONE });
  await audit(page, "the list of lessons");
  await activate(page.getByRole("link", { name: "Assignment graphs" }));
  await page.waitForURL(/3-/);
  // Nothing scrolls here but the keys, and the examples load as they come near.
  const exercise = page.locator("call-scope[exercise]");
  for (const example of await page.locator("call-scope").all()) {
    const isNear = () => example.evaluate((element) => element.getBoundingClientRect().top < innerHeight);
    for (let presses = 0; presses < 50 && !(await isNear()); presses++) await keys(page, "PageDown");
    await example.locator("[data-status=done], [data-exercise=asking]").first().waitFor({ state: "attached" });
  }

  const tick = async (name) => {
    await tabTo(exercise.getByRole("checkbox", { name }));
    await keys(page, "Space");
  };
  await tabTo(exercise.getByRole("radio", { checked: true }));
  await tick("red");
  await tick("paint");
  await tabTo(exercise.getByRole("radio", { checked: true }), "Shift+Tab");
  await keys(page, "ArrowLeft");
  await tick("green");
  await tick("blue");
  await audit(page, "a lesson");

  await activate(button(exercise, "Mark my answer"));
  const figures = exercise.locator(".figures:focus");
  assert.match(await figures.innerText(), /3\s+right\s+1\s+false\s+1\s+missed/);
  await activate(exercise.locator("summary").last());
  await exercise.locator("callscope-explanation", { hasText: "red" }).waitFor();
  await audit(page, "a marked exercise");
  await activate(button(exercise, "Try again"));
  await exercise.locator("[type=radio]:focus").waitFor();
  await activate(page.getByRole("link", { name: /^Next/ }));
  await page.waitForURL(/4-/);
});

test("an element on another site", async (t) => {
  const markdown = `# A course\n\n${fence('callscope algorithms="pycg cha"', CODE)}${fence("truth", JSON.stringify(TRUTH))}`;
  const page = await visit(t, { markdown }, { viewport: PHONE });
  const element = await live(page.locator("call-scope"));
  await audit(page, "the element");
  await editAndReadTheTable(element);
  await audit(page, "the element's table");
  await activate(button(element, "Reset"));
  await button(element, "Undo").waitFor();
});

test("the page for an iframe", async (t) => {
  const page = await visit(t, `embed.html#code=${encodeURIComponent(CODE)}&algorithms=pycg,cha`, { viewport: PHONE });
  await editAndReadTheTable(await live(page.locator("call-scope")));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  assert.deepEqual(await seriousViolations(page), []);
});

test("a package's map, and a function between its callers and callees", async (t) => {
  const page = await visit(t, "#algorithms=pycg,cha&code=", { viewport: PHONE });
  await page.locator("[data-algorithm=cha][data-status=done]").waitFor();
  await page.setInputFiles("#choose-files", WHEEL);
  await page.locator(".hot-spots li").first().waitFor();
  await audit(page, "the map");
  await activate(button(page, /^core\.\s*dispatch/));
  await page.locator(".middle .node:focus").waitFor();
  await activate(button(page, "1 callee of store.f0"));
  await audit(page, "the focus");
});
