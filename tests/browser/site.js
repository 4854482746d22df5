import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DIST = fileURLToPath(new URL("../../web/dist/", import.meta.url));
const SUB_PATH = "/courses/analysis/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(path.delimiter);
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, "Install Chromium, or set CHROMIUM to its path.");
  return found;
}

/** Serves the built site from a sub-path, with no special headers, and starts a browser. */
export async function startSite(flags = []) {
  assert.ok(existsSync(DIST), "Run `npm run build` first.");
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(DIST, pathname.slice(SUB_PATH.length) || "index.html");
    const body = pathname.startsWith(SUB_PATH) && (await readFile(file).catch(() => undefined));
    if (body)
      response
        .writeHead(200, {
          "content-type": TYPES[path.extname(file)] ?? "application/octet-stream",
        })
        .end(body);
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...FLAGS, ...flags],
  });
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    browser,
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
