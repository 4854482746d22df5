import { Engine } from "../../model/engine/engine.ts";
import { Importer } from "./shell/importer.ts";
import { connect, guardStorage } from "./shell/keeping.ts";
import { Page } from "./page.ts";
import { recoverFromCrashes } from "./shell/recovery.ts";
import { restoreTheme } from "./shell/theme.ts";
import { Session } from "../../model/session/session.ts";
import { CrashGuard } from "../../model/work/crash-guard.ts";
import { Desk } from "../../model/work/desk.ts";
import { Examples } from "../../model/work/examples.ts";
import { Notices } from "../../model/work/notices.ts";
import { Shelf } from "../../model/work/shelf.ts";
import { Claims, Tabs } from "../../model/work/tabs.ts";
import { messageOf } from "../../base/text.ts";

function spawn(): Worker {
  return new Worker(new URL("../../model/engine/worker.ts", import.meta.url), { type: "module" });
}

/** One for each core. On a large project each may take a gigabyte, which only some browsers say whether they have. */
function workerCount(): number {
  const { hardwareConcurrency, deviceMemory = 4 } = navigator as Navigator & { deviceMemory?: number };
  return Math.min(hardwareConcurrency, Math.ceil(deviceMemory));
}

async function start(): Promise<Page> {
  const engines = { analysis: new Engine(spawn), errands: new Engine(spawn), workers: workerCount() };
  const examples = new Examples();
  const notices = new Notices();
  const storage = (): Storage => localStorage;
  const tabs = new Tabs(navigator.locks);
  const claims = new Claims(storage, tabs);
  const guard = new CrashGuard(storage, tabs);
  // With its pin and its truth, saved work may be larger than a link may be.
  const shelf = new Shelf(storage, (packed) => engines.errands.call("unpackWork", [packed, Infinity]));
  const desk = new Desk(examples, shelf, claims, notices, (work) => engines.errands.call("pack", [work]));
  guardStorage(desk, claims, notices);
  const [algorithms, crashes] = await Promise.all([
    engines.analysis.call("algorithms", []),
    desk.start().then(() => guard.crashesOf(desk.work)),
  ]);
  // The examples are then there before they are asked for. Whoever asks reports a failure.
  for (const event of ["pointermove", "pointerdown", "keydown"])
    addEventListener(event, () => void examples.load().catch(() => undefined), { once: true });
  const session = new Session(engines, { algorithms, suite: examples.suite }, desk.work);
  // Not the analysis engine: new files must not wait for the run that they replace.
  const importer = new Importer(engines.errands, desk, notices, session.libraries);
  connect(desk, session);
  recoverFromCrashes(crashes, guard, desk, session, notices);
  const page = Object.assign(new Page(), { desk, session, notices, importer, spareEngine: new Engine(spawn) });
  desk.subscribe(() => (page.ariaBusy = desk.isOpening ? "true" : null));
  return page;
}

restoreTheme();
const splash = document.querySelector(".splash");
start().then(
  (page) => splash?.replaceWith(page),
  (error: unknown) => splash?.replaceChildren(`Callscope could not start: ${messageOf(error)}`),
);
