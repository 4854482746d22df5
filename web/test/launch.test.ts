import { expect, test } from "vitest";
import { commandOf, launchOf, whyNothingRuns, whyNoTruth } from "../src/model/session/launch.ts";

const GUARD = "if __name__ == '__main__':\n  go()";
const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text: text || "pass" }));
const PACKAGE = { "shop/__init__.py": GUARD, "shop/cart.py": "", "shop/data/load.py": "", "shop/cli.py": GUARD };

test.each([
  [{ "a.py": GUARD, "main.py": "" }, "a.py", "main.py"],
  [{ "a.py": GUARD, "b.py": "" }, "b.py", "b.py"],
  [{ "a.py": "", "b.py": GUARD }, undefined, "b.py"],
  [{ ...PACKAGE, "examples/demo.py": "" }, "examples/demo.py", "examples/demo.py"],
  [{ ...PACKAGE, "setup.py": GUARD, "try_it.py": "" }, "shop/cart.py", "try_it.py"],
  [PACKAGE, "shop/cli.py", "python -m shop.cli"],
  [{ ...PACKAGE, "shop/__main__.py": "" }, "shop/__main__.py", "python -m shop"],
  [{ "space/tool.py": `from . import other\n${GUARD}` }, "space/tool.py", "python -m space.tool"],
  [{ ...PACKAGE, "shop/src/x.py": GUARD }, "shop/src/x.py", "python -m shop.src.x"],
  [{ ...PACKAGE, "main.py": "\n" }, "main.py", undefined],
  [PACKAGE, "shop/__init__.py", undefined],
  [PACKAGE, "shop/cart.py", undefined],
  [PACKAGE, "shop/data/load.py", undefined],
  [{ ...PACKAGE, "setup.py": "", "shop/__main__.py": "" }, undefined, undefined],
  [{ "__init__.py": "", "a.py": "from .b import c" }, "a.py", undefined],
])("of %j, with %s open, Run starts %s", (texts, open, expected) => {
  const launch = launchOf(filesOf(texts), open);
  expect(launch && commandOf(launch)).toBe(expected);
});

test("a module under src/ is run from there, and a package's __main__.py is offered", () => {
  const files = filesOf({ "api/src/shop/__init__.py": "", "api/src/shop/__main__.py": "" });
  expect(launchOf(files, files[1].path).module).toEqual({ folder: "api/src/", name: "shop" });
  expect(whyNothingRuns(files)).toMatch(/Add a main.py.*or open api\/src\/shop\/__main__.py to run python -m shop\.$/);
  expect(whyNothingRuns(filesOf(PACKAGE))).toMatch(/Add a main.py that calls this code\.$/);
});

test("a run that fails before its program has begun is no truth", () => {
  const call = (file, target = "project") => ({ target, sites: [{ file }] });
  const why = (edges, type, timedOut = false) => {
    const error = type && { type, traceback: `${type}: No module named 'click'\n` };
    return whyNoTruth({ edges, error, exitCode: 2 }, { script: "main.py" }, timedOut);
  };
  expect(whyNoTruth({ edges: [], exitCode: 0 }, { script: "main.py" }, false)).toBeUndefined();
  expect(why([call("main.py", "builtin")], "KeyError")).toMatch(/raised KeyError before it called/);
  expect(why([], "KeyboardInterrupt", true)).toMatch(/reached the time limit/);
  expect(why([])).toMatch(/exited with code 2/);
  expect(why([call("shop/cart.py")], "KeyError")).toBeUndefined();
  expect(why([call("shop/cart.py")], "ModuleNotFoundError")).toMatch(/no module click.*add its wheel/);
  expect(why([call("shop/cart.py")], "ImportError")).toMatch(/failed in its imports/);
  expect(why([call("main.py")], "ModuleNotFoundError")).toBeUndefined();
});
