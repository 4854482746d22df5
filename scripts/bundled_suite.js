// Writes the bundled suite beside the wasm package, as JSON: whole, and with only the case that the page opens with.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { initSync, isSuitePath, readSuite } from "../web/src/wasm/callscope.js";

const OPENING_CASE = "showcase/notifications";
const SUITE = new URL("../benchmark-suite/", import.meta.url);
const PACKAGE = new URL("../web/src/wasm/", import.meta.url);

initSync({ module: readFileSync(new URL("callscope_bg.wasm", PACKAGE)) });
const paths = readdirSync(SUITE, { recursive: true, encoding: "utf8" }).filter(isSuitePath);
const suite = readSuite(paths.map((path) => ({ path, bytes: readFileSync(new URL(path, SUITE)) })));
const cases = suite.cases.filter(({ name }) => name === OPENING_CASE);
if (cases.length === 0) throw new Error(`The bundled suite lacks ${OPENING_CASE}.`);
writeFileSync(new URL("suite.json", PACKAGE), JSON.stringify(suite));
writeFileSync(new URL("opening.json", PACKAGE), JSON.stringify({ ...suite, cases }));
