import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";
import { FORTY_LINES, survey } from "./survey.js";

const open = usePlayground();

const PROGRAM = `def save(): pass
def delete(): pass
class Box:
    def __call__(self): pass
action = save
action = delete
action()
Box()()
`;
const TRUTH = JSON.stringify({ main: ["main.delete", "main.Box.__call__"] });
const LINK = `${codeLink(PROGRAM)}&truth=${encodeURIComponent(TRUTH)}`;
const PANELS = {
  PyCG: ["pycg", "Assignment graph"],
  NoCFG: ["nocfg", "Flattened program", "Type table"],
  JARVIS: ["jarvis", "Type graph"],
  Andersen: ["andersen", "Three-address code", "Points-to graph"],
  CHA: ["cha", "Class hierarchy", "Methods"],
  Fusion: ["fusion", "Contexts"],
};

async function sharedFragment({ page }) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link.slice(link.indexOf("#"));
}

test("each algorithm's run can be played, stepped both ways and scrubbed, and ends in its graph", async (t) => {
  const playground = await open(t, { fragment: `${LINK}&view=steps` });
  const { page } = playground;
  const slider = page.getByRole("slider", { name: "Step" });
  const caption = (text) => page.locator(".caption", { hasText: text }).waitFor();
  const arrows = async (panel) => {
    await page.locator(`[data-panel="${panel}"] :is(svg, .empty)`).waitFor();
    return (await playground.values(`[data-panel="${panel}"] [data-arrow]`, "data-arrow")).sort();
  };
  const choose = async (name) => {
    await page.getByRole("group", { name: "Algorithm to step through" }).getByRole("button", { name }).click();
    await caption(`real run of ${name}`);
  };

  for (const [title, [id, ...panels]] of Object.entries(PANELS)) {
    await choose(title);
    assert.deepEqual(await playground.values("[data-panel]", "data-panel"), [...panels, "Call graph"]);
    assert.deepEqual(await arrows("Call graph"), []);
    await slider.press("End");
    await caption("the call graph is final");
    const edges = (await playground.edges(id)).map((edge) => edge.replaceAll("main.", ""));
    assert.deepEqual(await arrows("Call graph"), edges.sort(), id);
  }

  await choose("JARVIS");
  await playground.button("Next edge").click();
  await caption("main calls delete");
  await playground.button("Step back").click();
  await caption("Strong update: action is now def delete, and no longer def save.");
  assert.equal(await page.locator(".caption .rule").innerText(), "Assign");
  assert.deepEqual(await page.locator(".lit-line").allInnerTexts(), ["action = delete"]);
  assert.deepEqual(await arrows("Call graph"), []);
  assert.ok((await arrows("Type graph")).includes("action->def delete"));
  assert.equal(await page.locator('[data-panel="Type graph"] .link.removed').count(), 1);
  const [step, fragment] = [await slider.inputValue(), await sharedFragment(playground)];

  await playground.button("Play").click();
  await page.locator(".queue li", { hasText: "delete" }).waitFor();
  await playground.button("Pause").click();
  await playground.button("Play").waitFor();
  assert.ok(Number(await slider.inputValue()) > Number(step));

  await choose("CHA");
  await page.evaluate((fragment) => (location.hash = fragment), fragment);
  await caption("Strong update");
  assert.equal(await slider.inputValue(), step);

  const long = PROGRAM + Array.from({ length: 5100 }, (_, index) => `x${index} = save\n`).join("");
  await page.evaluate((fragment) => (location.hash = fragment), `${codeLink(long)}&view=steps&algorithms=andersen`);
  await page.locator("callscope-steps .callout", { hasText: "capped" }).waitFor();
  await slider.press("End");
  await caption("capped at 5000 steps");
  assert.deepEqual(await arrows("Call graph"), ["main->Box.__call__", "main->delete", "main->save"]);
});

test("a diagram can be read on a laptop and a phone, and scrolls no further than it is drawn", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(FORTY_LINES)}&view=steps&algorithms=andersen` });
  const { page } = playground;
  const body = page.getByRole("group", { name: "Points-to graph" });
  await page.getByRole("slider", { name: "Step" }).press("End");

  for (const viewport of [
    { width: 1440, height: 900 },
    { width: 390, height: 720 },
  ]) {
    await page.setViewportSize(viewport);
    for (const panel of await page.locator("callscope-diagram").all()) {
      const { smallest, covered } = await panel.evaluate(survey);
      assert.ok(smallest >= 12, `${smallest} px at ${viewport.width}`);
      assert.deepEqual(covered, []);
    }
    await body.hover();
    await page.mouse.wheel(0, 100_000);
    await page.waitForFunction(
      (body) => body.scrollTop > body.scrollHeight - body.clientHeight - 1,
      await body.elementHandle(),
    );
    const { fields, notes } = await page.locator('[data-panel="Points-to graph"]').evaluate(survey);
    const boxes = await body.locator(".node").count();
    assert.ok(fields >= 4);
    assert.ok(Number(/(\d+) out of sight/.exec(notes[0])[1]) < boxes, "some boxes are still in view");
  }

  await playground.button("Fit a part").first().click();
  const { clipped, notes } = await page.locator('[data-panel="Points-to graph"]').evaluate(survey);
  assert.deepEqual(clipped, []);
  assert.match(notes[0], /\d+ of \d+ arrows/);

  const words = (name) => page.locator(`[data-panel="Call graph"] [data-node="${name}"] text`).allTextContents();
  assert.deepEqual([await words("main"), await words("main.main")], [["module", "main"], ["main"]]);
});
