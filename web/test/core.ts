import { readFileSync } from "node:fs";
import { initSync } from "../src/wasm/callscope.js";

const built = (name) => readFileSync(new URL(`../src/wasm/${name}`, import.meta.url));
initSync({ module: built("callscope_bg.wasm") });

/** The real wasm package, ready to use, for logic that needs no browser. */
export * from "../src/wasm/callscope.js";
export const suite = JSON.parse(built("suite.json"));
