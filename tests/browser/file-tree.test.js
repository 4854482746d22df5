import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { strToU8, zipSync } from "fflate";
import { usePlayground } from "./playground.js";

const open = usePlayground();

const FILES = {
  "shop/__init__.py": "import shop.cart\n",
  "shop/cart.py": "def total(): ...\n",
  "shop/pay/card.py": "def charge(): ...\n",
  ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`shop/views/v${n}.py`, `def show${n}(): ...\n`])),
};

async function openShop(t, options) {
  const playground = await open(t, { fragment: "#code=pass&algorithms=cha", ...options });
  const zipped = zipSync(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, strToU8(text)])));
  await playground.choose({ name: "shop.zip", mimeType: "application/zip", buffer: Buffer.from(zipped) });
  const { page } = playground;
  return {
    playground,
    page,
    item: (name) => page.getByRole("treeitem", { name, exact: true }),
    shows: (text) => page.locator(".cm-line", { hasText: text }).waitFor(),
    viewedFile: () => page.locator("callscope-sources").evaluate(({ session }) => session.shared().view?.file),
  };
}

test("a package opens with its tree, which takes keys and follows the source", async (t) => {
  const { playground, page, item, shows, viewedFile } = await openShop(t, { viewport: { width: 1440, height: 900 } });
  const rows = () => page.getByRole("treeitem").allInnerTexts();
  assert.deepEqual(await rows(), ["shop", "pay", "views", "__init__.py", "cart.py"]);

  await item("__init__.py").focus();
  for (const key of ["p", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows("def charge");
  assert.equal(await viewedFile(), "shop/pay/card.py");
  for (const key of ["ArrowLeft", "ArrowLeft", "End", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await shows("import shop.cart");
  assert.equal(await item("card.py").count(), 0);
  assert.equal(await viewedFile(), undefined, "the default file is not named");

  await page.locator(".cm-content").focus();
  for (const key of ["ControlOrMeta+a", "Delete"]) await page.keyboard.press(key);
  await playground.settled();
  assert.equal(await item("__init__.py").getAttribute("aria-selected"), "true", "an emptied file stays open");

  await page.getByLabel("Find a function").fill("show25");
  await page.keyboard.press("Enter");
  await shows("def show25");
  const [row, tree, editor] = await Promise.all(
    ["[aria-selected=true]", "callscope-file-tree", "callscope-editor"].map((part) =>
      page.locator(`callscope-sources ${part}`).boundingBox(),
    ),
  );
  assert.ok(row.y >= tree.y && row.y + row.height <= tree.y + tree.height, "the open file is in sight");
  assert.ok(editor.height > 2 * tree.height);

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".tabs, callscope-file-tree"));
  assert.deepEqual(violations, []);

  await playground.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const other = await open(t, { fragment: link.slice(link.indexOf("#")) });
  assert.equal(await other.code(), FILES["shop/views/v25.py"]);
});

test("on a phone the tree is open only while a file is chosen", async (t) => {
  const { page, item, shows } = await openShop(t, { viewport: { width: 390, height: 720 }, hasTouch: true });
  assert.equal(await page.getByRole("tree").count(), 0);
  await page.getByRole("button", { name: "33 files" }).tap();
  await item("cart.py").tap();
  await shows("def total");
  assert.equal(await page.getByRole("tree").count(), 0);
});
