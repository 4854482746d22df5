import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readRequest } from "../src/model/embedding/request.ts";
import { elementHtml } from "../src/model/embedding/snippet.ts";
import { caseFragment, readFragment, shareFragment } from "../src/model/work/link.ts";
import { isTruthStale, withTruth } from "../src/model/work/work.ts";

const files = [{ path: "main.py", text: "def f(): ...\nf()\n" }];
const suite = {
  counted: "project",
  cases: [{ name: "calls/a b", category: "calls", description: "", files, truth: { edges: { main: ["main.f"] } } }],
};
const work = withTruth(
  { title: "Mine", files, settings: { algorithms: ["pycg"], language: "full" } },
  '{"main": ["main.f"]}',
);
const read = (fragment) => readFragment(fragment, suite);
const codeOf = (fragment) => read(fragment).files[0].text;

describe("share links", () => {
  test("carry any text", () => {
    const text = fc.string({ unit: "binary" });
    const carries = fc.property(text, text, (path, code) => {
      const sent = { ...work, files: [{ path, text: code }] };
      expect(read(shareFragment(sent))).toEqual(sent);
    });
    fc.assert(carries, { seed: 1 });
  });

  test("carry entries and a question of reach, also when written by hand", () => {
    const linked = read("#code=f()&entries=main.f,main.g&reach=yaml.load&from=main.f");
    expect(linked.settings).toEqual({ entries: ["main.f", "main.g"], reach: { to: "yaml.load", from: ["main.f"] } });
    expect(read(shareFragment(linked))).toEqual(linked);
    expect(() => read("#code=f()&from=main.f")).toThrow(/no reach=/);
  });

  test("a version 1 link still opens", () => {
    expect(
      read(
        "#v1=PY5BCsMgFESvEmbVQhC6K96hJ4hZSKJGMBriFxrEu_fbQnfDzPx5v4I8BQOJl48GI6wPJkNOFYemjf1d-yiOiyMyb2JjNXawt7schBAqslIRbR6RDZGPjo8rdHDp9LTtfQrHtThwI-joinadZksIaLx5lk6pWFKJZFaONCd_WFXfBxTkMP2ksApz48aS1r70eOYrnRmtfQA.1uk0wdi",
      ),
    ).toEqual(work);
  });

  test("a version 1 link with a run still opens, and the run is current until a line moves", () => {
    const linked = read(
      "#v1=RY9RCoMwDIavUvK0gRTcwxjeYSewPojGWXGpa6NMSu--1DH21OZL_o8kAlueESq4W0IoYLAzBqjqCEvLo_Bna0kvu7QY3yygx0ENp3OltNaG5GcIUlNAQGZLDwnHJMN-zXHxf1PRkFLmsBmoVJ3LH9CDgVw3hpLICujcSoy9xBbvJuz4YH1es7yF3fkgwK-U_VNw8oofNvTBukNfpv8pcL2U4_aClNIH.1tdslbf",
    );
    expect(linked.truth.run.json).toBe('{"version": 1}');
    expect(isTruthStale(linked)).toBe(false);
    expect(isTruthStale({ ...linked, files: [{ path: "main.py", text: `\n${files[0].text}` }] })).toBe(true);
  });

  test("a link that is cut or altered anywhere never opens as something else", () => {
    const link = shareFragment(work);
    for (let at = "#v1=".length; at < link.length; at++) {
      expect(() => read(link.slice(0, at))).toThrow(/damaged/);
      const altered = link.slice(0, at) + (link[at] === "A" ? "Q" : "A") + link.slice(at + 1);
      let opened;
      try {
        opened = read(altered);
      } catch {
        continue;
      }
      expect(opened).toEqual(work);
    }
  });

  test("a link that unpacks past the limit names the limit", () => {
    const packed = deflateRawSync(Buffer.alloc(101 * 1024 * 1024), { level: 1 }).toString("base64url");
    expect(() => read(`#v1=${packed}.x`)).toThrow(/more than 100 MB/);
  });

  test("a later version is told from damage", () => {
    expect(() => read("#v2=abc")).toThrow(/newer Callscope/);
  });
});

describe("links written by hand", () => {
  test("keep plus, ampersand, equals and a bare percent sign", () => {
    expect(codeOf("#code=x=a+b&c%20%%202%0Af()")).toBe("x=a+b&c % 2\nf()");
  });

  test("take settings and a truth", () => {
    const linked = read("#algorithms=pycg,jarvis&code=f()&language=full&truth={}");
    expect(linked.settings).toEqual({ algorithms: ["pycg", "jarvis"], language: "full" });
    expect([linked.files[0].text, linked.truth.text]).toEqual(["f()", "{}"]);
  });

  test("take a focus, a file and what to hide", () => {
    expect(read("#focus=main.<lambda1>&code=f()&file=a/b.py&hide=builtins,libraries").view).toEqual({
      focus: "main.<lambda1>",
      file: "a/b.py",
      hideBuiltins: true,
      hideLibraries: true,
    });
    expect(() => read("#code=f()&hide=all")).toThrow(/hides “all”, not builtins or libraries/);
  });

  test("keep code that had those keys in it before they were keys", () => {
    for (const code of ['get("/?a=1&file=2&hide=3")', "get(%27/?a&focus=b%27)", "# ?a&file=b%0Af()"])
      expect(codeOf(`#code=${code}&view=table`)).toBe(decodeURIComponent(code));
  });

  test("name a case", () => {
    expect(read(caseFragment("calls/a b")).files).toBe(files);
    expect(() => read("#case=nope")).toThrow(/no example called “nope”/);
  });

  test("say what is wrong", () => {
    expect(() => read("#code=%E0%A4")).toThrow(/not UTF-8/);
    expect(() => read("#code=f()&language=all")).toThrow(/not published or full/);
    expect(() => read("#cod=f()")).toThrow(/no code=/);
  });

  test("an empty fragment or a plain anchor is no link", () => {
    expect([read(""), read("#"), read("#top")]).toEqual([undefined, undefined, undefined]);
  });
});

test("a snippet keeps the whole view, in attributes where it can", () => {
  expect(elementHtml({ ...work, view: { mode: "table", file: "main.py" } }, {})).toMatch(/ view="table">/);
  const view = { mode: "table", focus: "main.f", hideBuiltins: true };
  const [, link] = /link="(.*?)"/.exec(elementHtml({ ...work, view }, {}));
  expect(readRequest({ link }, [], [{ id: "pycg" }], suite).work.view).toEqual(view);
});

test("a truth goes stale with the code, but not with its comments, blank lines or line ends", () => {
  const staleWith = (text) => isTruthStale({ ...work, files: [{ path: "main.py", text }] });
  expect(staleWith("# A note\r\ndef f(): ...  \r\n\r\nf()")).toBe(false);
  expect(staleWith("def f(): ...\n# f()\n")).toBe(true);
});
