import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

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

async function sharedFragment({ page }) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link.slice(link.indexOf("#"));
}

test("a click on an edge explains it, and a link keeps the selection", async (t) => {
  const playground = await open(t, { fragment: LINK });
  const { page } = playground;
  const gist = (text) => page.locator(".explanation:not([aria-busy=true]) .gist", { hasText: text }).waitFor();
  const choose = (name) =>
    page.getByRole("group", { name: "Algorithm to explain" }).getByRole("button", { name }).click();

  await playground.pane("andersen").locator('[data-edge="main->main.save"] .reach').dispatchEvent("click");
  await gist("Andersen finds this edge, but it is false. Values merge in action; Fusion keeps them apart.");
  assert.deepEqual(await playground.values(".way li", "data-kind"), ["definition", "assignment", "call"]);
  assert.match(await page.locator(".holdings .apart").innerText(), /line 5\s+is\s+def save.*line 6\s+is\s+def delete/s);
  await page.locator(".way li").nth(1).hover();
  await page.locator(".lit-line", { hasText: "action = save" }).waitFor();
  await choose("JARVIS");
  await gist("JARVIS does not have this edge, and rightly so.");

  await playground.pane("pycg").locator('[data-missing-edge="main->main.Box.__call__"] .reach').dispatchEvent("click");
  await gist("leaves out __call__");
  assert.match(await page.locator(".holdings .known").first().innerText(), /Box\(\)\s+is\s+Box\(\)/);
  const fragment = await sharedFragment(playground);
  await playground.button("Close the explanation").click();
  assert.equal(await page.locator("callscope-drawer").count(), 0);
  await page.waitForFunction((fragment) => location.hash !== fragment, fragment);
  await page.evaluate((fragment) => (location.hash = fragment), fragment);
  await gist("PyCG misses this edge. The cause is the language profile");
});
