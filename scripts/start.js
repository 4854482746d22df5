// `npm start`. Arguments go to the server, as in `npm start -- --port 8000`.

import { main, run } from "./shell.js";
import { buildPage, buildWasm } from "./site.js";

main(() => {
  buildWasm();
  buildPage();
  run("vite", ["preview", "web", ...process.argv.slice(2)]);
});
