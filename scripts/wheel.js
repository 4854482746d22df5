// `npm run wheel` builds the Python package, with the element for notebooks, in target/wheels/.
// Its arguments go to `maturin build`. With `--element-only`, maturin is left to the caller.

import { writeFileSync } from "node:fs";
import path from "node:path";
import * as install from "./install.js";
import { ROOT, main, run } from "./shell.js";
import { elementScript } from "./standalone/script.js";

writeFileSync(path.join(ROOT, "python/callscope/element.js"), await elementScript());

main(() => {
  const words = process.argv.slice(2);
  if (words.includes("--element-only")) return;
  const maturin = path.join(path.dirname(install.pythonTools()), "maturin");
  run(maturin, ["build", ...(words.includes("--profile") ? [] : ["--release"]), ...words], {
    MATURIN_NO_MISSING_BUILD_BACKEND_WARNING: "1",
  });
});
