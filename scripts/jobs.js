// Runs several jobs at a time, so that one that waits, or keeps only one core busy, overlaps one that computes.

import { spawn } from "node:child_process";
import { once } from "node:events";

/** Enough to keep two cores busy. */
const AT_ONCE = 3;

/**
 * @typedef {object} Job
 * @property {string[]} [needs] the jobs that must pass first
 * @property {boolean} [isUrgent] it is on the longest chain, or it fails if it is starved; the others give way to it
 * @property {() => void} run throws a `Failure` if it fails
 */

/**
 * Runs these jobs and what they need, each as `node SCRIPT --job NAME`. Of those that could start, the first in `jobs`
 * does. Gives a line for each.
 * @param {string} script
 * @param {Record<string, Job>} jobs
 * @param {string[]} names
 * @returns {Promise<{ passed: boolean, summary: string[] }>}
 */
export async function runJobs(script, jobs, names) {
  /** @type {(name: string) => string[]} */
  const needs = (name) => jobs[name]?.needs ?? [];
  const wanted = new Set(names);
  for (const name of wanted) for (const need of needs(name)) wanted.add(need);
  const waiting = new Set(Object.keys(jobs).filter((name) => wanted.has(name)));
  /** @type {Map<string, Promise<void>>} */
  const running = new Map();
  /** @type {Map<string, boolean>} */
  const passed = new Map();
  /** @type {string[]} */
  const summary = [];
  // One part alone shows its output as it comes.
  const isLive = names.length === 1;

  /** @param {string} name */
  const start = async (name) => {
    const begun = performance.now();
    const failedNeed = needs(name).find((need) => !passed.get(need));
    const ok = await (failedNeed ? false : runJob(script, name, isLive, jobs[name]?.isUrgent));
    const seconds = ((performance.now() - begun) / 1000).toFixed(0);
    const outcome = ok ? "passed" : failedNeed ? `not run, since ${failedNeed} failed` : "FAILED";
    summary.push(`${name.padEnd(16)}${seconds.padStart(4)} s  ${outcome}`);
    passed.set(name, ok);
    running.delete(name);
  };
  while (waiting.size + running.size > 0) {
    const next = [...waiting].find((name) => needs(name).every((need) => passed.has(need)));
    if (next && running.size < (isLive ? 1 : AT_ONCE)) {
      waiting.delete(next);
      running.set(next, start(next));
    } else await Promise.race(running.values());
  }
  return { passed: [...passed.values()].every(Boolean), summary };
}

/**
 * @param {string} script
 * @param {string} name
 * @param {boolean} isLive otherwise the output is printed in one piece, at the end
 * @param {boolean} [isUrgent]
 * @returns {Promise<boolean>} whether it passed
 */
async function runJob(script, name, isLive, isUrgent) {
  console.log(isLive ? `\n── ${name} ──` : `Started ${name}.`);
  // The shell joins the two streams, which keeps their order.
  const args = ["-c", 'exec "$@" 2>&1', "sh", ...(isUrgent ? [] : ["nice"]), process.execPath, script, "--job", name];
  const child = spawn("sh", args, { stdio: ["ignore", isLive ? "inherit" : "pipe", "inherit"] });
  /** @type {Buffer[]} */
  const printed = [];
  child.stdout?.on("data", (chunk) => printed.push(chunk));
  const [status] = await once(child, "close");
  if (!isLive) console.log(`\n── ${name} ──\n${Buffer.concat(printed)}`);
  return status === 0;
}
