// Each reader gives a result or a message, whatever it is given. FUZZ_RUNS asks for a longer run, with a new seed.

import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { dedent } from "../src/model/embedding/blocks.ts";
import { readRequest } from "../src/model/embedding/request.ts";
import { elementHtml, frameSnippet } from "../src/model/embedding/snippet.ts";
import { unpack } from "../src/model/files/unpack.ts";
import { readFragment, shareFragment } from "../src/model/work/link.ts";
import { pack } from "../src/model/work/packing.ts";
import { WorkSchema } from "../src/model/work/work.ts";
import { browser } from "./storage.ts";
import { rules, upload, zip } from "./uploads.ts";

const runs = Number(process.env.FUZZ_RUNS);
const holds = (name, property) =>
  test(name, { timeout: runs ? 0 : undefined }, () =>
    fc.assert(property, runs ? { numRuns: runs } : { numRuns: 60, seed: 1 }),
  );

const any = fc.string({ unit: "binary", maxLength: 4 });
const madeOf = (...pieces) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, any), { maxLength: 10 })
    .map((parts) => parts.join(""));
const suite = { counted: "all", cases: [] };
const work = { title: "Mine", files: [{ path: "main.py", text: "f()\n" }], settings: {} };
const nearWork = fc
  .dictionary(fc.constantFrom(...Object.keys(WorkSchema.entries), "__proto__"), fc.jsonValue({ maxDepth: 2 }), {
    maxKeys: 2,
  })
  .map((fields) => ({ ...work, ...fields }));

/** A fault of ours would be a `TypeError` or the like. */
function givesWorkOrMessage(read) {
  let result;
  try {
    result = read();
  } catch (error) {
    expect([error.name, error.cause?.name ?? "Error"]).toEqual(["Error", "Error"]);
  }
  if (result) v.parse(WorkSchema, result);
}

const KEYS =
  "code case truth algorithms language entries reach from basis view algorithm step edge focus file hide v1 v2".split(
    " ",
  );
const value = madeOf("%", "%0A", "%ff", "%F0%9F", "->", ",", "full", "steps", "pycg", "1", "&", ".", "#", " ");
const fragment = fc.oneof(
  fc
    .array(fc.tuple(fc.constantFrom(...KEYS), value))
    .map((parts) => `#code=f()&${parts.map((part) => part.join("=")).join("&")}`),
  nearWork.map((near) => `#v1=${pack(near)}`),
);

holds(
  "a link",
  fc.property(fragment, (text) => givesWorkOrMessage(() => readFragment(text, suite))),
);

holds(
  "a damaged link is refused, or still opens whole",
  fc.property(fc.nat(), fc.nat(3), fc.string({ maxLength: 2 }), (place, length, text) => {
    const link = shareFragment(work);
    const at = 4 + (place % (link.length - 4));
    givesWorkOrMessage(
      () => void expect(readFragment(link.slice(0, at) + text + link.slice(at + length), suite)).toEqual(work),
    );
  }),
);

holds(
  "a damaged entry hides no other, and is left as it is",
  fc.asyncProperty(
    fc.oneof(
      fc.json(),
      any,
      fc.oneof(nearWork, any).map((near) => JSON.stringify({ version: 1, title: "", savedAt: 0, work: near })),
    ),
    async (text) => {
      const { storage, visit } = browser({ "callscope:work:a": text, "callscope:draft:b": text });
      const shelf = await visit();
      shelf.save("c", work);
      await shelf.flush();
      const ids = (await visit()).list().map(({ id }) => id);
      expect(ids).toContain("c");
      expect(storage.getItem("callscope:work:a")).toBe(ids.includes("a") ? null : text);
      expect(storage.getItem("callscope:draft:b")).toBe(text);
    },
  ),
);

const path = madeOf("a", "/", "/", "..", ".", "\\", ".py", "[", " ", "pyvenv.cfg", "callgraph.json", "__proto__").map(
  (start) => `${start}.py`,
);
const patterns = madeOf("\n", "*", "**", "/", "!", "[", "]", "z-a", "\\", "a", " ", "(", "?", "#", "^", "[:");

holds(
  "a folder with any names and any .gitignore",
  fc.asyncProperty(fc.array(path, { maxLength: 4 }), patterns, patterns, async (paths, lines, excluded) => {
    const tree = Object.fromEntries([
      ...paths.map((name) => [`p/${name}`, ""]),
      ["p/.gitignore", lines],
      ["p/a/.gitignore", lines],
    ]);
    const { files, warnings } = await unpack([upload("p.zip", zip(tree, { level: 0 }))], rules, [excluded]);
    expect(warnings).toEqual([]);
    for (const file of files) expect(file.path).not.toMatch(/^\/|\\|(^|\/)\.\.\//);
  }),
);

const ZIP = zip({ "a.py": "f()\n".repeat(20), "b/c.py": "f()\n".repeat(20) });

holds(
  "a damaged zip never gives other code",
  fc.asyncProperty(fc.array(fc.tuple(fc.nat(ZIP.length - 1), fc.nat(255)), { maxLength: 4 }), async (changes) => {
    const bytes = ZIP.slice();
    for (const [at, byte] of changes) bytes[at] = byte;
    const { files } = await unpack([upload("p.zip", bytes)], rules);
    for (const { text } of files) expect(text).toBe("f()\n".repeat(20));
  }),
);

const code = madeOf("\n", "\r", " ", "  ", "\t", "\xa0", "f()", "\f");
const ATTRIBUTES = "algorithms language case link view algorithm step edge theme readonly exercise".split(" ");

holds(
  "an element's attributes and blocks",
  fc.property(
    fc.dictionary(fc.constantFrom(...ATTRIBUTES), fc.oneof(value, fragment), { maxKeys: 2 }),
    fc.array(fc.record({ text: code.map(dedent), file: path, truth: value }, { requiredKeys: ["text"] }), {
      maxLength: 3,
    }),
    (attributes, blocks) => givesWorkOrMessage(() => readRequest(attributes, blocks, [{ id: "pycg" }], suite).work),
  ),
);

holds(
  "a block loses only white space",
  fc.property(code, (text) => {
    expect(dedent(text).replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  }),
);

holds(
  "names and code are text in a snippet",
  fc.property(madeOf("<", ">", '"', "'", "&", "</pre>", "<script>"), (text) => {
    const named = {
      title: text,
      files: [{ path: `a${text}.py`, text }],
      settings: { algorithms: [`a${text}`] },
      view: { selected: [`a${text}`] },
    };
    const markup = elementHtml(named, {}) + frameSnippet("embed.html", text, 1);
    const tags = markup.replace(/ [\w-]+="[^"<>]*"/g, "").match(/<[^>]*>/g);
    expect(tags).toEqual(["<call-scope>", "<pre>", "</pre>", "</call-scope>", "<iframe>", "</iframe>"]);
  }),
);
