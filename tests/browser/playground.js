import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { startSite } from "./site.js";

/** Each test has a new page, and would end before the optimised wasm could pay for its compiling. */
const WITHOUT_OPTIMISING = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up";

export const codeLink = (code) => `#code=${encodeURIComponent(code)}`;

/** The playground in one tab, as a user drives it. */
class Playground {
  constructor(page) {
    this.page = page;
  }

  async settled() {
    await this.page.waitForFunction(() => {
      const status = location.hash.startsWith("#suite=") ? "data-benchmark" : "data-status";
      return (
        document.querySelector(`[${status}]`) &&
        !document.querySelector(`[${status}=running], .drop-veil, callscope-page[aria-busy]`)
      );
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  pane(algorithm) {
    return this.page.locator(`[data-algorithm="${algorithm}"]`);
  }

  /** Reads the DOM as an outside check would, which does not see into shadow roots. */
  values(selector, attribute) {
    return this.page.evaluate(
      ([selector, attribute]) => [...document.querySelectorAll(selector)].map((one) => one.getAttribute(attribute)),
      [selector, attribute],
    );
  }

  async edges(algorithm) {
    return (await this.values(`[data-algorithm="${algorithm}"] [data-edge]`, "data-edge")).sort();
  }

  async scores(algorithm) {
    return (await this.pane(algorithm).locator(".scores").innerText()).replace(/\s+/g, " ");
  }

  async code() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Adds text at the end of the editor, or in place of all of it. */
  async write(text, { replace = false } = {}) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press(replace ? "ControlOrMeta+a" : "ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
    await this.page
      .locator(".cm-line", { hasText: text.trim().split("\n").at(-1) })
      .first()
      .waitFor();
    await this.settled();
  }

  async choose(files, input = "#choose-files") {
    await this.page.setInputFiles(input, files);
    await this.settled();
  }

  async openExample(name) {
    await this.page.getByRole("button", { name: /^Examples/ }).click();
    await this.page.getByLabel("Search the examples").fill(name);
    await this.page.locator("dialog .entry").first().click();
    await this.settled();
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFile(await download.path());
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }
}

/**
 * Starts the site for one test file, and returns `open(t, options)`. Each test also fails if the
 * page throws, or asks for anything that the site does not have.
 */
export function usePlayground() {
  let site;
  before(async () => (site = await startSite([WITHOUT_OPTIMISING])));
  after(() => site?.stop());

  return async (t, { fragment = "", prepare, alsoAllowed, ...options } = {}) => {
    const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    const faults = [];
    // What a program throws inside the sandbox is not the page's fault.
    context.on("weberror", (error) => error.error().stack?.includes("blob:null/") || faults.push(error.error().stack));
    const allowed = [site.url, "blob:", "data:", ...(alsoAllowed ? [alsoAllowed] : [])];
    context.on(
      "request",
      (request) => allowed.some((start) => request.url().startsWith(start)) || faults.push(request.url()),
    );
    context.on("response", (response) => response.ok() || faults.push(response.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (prepare) await context.addInitScript(prepare);
    const playground = new Playground(await context.newPage());
    await playground.page.goto(site.url + fragment);
    await playground.settled();
    return playground;
  };
}
