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
  ".mjs": "text/javascript",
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

/**
 * Serves a folder on an origin of its own, under `base`. `pages` maps more names to their HTML, and may be added to.
 */
export async function serve(folder, { base = "/", headers = {}, pages = {} } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(base.length).replace(/(?<=^|\/)$/, "index.html");
    const read = () => folder && readFile(path.join(folder, name)).catch(() => undefined);
    const body = pathname.startsWith(base) && (pages[name] ?? (await read()));
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    if (body) response.writeHead(200, { "content-type": type, ...headers }).end(body);
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}${base}`, pages, stop: () => void server.close() };
}

export function startBrowser(flags = []) {
  return chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...flags] });
}

/** Serves the built site from a sub-path, with no special headers unless given some, and starts a browser. */
export async function startSite(flags = [], headers = {}) {
  assert.ok(existsSync(DIST), "Run `npm run build` first.");
  const server = await serve(DIST, { base: SUB_PATH, headers });
  const browser = await startBrowser(flags);
  return {
    url: server.url,
    browser,
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}
