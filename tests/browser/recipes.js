import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const DOC = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
/** A heading, or a file's name at the start of a sentence that leads to a fenced block. */
const PART =
  /^#{2,3} (?<heading>.*)$|(?:^|\. )`(?<name>[\w./]+)`[^\n]*:\n\n(?<fence>`{3,})\w*\n(?<text>[^]*?)^\k<fence>$/gm;

/** The files that docs/embedding.md gives under a heading, by name, for a Callscope at `site`. */
export function recipe(wanted, site = "") {
  const files = {};
  let section;
  for (const { groups } of DOC.matchAll(PART)) {
    if (groups.heading) section = groups.heading;
    else if (section === wanted) files[groups.name] = groups.text.replaceAll("https://example.org/callscope/", site);
  }
  assert.notDeepEqual(files, {}, `docs/embedding.md has no recipe under “${wanted}”`);
  return files;
}

/** Writes files into a folder outside the checkout, which lasts as long as the test. */
export function folderOf(t, files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "callscope-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}
