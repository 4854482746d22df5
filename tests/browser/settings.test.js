import assert from "node:assert/strict";
import { test } from "node:test";
import { codeLink, usePlayground } from "./playground.js";

const open = usePlayground();

const VISITOR = `class If: ...
class Name: ...
class Visitor:
    def visit(self, node):
        getattr(self, "visit_" + node.__class__.__name__, self.generic_visit)(node)
    def visit_If(self, node): ...
    def visit_Name(self, node): ...
    def visit_While(self, node): ...
    def generic_visit(self, node): ...
for node in [If(), Name()]:
    Visitor().visit(node)
`;

const SWITCHED = `def save(): ...
def delete(): ...
def same(f): return f
class Dog:
    def bark(self): ...
    def wag(self): ...
def ordered():
    step = save
    step()
    step = delete
def saving(): same(save)()
def deleting(): same(delete)()
def annotated(dog: Dog): dog.bark()
def guessed(dog): dog.wag()
`;

test("NoCFG follows the names that the visitor of its paper joins", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(VISITOR)}&algorithms=nocfg` });
  const from = "main.Visitor.visit->main.Visitor.";
  assert.deepEqual(
    (await playground.edges("nocfg")).filter((edge) => edge.startsWith(from)),
    ["generic_visit", "visit_If", "visit_Name"].map((name) => from + name),
  );
});

test("each switch of NoCFG and of fusion changes the edge that it is about", async (t) => {
  const playground = await open(t, { fragment: `${codeLink(SWITCHED)}&algorithms=nocfg,fusion` });
  const toggle = async (label) => {
    await playground.page.getByLabel(label).click();
    await playground.settled();
  };
  const has = async (algorithm, edge) => (await playground.edges(algorithm)).includes(edge);
  await playground.press("Settings");
  for (const [label, edge, byDefault] of [
    ["NoCFG loop-edges", "main.ordered->main.delete", true],
    ["Fusion flow", "main.ordered->main.delete", false],
    ["Fusion context", "main.saving->main.delete", false],
    ["Fusion guesses", "main.guessed->main.Dog.wag", true],
    // With guesses off, nothing else finds it.
    ["Fusion annotations", "main.annotated->main.Dog.bark", true],
  ]) {
    const algorithm = label.split(" ")[0].toLowerCase();
    assert.equal(await has(algorithm, edge), byDefault, label);
    await toggle(label);
    assert.equal(await has(algorithm, edge), !byDefault, label);
  }
});
