import { strToU8, zipSync } from "fflate";

const CHAIN = Array.from({ length: 30 }, (_, index) => `def f${index}(): f${index + 1}()\n`).join("");

const FILES = {
  "big/__init__.py": "",
  "big/__main__.py": "",
  "big/web.py": `from . import core\n${CHAIN}def f30(): core.f0()\n`,
  "big/core.py": `from . import store\n${CHAIN}def f30(): dispatch(load); dispatch(save)
def load(): ...
def save(): ...
def dispatch(handler):
    handler()
${"    store.f0()\n".repeat(4)}${"\n".repeat(60)}    last = "${"far to the right ".repeat(6)}", store.f0()
`,
  "big/store.py": `${CHAIN}def f30(): ...\n`,
};

export function wheel(name, files) {
  const zipped = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  return { name, mimeType: "application/zip", buffer: Buffer.from(zipped) };
}

/** A package that is too large to draw whole. The algorithms differ on `dispatch` alone. */
export const WHEEL = wheel("big.whl", FILES);
