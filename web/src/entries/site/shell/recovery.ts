import type { Session } from "../../../model/session/session.ts";
import type { CrashGuard } from "../../../model/work/crash-guard.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Notices } from "../../../model/work/notices.ts";

/** The last results are painted in this time. */
const CALM_MILLISECONDS = 1000;

/**
 * After one crash, the work opens without its analysis, so that it can be edited or exported. After two, even the
 * editor may be at fault, and it is not opened. Call this before the session's first analysis can start.
 */
export function recoverFromCrashes(
  crashes: number,
  guard: CrashGuard,
  desk: Desk,
  session: Session,
  notices: Notices,
): void {
  const { opening } = desk.examples;
  if (crashes > 1 && opening) {
    const where = desk.id === undefined ? "" : " It is kept under “Your work”, with the examples.";
    notices.warn(`“${desk.work.title}” has stopped the page twice, so it was not opened.${where}`);
    desk.openCase(opening);
  } else if (crashes > 0) {
    session.look({ mode: "graphs" });
    session.select([]);
    session.analyser.cancel("Paused.");
    notices.warn("The page stopped while it last worked on this code, so the analysis waits for an edit or Try again.");
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const isBusy = (): boolean => session.analyser.pending.size > 0 || session.explorer.isBusy;
  const enter = (): void => {
    // An untouched example is safe, and many tabs may be opening it at once.
    if (desk.examples.isUntouched(session.work)) guard.leave();
    else guard.enter(session.work);
    clearTimeout(timer);
    timer = setTimeout(() => (isBusy() ? enter() : guard.leave()), CALM_MILLISECONDS);
  };
  enter();
  session.subscribe(() => isBusy() && enter());
  addEventListener("pagehide", () => guard.leave());
  // A tab that the browser puts to sleep cannot answer, and has not crashed.
  document.addEventListener("freeze", () => guard.leave());
}
