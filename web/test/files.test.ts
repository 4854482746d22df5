import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { caseZip } from "../src/views/export/download.ts";
import { unpack } from "../src/model/files/unpack.ts";
import { uploadsOfDrop } from "../src/model/files/uploads.ts";
import { readLibraries } from "../src/model/files/wheels.ts";
import { MEGABYTE } from "../src/base/limits.ts";
import { rules, upload, zip } from "./uploads.ts";

const pathsOf = ({ files }) => files.map(({ path }) => path);

describe("the search of a folder or a zip", () => {
  const tree = {
    "p/.gitignore": "\ufeffbuild/\r\n# main.py\r\n/top.py\r\n*_gen.py\r\ncallgraph.json\r\n",
    "p/[a] б/.gitignore": "!kept_gen.py\n!build/\n/near.py\nlocal.py\n",
    "p/pyvenv.cfg": "",
    "p/env/pyvenv.cfg": "",
    "p/conda/conda-meta/history": "",
  };
  const kept = [
    "Top.py",
    "[a] б/build/x.py",
    "[a] б/in/near.py",
    "[a] б/kept_gen.py",
    "[a] б/top.py",
    "envy.py",
    "local.py",
  ];
  const ignored = [
    "top.py",
    "build/x.py",
    "x_gen.py",
    "[a] б/near.py",
    "[a] б/in/local.py",
    "env/bin/x.py",
    "conda/lib/x.py",
  ];
  for (const path of [...kept, ...ignored]) tree[`p/${path}`] = "";
  const forms = {
    folder: Object.entries(tree).map(([path, text]) => upload(path, text)),
    zip: [upload("p.zip", zip(tree))],
  };

  test.each(Object.entries(forms))("of a %s leaves out what the command line does", async (_, uploads) => {
    const unpacked = await unpack(uploads, rules);
    expect(pathsOf(unpacked)).toEqual(kept.map((path) => `p/${path}`));
    expect([unpacked.leftOut, unpacked.warnings]).toEqual([ignored.length, []]);
    expect(pathsOf(await unpack(uploads, rules, ["/*/", "/envy.py"]))).toEqual(["p/Top.py", "p/local.py"]);
  });

  test("takes a script with no extension only by name, and a notebook's code", async () => {
    const uploads = [upload("tool"), upload("p/LICENSE"), upload("p/fast.so"), upload("a.ipynb", '{"code": "f()"}')];
    const { files, warnings } = await unpack([...uploads, upload("b.ipynb", "{")], rules);
    expect(files).toEqual([
      { path: "a.ipynb", text: "f()" },
      { path: "tool", text: "" },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^b.ipynb was skipped: /)]);
  });

  test("goes on past what cannot be read", async () => {
    const file = (fullPath, open) => ({ fullPath, name: fullPath, isFile: true, file: open });
    const folder = (fullPath, readEntries) => ({
      fullPath,
      name: fullPath,
      isDirectory: true,
      createReader: () => ({ readEntries }),
    });
    const refuse = (_, fail) => fail(new Error("denied"));
    const batches = [
      [file("/p/a.py", (give) => give(new Blob(["f()"]))), file("/p/b.py", refuse), folder("/p/shut", refuse)],
      [],
    ];
    const items = [{ webkitGetAsEntry: () => folder("/p", (give) => give(batches.shift())) }];
    const unpacked = await unpack(await uploadsOfDrop({ items }, async () => true), rules);
    expect(pathsOf(unpacked)).toEqual(["p/a.py"]);
    expect(unpacked.warnings.map((text) => text.split(" could not be read")[0])).toEqual(["p/shut/", "p/b.py"]);
  });
});

