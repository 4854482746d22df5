import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { gzipSync, strToU8, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();
const SHOP = { "shop/__init__.py": "from .cart import total\ntotal()\n", "shop/cart.py": "def total(): ...\n" };
const SHOP_EDGES = ["shop->shop.cart.total"];

const upload = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
const zip = (files, prefix = "") =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, strToU8(text)])));

async function folderOf(t, files) {
  const folder = await mkdtemp(path.join(tmpdir(), "callscope-"));
  t.after(() => rm(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), contents);
  }
  return folder;
}

/** A real drop from the file system: a synthetic event cannot carry a folder. */
async function drop(playground, ...files) {
  const { page } = playground;
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await page
    .getByRole("button", { name: `Examples: ${files.length > 1 ? `${files.length} files` : path.basename(files[0])}` })
    .waitFor();
  await playground.settled();
}

test("a package can be dropped as a folder, a zip or a wheel", async (t) => {
  const playground = await open(t);
  const folder = await folderOf(t, {
    ...SHOP,
    "shop/.hidden/extra.py": "print()",
    "shop/.gitignore": "made.py",
    "shop/made.py": "print()",
    "shop/env/pyvenv.cfg": "",
    "shop/env/bin/tool.py": "print()",
    "source.zip": zip({ ...SHOP, "README.md": "", "tests/a.py": "print()" }, "shop-1.0/src/"),
    "shop-1.0-py3-none-any.whl": zip({ ...SHOP, "shop-1.0.dist-info/RECORD": "" }),
  });
  await symlink("..", path.join(folder, "shop/loop"));
  await playground.press("Open");
  await playground.page.getByLabel("Leave out").fill("docs/, tests/");
  await playground.press("Close");
  for (const name of ["shop", "source.zip", "shop-1.0-py3-none-any.whl"]) {
    await drop(playground, path.join(folder, name));
    assert.deepEqual(await playground.edges("andersen"), SHOP_EDGES, name);
  }
});

test("loose files are dropped together, each in its own encoding", async (t) => {
  const playground = await open(t);
  const folder = await folderOf(t, {
    "main.py": "\ufeffimport menu\r\nmenu.café()\r\n",
    "menu.py": Buffer.from("# coding: latin-1\ndef café(): ...\n", "latin1"),
  });
  await drop(playground, path.join(folder, "main.py"), path.join(folder, "menu.py"));
  assert.deepEqual(await playground.edges("pycg"), ["main->menu.café"]);
  assert.equal(await playground.code(), "import menu\nmenu.café()\n");
});

test("a chosen folder brings its truth", async (t) => {
  const playground = await open(t);
  const truth = '{"app.run": ["app.run.f", "app.run.g"]}';
  await playground.choose(
    await folderOf(t, { "app/run.py": "def f(): ...\ndef g(): ...\nf()\n", "callgraph.json": truth }),
    "#choose-folder",
  );
  assert.equal(await playground.scores("pycg"), "Precision 100% Recall 50%");
});

test("what cannot be opened gets a message, and the work stays", async (t) => {
  const playground = await open(t, { fragment: codeLink("print()") });
  const says = (text) => playground.page.getByRole("alert").filter({ hasText: text }).waitFor();
  await playground.choose(upload("broken.zip", "not a zip"));
  await says("broken.zip could not be read");
  await playground.choose(upload("docs.zip", zip({ "a.txt": "" })));
  await says("no Python file in docs.zip");
  assert.equal(await playground.code(), "print()");

  await playground.choose(upload("big.zip", zip({ "../../main.py": "len([])", "huge.py": "#".repeat(11 << 20) })));
  await says("huge.py was skipped: the limit is 10 MB");
  assert.deepEqual(await playground.edges("pycg"), ["main-><builtin>.len"]);
});

test("files can be added, renamed, deleted and brought back", async (t) => {
  const playground = await open(t, { fragment: codeLink("from util import *\nhelper()\n") });
  const { page } = playground;
  const name = async (opener, path) => {
    await playground.press(opener);
    await page.getByLabel("Path").fill(path);
    await page.keyboard.press("Enter");
  };
  await name("Add a file", "main.py");
  assert.match(await page.getByLabel("Path").evaluate((input) => input.validationMessage), /already a file/);
  await playground.press("Close");

  await name("Add a file", "other");
  await playground.write("def helper(): ...\n");
  await name("Rename or delete this file", "util.py");
  await playground.settled();
  assert.deepEqual(await playground.edges("nocfg"), ["main->util.helper"]);

  await playground.press("Rename or delete this file");
  await playground.press("Delete file");
  assert.equal(await playground.button("util.py").count(), 0);
  await playground.press("Undo");
  await playground.press("util.py");
  assert.equal(await playground.code(), "def helper(): ...\n");
});

test("an sdist opens with its long paths, its scripts and the names in its templates", async (t) => {
  const deep = `shop/${"long_".repeat(15)}name/${"longer_".repeat(6)}name.py`;
  const files = {
    "shop/cart.py": "class Cart:\n    def total(self): ...\n    def spare(self): ...\ndef make(): return Cart()\n",
    [deep]: "len([])\n",
    "bin/serve": "#!/usr/bin/env python3\nfrom shop.cart import make\nmake()\n",
    "templates/cart.html": "{{ cart.total }}",
    "PKG-INFO": "Name: shop\n",
  };
  const entry = ([name, body]) => ({ header: { name: `shop-1.0/${name}`, size: body.length }, body });
  const sdist = gzipSync(await packTar(Object.entries(files).map(entry)));
  const playground = await open(t, { fragment: `${codeLink("")}&algorithms=fusion` });
  const { page } = playground;
  await playground.choose([upload("shop-1.0.tar.gz", sdist)]);
  await playground.button("Examples: shop-1.0.tar.gz").waitFor();
  await playground.reload();
  const module = deep.slice(0, -3).replaceAll("/", ".");
  assert.deepEqual(await playground.edges("fusion"), ["bin.serve->shop.cart.make", `${module}-><builtin>.len`]);

  await playground.pane("fusion").locator('[data-node="bin.serve"]').click();
  await playground.press("Use as entry");
  await playground.press("Reach");
  for (const [name, answer] of [
    ["total", /Not ruled out[^]*templates\/cart.html/],
    ["spare", /Ruled out/],
  ]) {
    await page.getByLabel("Function to reach").fill(name);
    await page.keyboard.press("Enter");
    await playground.settled();
    assert.match(await playground.pane("fusion").innerText(), answer);
  }
});
