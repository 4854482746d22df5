import { Engine } from "../../model/engine/engine.ts";
import { Importer } from "./shell/importer.ts";
import { Page } from "./page.ts";
import { recoverFromCrashes } from "./shell/recovery.ts";
import { restoreTheme } from "./shell/theme.ts";
import { Session } from "../../model/session/session.ts";
import { CrashGuard } from "../../model/work/crash-guard.ts";
import { Desk } from "../../model/work/desk.ts";
import { Examples } from "../../model/work/examples.ts";
import { namesCase } from "../../model/work/link.ts";
import { Notices } from "../../model/work/notices.ts";
import { Shelf } from "../../model/work/shelf.ts";
import { messageOf } from "../../base/text.ts";

function spawn(): Worker {
  return new Worker(new URL("../../model/engine/worker.ts", import.meta.url), { type: "module" });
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
