import { Engine } from "./engine/engine.ts";
import { Importer } from "./playground/importer.ts";
import { Playground } from "./playground/playground.ts";
import { restoreTheme } from "./playground/theme.ts";
import { Session } from "./session.ts";
import { Desk } from "./state/desk.ts";
import { Notices } from "./state/notices.ts";
import { Shelf } from "./state/shelf.ts";
import { messageOf } from "./text.ts";

function spawn(): Worker {
  return new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });
}

async function start(): Promise<Playground> {
  const engines = { analysis: new Engine(spawn), layout: new Engine(spawn) };
  const { algorithms, suite } = await engines.analysis.call("catalogue", []);
  const notices = new Notices();
  const desk = new Desk(suite, new Shelf(() => localStorage), notices);
  const session = new Session(engines, algorithms, desk.work);
  // Not the analysis engine: new files must not wait for the run that they replace.
  const importer = new Importer(engines.layout, desk, notices);

  let { openings } = desk;
  desk.subscribe(() => {
    if (desk.openings !== openings) session.open(desk.work);
    else if (desk.work !== session.work) session.update(desk.work);
    openings = desk.openings;
  });
  return Object.assign(new Playground(), { suite, desk, session, notices, importer });
}

restoreTheme();
const splash = document.querySelector(".splash");
start().then(
  (playground) => splash?.replaceWith(playground),
  (error: unknown) => splash?.replaceChildren(`Callscope could not start: ${messageOf(error)}`),
);
