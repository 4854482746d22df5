// The site's zip, unpacked outside the checkout and served from a sub-path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { zipSite } from "../../scripts/site.js";
import { openTab, WITHOUT_OPTIMISING } from "../browser/embeds.js";
import { folderOf } from "../browser/recipes.js";
import { serve, startBrowser } from "../browser/site.js";

test("the site's zip", async (t) => {
  const folder = folderOf(t);
  await zipSite(path.join(folder, "site.zip"), 0);
  execFileSync("python3", ["-m", "zipfile", "--extract", "site.zip", "."], { cwd: folder });
  const [server, browser] = await Promise.all([serve(folder, { base: "/~ada/" }), startBrowser([WITHOUT_OPTIMISING])]);
  const { page } = await openTab(t, browser, [server.url]);
  t.after(server.stop);
  t.after(() => browser.close());

  await page.goto(`${server.url}callscope/#case=args/callback`);
  await page.locator("[data-algorithm=fusion][data-status=done]", { hasText: "Recall 100%" }).waitFor();
  await page.setInputFiles("#choose-files", { name: "a.py", mimeType: "text/plain", buffer: Buffer.from("len([])") });
  await page.locator('[data-algorithm=pycg] [data-edge="a-><builtin>.len"]').waitFor({ state: "attached" });
  for (const name of ["embed.js", "embed.html", "lessons/index.html", "licenses.md"])
    assert.ok((await fetch(`${server.url}callscope/${name}`)).ok, name);
});
