import assert from "node:assert/strict";
import { after, before } from "node:test";
import { renderLesson } from "../../scripts/lessons.js";
import { serve, startSite } from "./site.js";

/** A page's examples are small, and would end before the optimised wasm could pay for its compiling. */
const WITHOUT_OPTIMISING = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up";

/**
 * Starts the site for one test file, and returns `visit(t, where, options)`. `where` is an address on the site, or
 * `{ markdown }` for a lecturer's page on another origin. A test also fails if its page throws or a request fails.
 */
export function useCourse() {
  let site, host;
  before(async () => {
    site = await startSite([WITHOUT_OPTIMISING], { "access-control-allow-origin": "*" });
    host = await serve(undefined);
  });
  after(() => (host?.stop(), site?.stop()));

  return async (t, where, options = {}) => {
    const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("response", (response) => response.ok() || faults.push(response.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const script = `<link rel="icon" href="data:,"><script type="module" src="${site.url}embed.js"></script>`;
    if (where.markdown) host.pages["index.html"] = renderLesson(where.markdown, { script });
    const page = await context.newPage();
    await page.goto(where.markdown ? host.url : site.url + where);
    return page;
  };
}

export const fence = (info, text = "") => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;

/** Scrolls to a `<call-scope>`, and waits until it shows its results or its exercise. */
export async function live(element) {
  await element.scrollIntoViewIfNeeded();
  const ready = "[data-status=done], [data-exercise=asking], [data-exercise=problem], .failure";
  await element.locator(ready).first().waitFor({ state: "attached" });
  return element;
}
