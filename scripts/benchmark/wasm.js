// `node wasm.js FOLDER ALGORITHM` does in wasm what `callscope analyze` does, a few times, and prints the times as JSON.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

const RUNS = 3;
const PACKAGE = new URL("../../web/src/wasm/", import.meta.url);
const [folder = ".", algorithm = "fusion"] = process.argv.slice(2);
const module = readFileSync(new URL("callscope_bg.wasm", PACKAGE));
// Node's types lack WebAssembly.
const compiled = await Reflect.get(globalThis, "WebAssembly").compile(module);

/** @type {number[]} */
const seconds = [];
let text = "";
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".py"));
for (let run = 0; run < RUNS; run++) {
  // Each run has a new instance, so it pays for fresh memory as a process does. Only compiled code is shared.
  /** @type {typeof import("../../web/src/wasm/callscope.js")} */
  const core = await import(new URL(`callscope.js?${run}`, PACKAGE).href);
  const start = performance.now();
  core.initSync({ module: compiled });
  const workspace = new core.Workspace();
  workspace.setFiles(paths.map((name) => ({ path: name, text: readFileSync(path.join(folder, name), "utf8") })));
  const parsed = performance.now();
  // The core's own clock leaves out handing the graph to JavaScript, which the command has no need of.
  const { milliseconds } = workspace.analyse(algorithm);
  const analysed = performance.now();
  text = workspace.export(algorithm, "text");
  seconds.push((parsed - start + milliseconds + performance.now() - analysed) / 1000);
}
console.log(JSON.stringify({ seconds, ending: text.slice(text.lastIndexOf("\n\n")) }));
