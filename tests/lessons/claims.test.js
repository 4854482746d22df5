import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { readLesson } from "../../scripts/lesson/markdown.js";
import { lessonFiles } from "../../scripts/lessons.js";
import { check } from "./claims.js";

for (const file of lessonFiles()) {
  test(`all that ${path.basename(file)} claims is so`, () => {
    const markdown = readFileSync(file, "utf8");
    const { problems, checked } = check(markdown);
    assert.deepEqual(problems, []);
    assert.equal(checked, markdown.split("{{").length - 1, "A claim was not read as one.");
    const prose = readLesson(markdown).html.replace(
      /<call-scope.*?<\/call-scope>|<span class="claim">.*?<\/span>/gs,
      "",
    );
    assert.doesNotMatch(prose, /→|-&gt;|\d%/, "An edge or a score stands outside a claim, so nothing checks it.");
  });
}

const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;
// CHA misses main -> b, PyCG adds main -> a, and JARVIS is exact.
const CODE = "def a(): pass\ndef b(): pass\ndef c(): pass\nf = a\nf = b\nf()\nc()";
const PROGRAM = fence("python callscope", CODE);

/** Checks each passage as a paragraph of one lesson, and gives the problem of each, if it has one. */
function problemsOf(passages, start = "") {
  const { problems } = check(start + passages.join("\n\n"));
  let line = start.split("\n").length;
  return passages.map((passage) => {
    const [first, last] = [line, (line += passage.split("\n").length + 1)];
    const lineOf = (problem) => Number(/\d+/.exec(problem)[0]);
    return problems.filter((problem) => lineOf(problem) >= first && lineOf(problem) < last).join("\n");
  });
}

test("each kind of claim passes where it is true, and fails for each way of being false", () => {
  const claims = {
    "PyCG finds main -> b and main -> c": true,
    "CHA finds main -> b": false,
    "PyCG finds main -> a": false,
    "PyCG finds main -> b and main -> a": false,
    "CHA still misses main -> b": true,
    "CHA misses main -> a": false,
    "CHA misses main -> c": false,
    "PyCG, NoCFG and Andersen wrongly report main -> a": true,
    "PyCG and JARVIS wrongly report main -> a": false,
    "PyCG wrongly reports main -> b": false,
    "JARVIS rules out main -> a but finds main -> b": true,
    "CHA rules out main -> a but finds main -> b": false,
    "PyCG rules out main -> a": false,
    "CHA rules out main -> b": false,
    "PyCG reports one false edge and misses no edge": true,
    "PyCG reports 2 false edges": false,
    "PyCG misses one edge": false,
    "JARVIS is exact": true,
    "PyCG is exact": false,
    "CHA is exact": false,
    "PyCG is sound": true,
    "CHA is sound": false,
    "PyCG has a precision of 67% and a recall of 100%": true,
    "PyCG has a precision of 100%": false,
    "CHA has a recall of 100%": false,
    "every algorithm finds main -> c": true,
    "every algorithm finds main -> b": false,
    "the program makes the call main -> b": true,
    "the program makes the call main -> a": false,
    "the program never makes the call main -> a": true,
    "the program never makes the call main -> b": false,
  };
  const texts = Object.keys(claims);
  const problems = problemsOf(
    texts.map((text) => `{{${text}}}`),
    PROGRAM,
  );
  for (const [index, text] of texts.entries()) assert.match(problems[index], claims[text] ? /^$/ : /is not so/, text);
});

test("what cannot be checked, or does not fit the program, is a problem too", () => {
  const cases = [
    [`${PROGRAM}{{JARVIS rules out main -> typo}}`, /no “main.typo”/],
    ["{{JARVIS is splendid}}", /not a claim that can be checked/],
    ["{{JARVIS adores main -> b}}", /not a claim that can be checked/],
    ["{{Pyan is exact}}", /no algorithm “Pyan”/],
    [PROGRAM + fence("truth", "main -> a, c"), /main->main.a did not happen, main->main.b is left out/],
    [fence('python callscope edge="a -> b"', CODE), /No pane has the edge/],
    [fence("python callscope exercise", CODE), /needs a truth/],
    [fence("python callscope exercise=pyan", CODE), /“pyan” is not a value/],
    [fence("python callscope view=stepz", CODE), /“stepz” is not a value/],
    [fence("python callscope", "1 / 0"), /ZeroDivisionError/],
    [PROGRAM + fence("diff", "-f = c"), /fits 0 places/],
    [PROGRAM + fence("truth", "main -> b, c") + fence("diff", "-f = b"), /main->main.b did not happen/],
  ];
  const problems = problemsOf(cases.map(([passage]) => passage));
  for (const [index, [, expected]] of cases.entries()) assert.match(problems[index], expected);
});

test("a claim follows an edit to the end of its quotation, and the embed's profile, files and case", () => {
  const passages = [
    "> ```diff\n> -f = a\n> ```\n> {{PyCG is exact}}",
    "{{PyCG wrongly reports main -> a}}",
    fence("python callscope", "class C:\n  def m(self): pass\ngetattr(C(), 'm')()") + "{{PyCG misses main -> C.m}}",
    fence("python callscope language=full", "") + "{{PyCG finds main -> C.m}}",
    fence("python callscope", "import util\nutil.f()") + fence("python file=util.py", "def f(): print(1)"),
    "{{CHA finds main -> util.f}}",
    fence("callscope case=args/callback", "") + "{{Fusion is exact}}",
  ];
  assert.deepEqual(check(PROGRAM + passages.join("\n\n")), { problems: [], checked: 6 });
});
