import assert from "node:assert/strict";
import { after, before } from "node:test";
import { startSite } from "./site.js";

/** Each page would close before the optimised wasm could pay for its compiling. */
export const WITHOUT_OPTIMISING = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up";

/** One `<call-scope>`, as a reader uses it. */
export class Embed {
  constructor(element) {
    this.element = element;
    this.page = element.page();
  }

  locator(selector) {
    return this.element.locator(selector);
  }

  button(name) {
    return this.element.getByRole("button", { name, exact: true });
  }

  /** Scrolls to it, and waits for its results, its exercise or its message. */
  async reached() {
    await this.element.evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
    return this.settled();
  }

  async settled() {
    await this.element.evaluate(async (element) => {
      const has = (selector) => element.shadowRoot?.querySelector(selector);
      const isBusy = () => has("[data-status=running], [data-exercise=preparing]");
      const deadline = performance.now() + 30_000;
      do {
        if (performance.now() > deadline) throw new Error(`Still busy: ${element.shadowRoot?.textContent}`);
        await new Promise((resolve) => setTimeout(resolve, 20));
      } while (!has("[data-status], [data-exercise], [role=alert]") || isBusy());
    });
    return this;
  }

  async set(attributes) {
    await this.element.evaluate((element, attributes) => {
      for (const [name, value] of Object.entries(attributes))
        if (value === null) element.removeAttribute(name);
        else element.setAttribute(name, value);
    }, attributes);
    return this.settled();
  }

  async edges(algorithm) {
    const found = this.locator(`[data-algorithm="${algorithm}"] [data-edge]`);
    return (await found.evaluateAll((edges) => edges.map((edge) => edge.dataset.edge))).sort();
  }

  async scores(algorithm) {
    return (await this.locator(`[data-algorithm="${algorithm}"] .scores`).innerText()).replace(/\s+/g, " ");
  }

  async code() {
    return (await this.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Types at the end of the code, key by key, as the host's shortcuts would see it. */
  async type(text) {
    await this.locator(".cm-line").first().click();
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
    await this.settled();
  }

  isDark() {
    return this.locator(".widget").evaluate((widget) => getComputedStyle(widget).colorScheme === "dark");
  }
}

/** A tab that may ask only for addresses that start with one of `allowed`. The test fails on others, and on errors. */
export async function openTab(t, browser, allowed, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const [faults, requests] = [[], []];
  const isAllowed = (url) => [...allowed, "blob:", "data:"].some((start) => url.startsWith(start));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => (isAllowed(request.url()) ? requests : faults).push(request.url()));
  await context.route(
    (url) => !isAllowed(url.href),
    (route) => route.abort(),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return { page: await context.newPage(), context, requests };
}

/** Starts the site for one test file, as a server that lets other origins use it. */
export function useSharedSite() {
  const site = {};
  const headers = { "access-control-allow-origin": "*" };
  before(async () => void Object.assign(site, await startSite([WITHOUT_OPTIMISING], headers)));
  after(() => site.stop?.());
  return site;
}

/** Checks the program that all the recipes have, and edits it. */
export async function useRecipe(page) {
  const embed = await new Embed(page.locator("call-scope")).reached();
  assert.equal(await embed.code(), "from util import first, second\n\naction = first\naction = second\naction()\n");
  assert.deepEqual(await embed.edges("pycg"), ["main->util.first", "main->util.second"]);
  assert.deepEqual(await embed.edges("jarvis"), ["main->util.second"]);
  const address = page.url();
  // Themes and slides take `n`, `p`, `s`, `f`, `/`, `?` and the space as shortcuts.
  await embed.type("first() # np/?");
  assert.match(await embed.code(), /\nfirst\(\) # np\/\?$/);
  assert.deepEqual(await embed.edges("jarvis"), ["main->util.first", "main->util.second"]);
  assert.equal(page.url(), address);
  return embed;
}
