import { expect, test } from "vitest";
import { foldersAround, rowsOf, rowStartingWith, treeOf } from "../src/views/editor/folders.ts";

const TREE = treeOf(["setup.py", "src/shop/v10.py", "src/shop/v2.py", "src/shop/pay/card.py", "docs/conf.py"]);
const outline = (open: string[]) => rowsOf(TREE, new Set(open)).map(({ level, name }) => `${level} ${name}`);

test("folders come first, numbers sort as numbers, and a folder with only a folder shares its row", () => {
  expect(outline([])).toEqual(["1 docs", "1 src/shop", "1 setup.py"]);
  expect(outline(foldersAround("src/shop/pay/card.py"))).toEqual([
    "1 docs",
    "1 src/shop",
    "2 pay",
    "3 card.py",
    "2 v2.py",
    "2 v10.py",
    "1 setup.py",
  ]);
});

test("an open folder inside a closed one stays out of sight", () => {
  expect(outline(["src/shop/pay/"])).toEqual(outline([]));
});

test("a file and a folder of one name are two rows", () => {
  expect(treeOf(["a.py", "a.py/b.py"]).map(({ path }) => path)).toEqual(["a.py/", "a.py"]);
});

test("typing finds the next name that starts so, and goes round", () => {
  const rows = rowsOf(TREE, new Set());
  expect(rowStartingWith(rows, 2, "S")?.name).toBe("setup.py");
  expect(rowStartingWith(rows, 2, "sr")?.name).toBe("src/shop");
  expect(rowStartingWith(rows, 0, "x")).toBeUndefined();
});
