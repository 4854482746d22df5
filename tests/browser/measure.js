// `node tests/browser/measure.js WHEEL` measures the built site in Chromium, and prints JSON. Times are in milliseconds.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { firstLoad } from "./first-load.js";
import { startSite } from "./site.js";

const SUITE = new URL("../../benchmark-suite/", import.meta.url);
const LINES = 200;
const LAST_LINE = "extra.the_longest_name_of_all()";
const KEYSTROKES = 20;
/** `TYPING_DELAY_MILLISECONDS` in web/src/model/session/session.ts. */
const DEBOUNCE = 120;
/** Long enough for the page to save, as it does when the user stops typing. */
const PAUSE = 500;
const PATIENCE = 600_000;

/** The first case of each bundled category, one after another. They have far more calls to the line than real code. */
function program() {
  const folders = (path) =>
    readdirSync(new URL(path, SUITE), { withFileTypes: true }).filter((one) => one.isDirectory());
  const texts = folders("").flatMap(({ name: category }) => {
    const file = new URL(`${category}/${folders(category)[0]?.name}/main.py`, SUITE);
    return existsSync(file) ? readFileSync(file, "utf8") : [];
  });
  return texts.reduce((all, text) => (all.split("\n").length < LINES ? all + text : all));
}

async function open({ browser, url }, fragment = "") {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(PATIENCE);
  await page.addInitScript(() => {
    // Gives the time just after the first frame that is painted once `holds` does.
    window.painted = (holds) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!holds()) return;
          observer.disconnect();
          requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now())));
        });
        observer.observe(document.body, {
          subtree: true,
          childList: true,
          attributeFilter: ["data-status", "data-benchmark"],
        });
      });
    window.panes = (status) =>
      [...document.getElementsByTagName("section")].filter(
        ({ dataset }) => dataset.status && (!status || dataset.status === status),
      ).length;
  });
  await page.goto(url + fragment);
  await page.waitForFunction(() => window.panes("done") > 0 && window.panes("running") === 0);
  return page;
}

/** Runs `action` under the browser's tracer, and adds the longest task of the page's main thread to its result. */
async function withLongestTask({ browser }, page, action) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const result = await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === "RunTask" && main.some((thread) => thread.pid === pid && thread.tid === tid),
  );
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, (task[field] ?? 0) / 1000), 0);
  return { ...result, longestTask: longest("dur"), longestTaskCpu: longest("tdur") };
}

/** Types a character and deletes it again, in turns, so many places before the end of the program. */
async function typing(site, character, fromEnd) {
  const code = `${program()}import extra\n${LAST_LINE}`;
  const page = await open(site, `#code=${encodeURIComponent(code)}`);
  await page.locator(".cm-content").focus();
  for (const key of ["ControlOrMeta+End", ...Array(fromEnd).fill("ArrowLeft")]) await page.keyboard.press(key);
  const result = await withLongestTask(site, page, async () => {
    const times = [];
    for (let count = 0; count < KEYSTROKES; count++) {
      await page.waitForTimeout(PAUSE);
      await page.evaluate(() => {
        const pressed = new Promise((resolve) => addEventListener("keydown", resolve, { once: true, capture: true }));
        let hasStarted = false;
        const isOver = () => (hasStarted ||= window.panes("running") > 0) && window.panes("done") === window.panes();
        window.took = pressed.then(async ({ timeStamp }) => (await window.painted(isOver)) - timeStamp);
      });
      await page.keyboard.press(count % 2 ? "Backspace" : character);
      times.push((await page.evaluate(() => window.took)) - DEBOUNCE);
    }
    times.sort((a, b) => a - b);
    return { median: times[KEYSTROKES / 2], slowest: times.at(-1) };
  });
  const drawn = await page.evaluate(() => ({
    panes: window.panes("done"),
    boxes: document.querySelectorAll(".graph .node").length,
    arrows: document.querySelectorAll(".links .link").length,
    strips: document.querySelectorAll(".graph .strip").length,
  }));
  await page.close();
  return { lines: code.split("\n").length, ...drawn, ...result };
}

async function comparing(site) {
  const page = await open(site);
  const time = await page.evaluate(async () => {
    const start = performance.now();
    document.querySelector("nav a[href^='#suite']").click();
    return (await window.painted(() => document.querySelector("[data-benchmark=done]"))) - start;
  });
  await page.close();
  return time;
}

/** From the drop to the first pane with a graph, and to the last. */
async function dropping(site, wheel) {
  const page = await open(site);
  const devtools = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    const dropped = new Promise((resolve) => addEventListener("drop", resolve, { capture: true }));
    window.took = dropped.then(async ({ timeStamp }) => {
      await window.painted(() => window.panes("running") > 0);
      const firstGraph =
        (await window.painted(() => window.panes("done") > 0 && document.querySelector(".matrix"))) - timeStamp;
      const isOver = () => window.panes("running") === 0;
      return { firstGraph, allGraphs: isOver() ? firstGraph : (await window.painted(isOver)) - timeStamp };
    });
  });
  const result = await withLongestTask(site, page, async () => {
    const data = { items: [], files: [path.resolve(wheel)], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await devtools.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
    return page.evaluate(() => window.took);
  });
  const failed = await page.evaluate(() => window.panes("error"));
  await page.close();
  return { wheel: path.basename(wheel), ...result, failed };
}

const [wheel] = process.argv.slice(2);
const site = await startSite();
try {
  const figures = {
    browser: `Chromium ${site.browser.version()}`,
    firstLoad: await firstLoad(site),
    // Changes the widest label, and so the place of the boxes.
    renaming: await typing(site, "x", "()".length),
    // A node and an edge come and go.
    reshaping: await typing(site, "#", LAST_LINE.length),
    comparator: await comparing(site),
    drop: wheel && (await dropping(site, wheel)),
  };
  console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Math.round(value) : value), 2));
} finally {
  await site.stop();
}
