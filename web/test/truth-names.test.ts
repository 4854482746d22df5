import { expect, test } from "vitest";
import { commonPrefix, shortName } from "../src/model/graph/names.ts";
import { hintOf, resolveTruth } from "../src/model/engine/truth-names.ts";
import { suite, Workspace } from "./core.ts";

/** `modules` gives each module's functions. */
function programOf(modules, text = "", libraries = []) {
  const definitions = Object.entries(modules).flatMap(([module, names]) => [
    { name: module, kind: "module", module },
    ...names.map((name) => ({ name: `${module}.${name}`, kind: "function", module })),
  ]);
  return { definitions, files: [{ path: "main.py", text }], libraries };
}

const ZOO = programOf(
  { main: ["f", "main", "Dog.speak", "Cat.speak", "Dog.fetch", "Dog.f", "<lambda1>", "greet"] },
  "import sys, os.path as p\nif 1: from json import dumps",
  ["six.py", "flask/app.py"],
);

const meaning = (name, program = ZOO) => {
  const caller = program.definitions[0].name;
  const { edges, doubts } = resolveTruth({ [caller]: [name] }, program);
  return doubts.length > 0 ? [edges[caller][0], hintOf(doubts[0])] : edges[caller][0];
};

test.each([
  ["f", "main.f"],
  ["Dog.speak", "main.Dog.speak"],
  ["fetch", "main.Dog.fetch"],
  ["<lambda1>", "main.<lambda1>"],
  ["len", "<builtin>.len"],
  ["str.join", "<**PyStr**>.join"],
  ["file.read", "<**PyFile**>.read"],
  ["int.to_bytes", "<builtin>.int.to_bytes"],
])("%s means %s", (short, full) => expect(meaning(short)).toBe(full));

test.each(["main.main", "<builtin>.len", "<str>.join", "os.path.join", "json.dumps", "flask.app.Flask.run", "six.u"])(
  "%s means itself",
  (name) => expect(meaning(name)).toBe(name),
);

test.each([
  ["speak", "`speak` could be `main.Dog.speak` or `main.Cat.speak`. Write the one that you mean."],
  ["main", "`main` is a module, not a function. Did you mean `main.main`?"],
  ["gret", "The program has no `gret`. Did you mean `main.greet`?"],
  ["main.Dgo.fetch", "The program has no `main.Dgo.fetch`. Did you mean `main.Dog.fetch`?"],
  ["g", "The program has no `g`."],
  ["constructor", "The program has no `constructor`."],
  ["yaml.load", "The program has no `yaml.load`."],
])("%s stays, with a hint", (name, hint) => expect(meaning(name)).toEqual([name, hint]));

test("a caller that is written in two ways has all its callees, and a key with none raises no doubt", () => {
  const truth = JSON.parse('{"f": ["greet"], "main.f": ["main.greet", "len"], "main": ["f"], "__proto__": []}');
  const { edges, doubts, hasShortNames } = resolveTruth(truth, ZOO);
  expect(JSON.stringify(edges)).toBe('{"main.f":["main.greet","<builtin>.len"],"main":["main.f"],"__proto__":[]}');
  expect([doubts, hasShortNames]).toEqual([[], true]);
});

test("a definition hides a built-in only where Python says so, and never an imported name", () => {
  expect(meaning("len", programOf({ main: ["len"] }))).toBe("main.len");
  expect(meaning("len", programOf({ main: ["len"] }, "import builtins"))[1]).toMatch(/`main.len` or `<builtin>.len`/);
  const shop = { shop: ["open"], "shop.json": ["dumps"], "shop.globals": [] };
  expect(meaning("open", programOf(shop))[1]).toMatch(/`shop.open` or `<builtin>.open`/);
  expect(meaning("globals", programOf(shop))).toBe("<builtin>.globals");
  expect(meaning("json.dumps", programOf(shop, "from . import json"))).toBe("shop.json.dumps");
  expect(meaning("json.dumps", programOf(shop, "import json"))).toBe("json.dumps");
});

test("each bundled truth means itself, and so do the names that its graphs show", () => {
  const workspace = new Workspace();
  const misread = [];
  for (const { name, files, truth } of suite.cases) {
    workspace.setFiles(files);
    const definitions = workspace.analyse("cha").graph.nodes.filter(({ location }) => location);
    const program = { definitions, files, libraries: [] };
    expect(resolveTruth(truth.edges, program), name).toEqual({ edges: truth.edges, hasShortNames: false, doubts: [] });

    const label = (full) => shortName(full, commonPrefix(definitions));
    for (const [caller, callee] of Object.entries(truth.edges).flatMap(([a, all]) => all.map((b) => [a, b]))) {
      const { edges, doubts } = resolveTruth({ [label(caller)]: [label(callee)] }, program);
      // The label of the function `main.main` is the module's full name.
      if (doubts.length === 0 && caller !== "main.main" && edges[caller]?.[0] !== callee) misread.push([name, edges]);
    }
  }
  expect(misread).toEqual([]);
});
