import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const OLD = "def a(): ...\ndef b(): ...\ndef run(): a()\nrun()\n";
const NEW = "def b(): ...\ndef c(): ...\ndef run(): b()\nrun()\n";
const PATCH = {
  added: ["main.run->main.b"],
  removed: ["main.run->main.a"],
  addedNodes: ["main.c"],
  removedNodes: ["main.a"],
};

async function patchOf(playground, algorithm) {
  const values = (selector, attribute) => playground.values(`[data-algorithm=${algorithm}] ${selector}`, attribute);
  return {
    added: await values(".links .added", "data-edge"),
    removed: await values("[data-removed-edge]", "data-removed-edge"),
    addedNodes: await values(".node.added", "data-node"),
    removedNodes: await values(".node.removed", "data-node"),
  };
}

test("each pane shows its patch from the pinned version, which a reload keeps", async (t) => {
  const playground = await open(t, { fragment: codeLink(OLD) });
  const { page } = playground;
  await playground.press("Pin");
  await page.getByText("No change since the pinned version").waitFor();
  await playground.write(NEW, { replace: true });
  const algorithms = await playground.values("[data-algorithm]", "data-algorithm");
  assert.deepEqual(algorithms, ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"]);
  for (const algorithm of algorithms) assert.deepEqual(await patchOf(playground, algorithm), PATCH, algorithm);
  assert.deepEqual(await playground.edges("cha"), ["main->main.run", "main.run->main.b"]);

  await playground.reload();
  assert.deepEqual(await patchOf(playground, "cha"), PATCH);
  await page.getByLabel("Changes only").check();
  await playground.settled();
  assert.deepEqual(await playground.edges("cha"), PATCH.added);

  await playground.press("Table");
  const cells = await page
    .getByRole("row", { name: /run calls a/ })
    .getByRole("cell")
    .allInnerTexts();
  assert.deepEqual(new Set(cells), new Set(["removed"]));
  await playground.press("Export");
  const saved = JSON.parse(await playground.download("CHA as Patch"));
  assert.deepEqual([saved.added["main.run"], saved.removedNodes], [["main.b"], ["main.a"]]);
  await playground.press("Close");

  await playground.press("Pin this version");
  await page.getByText("No change since the pinned version").waitFor();
  await playground.press("Unpin");
  assert.equal(await page.locator(".pin-bar").count(), 0);
  assert.deepEqual(await playground.edges("cha"), ["main->main.run", "main.run->main.b"]);
});

test("a setting applies to both versions, so it makes no patch", async (t) => {
  const playground = await open(t);
  await playground.press("Pin");
  const published = await playground.edges("pycg");
  await playground.press("Full");
  assert.notDeepEqual(await playground.edges("pycg"), published);
  await playground.page.getByText("No change since the pinned version").waitFor();
});

test("opened files are compared with the pinned version, and an example is not", async (t) => {
  const playground = await open(t, { fragment: codeLink(OLD) });
  await playground.press("Pin");
  await playground.choose({ name: "main.py", mimeType: "text/plain", buffer: Buffer.from(NEW) });
  assert.deepEqual(await patchOf(playground, "fusion"), PATCH);
  await playground.openExample("args/callback");
  assert.equal(await playground.page.locator(".pin-bar").count(), 0);
});

test("while you type, cha analyses again only what the edit affects", async (t) => {
  const playground = await open(t, { fragment: codeLink(OLD) });
  const updated = () => playground.values("[data-reanalysed]", "data-reanalysed");
  assert.deepEqual(await updated(), []);
  await playground.write("b()\n");
  assert.deepEqual(await updated(), ["1"]);
  assert.match(await playground.pane("cha").locator(".time").innerText(), /^1 updated in /);
  assert.deepEqual(await playground.edges("cha"), await playground.edges("jarvis"));
});

test("a lambda that comes or goes leaves the others alone", async (t) => {
  const functions = "def a(): ...\ndef b(): ...\n";
  const [one, two] = [`${functions}(lambda: a())()\n`, `${functions}(lambda: b())()\n(lambda: a())()\n`];
  const playground = await open(t, { fragment: `${codeLink(one)}&algorithms=cha,fusion` });
  await playground.press("Pin");
  await playground.write(two, { replace: true });
  const of = (name) => [`main->${name}`, `${name}->main.b`];
  const sorted = async (id) => {
    const patch = await patchOf(playground, id);
    return { ...patch, added: patch.added.toSorted(), removed: patch.removed.toSorted() };
  };
  const [added, removed] = ["main.<lambda1>", "main.<lambda1 removed>"];
  assert.deepEqual(await sorted("cha"), { added: of(added), removed: [], addedNodes: [added], removedNodes: [] });
  await playground.press("Pin this version");
  await playground.write(one, { replace: true });
  assert.deepEqual(await sorted("fusion"), {
    added: [],
    removed: of(removed),
    addedNodes: [],
    removedNodes: [removed],
  });
});