describe("the limits", () => {
  /** Rewrites the size that each file's two headers state. */
  function stating(size, bytes) {
    const buffer = Buffer.from(bytes);
    for (const [signature, offset] of [
      ["PK\x03\x04", 22],
      ["PK\x01\x02", 24],
    ])
      for (let at = buffer.indexOf(signature); at >= 0; at = buffer.indexOf(signature, at + 1))
        buffer.writeUInt32LE(size, at + offset);
    return buffer;
  }
  const readers = { code: (uploads) => unpack(uploads, rules), libraries: (uploads) => readLibraries(uploads, rules) };

  test("a file of 10 MB is read, and a larger one is skipped", async () => {
    const sized = (path, size) => upload(path, new Uint8Array(size));
    const unpacked = await unpack([sized("a.py", 10 * MEGABYTE + 1), sized("b.py", 10 * MEGABYTE)], rules);
    expect([pathsOf(unpacked), unpacked.warnings]).toEqual([
      ["b.py"],
      ["a.py was skipped: the limit is 10 MB a file."],
    ]);
  });

  test.each(Object.entries(readers))("100 MB of %s is refused before any is unpacked", async (_, read) => {
    const files = Object.fromEntries(Array.from({ length: 11 }, (_, index) => [`${index}.py`, ""]));
    await expect(read([upload("big.whl", stating(10 * MEGABYTE, zip(files)))])).rejects.toThrow(/at most 100 MB/);
  });

  test.each([0, 1])("a zip that understates a size is refused, at level %i", async (level) => {
    const uploads = [upload("lie.zip", stating(2000, zip({ "a.py": "#".repeat(MEGABYTE) }, { level })))];
    for (const read of Object.values(readers))
      expect((await read(uploads)).warnings).toEqual([
        expect.stringMatching(/misstates the size of a.py.*10 MB.*100 MB/),
      ]);
  });

  test("a damaged file in a zip is named, and the rest is read", async () => {
    const bytes = Buffer.from(zip({ "a.py": "first()", "b.py": "second()" }, { level: 0 }));
    bytes.write("worst", bytes.indexOf("first"));
    const unpacked = await unpack([upload("p.zip", bytes)], rules);
    expect([pathsOf(unpacked), unpacked.warnings]).toEqual([
      ["b.py"],
      [expect.stringMatching(/^a.py could not be read/)],
    ]);
  });
});

test("a library keeps its data, its metadata and the names of compiled modules, unless they are over the limit", async () => {
  const kept = ["lib/a.py", "lib/words.txt", "lib-1.dist-info/METADATA"];
  const others = ["lib/fast.abi3.so", "lib/.DS_Store"];
  const wheel = upload("lib.whl", zip(Object.fromEntries([...kept, ...others].map((path) => [path, ""]))));
  expect(pathsOf((await readLibraries([wheel], rules)).libraries[0])).toEqual([...kept, "lib/fast.omitted.so"]);

  const folder = ["repo/src/lib/a.py", "repo/src/lib/words.txt", "repo/README.md"].map((path) => upload(path));
  const rooted = { ...rules, findRoot: () => "repo/src/" };
  expect(pathsOf((await readLibraries(folder, rooted)).libraries[0])).toEqual(kept.slice(0, 2));

  const heavy = Array.from({ length: 11 }, (_, index) => ({ path: `${index}.bin`, file: { size: 10 * MEGABYTE } }));
  const { libraries, warnings } = await readLibraries([upload("a.py"), ...heavy], rules);
  expect([pathsOf(libraries[0]), warnings]).toEqual([["a.py"], [expect.stringMatching(/^Data files were left out/)]]);
});

test("paths stay inside the zips that are read and written", async () => {
  const paths = ["../../a.py", "/b.py", "c\\..\\..\\d.py"];
  const read = await unpack([upload("p.zip", zip(Object.fromEntries(paths.map((path) => [path, ""]))))], rules);
  expect(pathsOf(read)).toEqual(["a.py", "b.py", "c/d.py"]);

  const files = [...paths, "a.ipynb", "tool"].map((path) => ({ path, text: "" }));
  const written = unzipSync(new Uint8Array(await caseZip({ files }, {}).arrayBuffer()));
  expect(Object.keys(written)).toEqual(
    ["a.py", "b.py", "c/d.py", "a_.py", "tool.py", "callscope.json"].map((path) => `case/${path}`),
  );
});
