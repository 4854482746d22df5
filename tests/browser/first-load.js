import { gzipSync } from "node:zlib";

/** Opens the site with an empty cache. Gives the size with gzip of each file that is fetched until all panes are drawn. */
export async function firstLoad({ browser, url }) {
  const context = await browser.newContext();
  const fetched = new Set();
  context.on("request", (request) => request.url().startsWith(url) && fetched.add(request.url()));
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(
    () => document.querySelector("[data-edge]") && !document.querySelector("[aria-busy=true]"),
  );
  await page.waitForLoadState("networkidle");
  await context.close();

  const files = {};
  for (const address of fetched)
    files[address.slice(url.length) || "index.html"] = gzipSync(await (await fetch(address)).arrayBuffer()).length;
  return { bytes: Object.values(files).reduce((sum, bytes) => sum + bytes), files };
}
