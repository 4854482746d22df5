import { Engine } from "./engine/engine.ts";
import { Importer } from "./page/importer.ts";
import { Page } from "./page/page.ts";
import { recoverFromCrashes } from "./page/recovery.ts";
import { restoreTheme } from "./page/theme.ts";
import { Session } from "./session.ts";
import { CrashGuard } from "./state/crash-guard.ts";
import { Desk } from "./state/desk.ts";
import { Examples } from "./state/examples.ts";
import { namesCase } from "./state/link.ts";
import { Notices } from "./state/notices.ts";
import { Shelf } from "./state/shelf.ts";
import { messageOf } from "./text.ts";

function spawn(): Worker {
  return new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });
}

async function start(): Promise<Page> {
  const engines = { analysis: new Engine(spawn), layout: new Engine(spawn) };
  const examples = new Examples();
  const [algorithms] = await Promise.all([
    engines.analysis.call("algorithms", []),
    namesCase(location.hash) && examples.load(),
  ]);
  // The examples are then there before they are asked for. Whoever asks reports a failure.
  for (const event of ["pointermove", "pointerdown", "keydown"])
    addEventListener(event, () => void examples.load().catch(() => undefined), { once: true });
  const notices = new Notices();
  const shelf = new Shelf(() => localStorage);
  const desk = new Desk(examples, shelf, notices, (work) => engines.layout.call("pack", [work]));
  const session = new Session(engines, { algorithms, suite: examples.suite }, desk.work);
  // Not the analysis engine: new files must not wait for the run that they replace.
  const importer = new Importer(engines.layout, desk, notices, session.libraries);

  let { openings } = desk;
  desk.subscribe(() => {
    if (desk.openings !== openings) session.open(desk.work);
    else if (desk.work !== session.work) session.update(desk.work);
    openings = desk.openings;
  });
  recoverFromCrashes(new CrashGuard(() => localStorage), desk, session, notices);
  return Object.assign(new Page(), { desk, session, notices, importer, spareEngine: new Engine(spawn) });
}

restoreTheme();
const splash = document.querySelector(".splash");
start().then(
  (page) => splash?.replaceWith(page),
  (error: unknown) => splash?.replaceChildren(`Callscope could not start: ${messageOf(error)}`),
);
