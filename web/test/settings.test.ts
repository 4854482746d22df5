import { expect, test } from "vitest";
import { optionsFor } from "../src/model/work/work.ts";
import { algorithms, Workspace } from "./core.ts";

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

function calleesOf(caller, text, algorithm, options = {}) {
  const workspace = new Workspace();
  workspace.setFiles([{ path: "main.py", text }]);
  workspace.analyse(algorithm, optionsFor({ options: { [algorithm]: options } }, algorithm));
  return JSON.parse(workspace.export(algorithm, "pycg"))[caller];
}

test("NoCFG follows the names that the visitor of its paper joins", () => {
  expect(calleesOf("main.Visitor.visit", VISITOR, "nocfg").filter((name) => name.startsWith("main."))).toEqual(
    ["generic_visit", "visit_If", "visit_Name"].map((name) => `main.Visitor.${name}`),
  );
});

test.each([
  ["nocfg", "loop-edges", "main.ordered", "main.delete", true],
  ["fusion", "flow", "main.ordered", "main.delete", false],
  ["fusion", "context", "main.saving", "main.delete", false],
  ["fusion", "guesses", "main.guessed", "main.Dog.wag", true],
  // With guesses off, nothing else finds it.
  ["fusion", "annotations", "main.annotated", "main.Dog.bark", true, { guesses: false }],
])("%s's switch %s changes the edge from %s to %s", (algorithm, name, caller, callee, byDefault, others = {}) => {
  const has = (options) => calleesOf(caller, SWITCHED, algorithm, options).includes(callee);
  const setting = algorithms()
    .find(({ id }) => id === algorithm)
    .settings.find((one) => one.key === name);
  expect([has(others), has({ ...others, [name]: !setting.default })]).toEqual([byDefault, !byDefault]);
});
