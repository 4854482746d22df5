import { describe, expect, test } from "vitest";
import { mistakesOf } from "../src/views/exercise/feedback.ts";
import { mark } from "../src/views/exercise/marking.ts";
import { questionOf } from "../src/views/exercise/question.ts";

/** `a>b` is a call between two functions of main, and `>b` one from its top level. A name with a sign is taken whole. */
const full = (name) => (name === "" ? "main" : /[<.]/.test(name) ? name : `main.${name}`);
const calls = (text) => text.match(/\S+/g)?.map((edge) => /^(\w*)>(.*)$/.exec(edge).slice(1).map(full)) ?? [];

const node = (name, kind, line) => ({ name, kind, module: "main", location: { file: "main.py", line, column: 1 } });
const outline = {
  nodes: [
    { name: "<builtin>.len", kind: "builtin" },
    node("main", "module", 1),
    node("main.Box", "class", 2),
    ...["c", "b", "a"].map((name, index) => node(`main.${name}`, "function", 9 - index)),
    node("main.first", "function", 1),
  ],
};
const ask = (answer, truth = { counted: "project" }, target = "truth") =>
  questionOf(outline, calls(answer), target, truth);
const marked = (guesses, answer, truth, target) => mark(calls(guesses), ask(answer, truth, target).answer);

describe("marking", () => {
  test("sorts guesses into right, false and missed, and counts a repeat once", () => {
    expect(marked(">a >a >c", ">a a>b b>c c>a")).toEqual({
      right: calls(">a"),
      false: calls(">c"),
      missed: calls("a>b b>c c>a"),
      unjudged: [],
      precision: 0.5,
      recall: 0.25,
      exact: false,
    });
  });

  test("0/0 is no ratio, and an empty answer can be met", () => {
    expect(marked("", ">a")).toMatchObject({ precision: null, recall: 0, exact: false });
    expect(marked(">a", "")).toMatchObject({ precision: 0, recall: null, exact: false });
    expect(marked("", "")).toMatchObject({ precision: null, recall: null, exact: true });
  });

  test("an optional edge counts only if it is also true, and never against an algorithm's graph", () => {
    const truth = { counted: "project", optional: { main: ["main.a", "main.b"] } };
    expect(marked(">a >b", ">a", truth)).toMatchObject({ right: calls(">a"), unjudged: calls(">b"), exact: true });
    expect(marked("", ">a", truth).missed).toEqual(calls(">a"));
    expect(marked(">a >b", ">a", truth, "pycg").false).toEqual(calls(">b"));
  });

  test("a partial truth judges an edge only if it covers both ends", () => {
    const truth = { counted: "project", judged: { callers: ["main"], callees: ["main.a", "main.b"] } };
    expect(marked(">a >b >c a>b", ">a", truth)).toMatchObject({ false: calls(">b"), unjudged: calls(">c a>b") });
  });

  test.each([
    ["project", 0, 0],
    ["builtins", 1, 2],
    ["all", 2, 3],
  ])("with %s counted, %i outside calls are missed and %i are false", (counted, missed, wrong) => {
    const guesses = ["min", "list.pop", "os.getpid"].map((typed) => ["main", typed]);
    const marks = mark(guesses, ask("><builtin>.len >os.getcwd", { counted }).answer);
    expect([marks.missed.length, marks.false.length, marks.unjudged.length]).toEqual([missed, wrong, 3 - wrong]);
  });

  test("a built-in may be typed as Python spells it", () => {
    const { answer } = ask("><builtin>.len ><**PyStr**>.join >os.path.join", { counted: "all" });
    const guesses = ["len", "<builtin>.len", "str.join", "os.path.join"].map((typed) => ["main", typed]);
    expect(mark(guesses, answer)).toMatchObject({ exact: true, precision: 1 });
  });
});

describe("the question", () => {
  const names = (nodes) => nodes.map(({ name }) => name.replace("main.", "")).join(" ");

  test("offers the same names whatever the answer, in the order of the source", () => {
    for (const answer of ["", ">a a><builtin>.len", "c>b Box>first"]) {
      const { callers, callees } = ask(answer, { counted: "all" });
      expect([names(callers), names(callees)]).toEqual(["main first a b c Box", "first a b c"]);
    }
  });

  test("does not ask for an edge that the student could not give", () => {
    const { answer, unaskable } = ask(">a >typo typo>a");
    expect([answer.calls, unaskable]).toEqual([calls(">a"), 2]);
  });
});

describe("feedback", () => {
  const graph = (algorithm, edges, basis = "flow") => ({
    algorithm,
    edges: calls(edges).map(([caller, callee]) => ({ caller, callee, basis, sites: [{ file: "main.py", line: 7 }] })),
  });
  const graphs = [graph("guesser", ">a a>b >c", "name"), graph("tracker", ">a a>b")];
  const explain = (guesses, answer, more = {}) => {
    const question = ask(answer, undefined, more.target);
    const evidence = { target: "truth", question, graphs, isTrue: () => undefined, titleOf: (id) => id, ...more };
    const mistakes = mistakesOf(mark(calls(guesses), question.answer), evidence);
    return mistakes.map(({ sentence, witness }) => `${sentence} [${witness.algorithm}: ${witness.offer}]`);
  };

  test("a missed edge is shown by an algorithm that follows it, not by one that guesses it", () => {
    expect(explain(">a", ">a a>b b>c")).toEqual([
      "`a` does call `b` on line 7. [tracker: How tracker finds it]",
      "`b` does call `c`, and every algorithm misses it too. [tracker: Where tracker loses it]",
    ]);
  });

  test("a false edge is shown by an algorithm that shares it, or else by the best", () => {
    expect(explain(">a a>b >b >c b>a c>b", ">a a>b")).toEqual([
      "`main` never calls `b`. In this program, `a` stands between the two, and an edge is one direct call. [tracker: What tracker sees `main` call]",
      "`main` never calls `c`. In this program, nothing calls `c`. [guesser: guesser makes the same mistake: see how]",
      "`b` never calls `a`. In this program, it is `a` that calls: an edge points from caller to callee. [tracker: What tracker sees `b` call]",
      "`c` never calls `b`. In this program, `b` is called only by `a`. [tracker: What tracker sees `c` call]",
    ]);
  });

  test("a run does not show that a call never happens", () => {
    expect(explain(">c", "", { isRun: true })[0]).toMatch(/^`main` did not call `c` in the run. In that run, nothing/);
  });

  test("against an algorithm, it says who is wrong about the program", () => {
    const isTrue = ([, callee]) => callee !== "main.c";
    expect(explain("a>b b>first", ">a a>b >c", { target: "guesser", isTrue })).toEqual([
      "`b` really does call `first`, but guesser misses it. [guesser: Why guesser does not have it]",
      "guesser reports that `main` calls `a` on line 7, and it is right. [guesser: How guesser gets there]",
      "guesser reports that `main` calls `c` on line 7, although the program does not. [guesser: How guesser gets there]",
    ]);
  });
});
