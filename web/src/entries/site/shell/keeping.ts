import type { Session } from "../../../model/session/session.ts";
import type { Desk } from "../../../model/work/desk.ts";
import type { Notices } from "../../../model/work/notices.ts";
import type { Claims } from "../../../model/work/tabs.ts";
import type { View, Work } from "../../../model/work/work.ts";

const REFUSALS = {
  work: "This browser’s storage is blocked or full, so edits are not saved. Use Share or Export to keep them, or delete some of “Your work”.",
  libraries:
    "This browser’s storage is blocked or full, so the libraries are not saved. Add them again after a reload.",
};

/** The session shows the desk's work, and the desk keeps the session's view. */
export function connect(desk: Desk, session: Session): void {
  const addLibraries = (): void => session.libraries.add(desk.shelf.libraries.get(desk.work.settings.libraries), "");
  addLibraries();

  let { openings, revisited } = desk;
  desk.subscribe(() => {
    const [isOpened, isRevisited] = [desk.openings !== openings, desk.revisited !== revisited];
    ({ openings, revisited } = desk);
    if (isOpened) {
      addLibraries();
      session.open(desk.work);
    } else if (differsInTitleAtMost(desk.work, session.work)) session.work = desk.work;
    else session.update(desk.work);
    if (isRevisited && revisited) revisit(session, revisited);
  });

  // One action may change the view in several steps, and is one step in the history.
  let isDue = false;
  session.subscribe(() => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      desk.look(session.shared().view ?? {});
    });
  });
}

function differsInTitleAtMost(one: Work, other: Work): boolean {
  return (["files", "pinned", "truth", "settings"] as const).every((part) => one[part] === other[part]);
}

function revisit(session: Session, { selected = [], ...view }: View): void {
  session.retrace(view);
  const cleared = Object.fromEntries(Object.keys(session.view).map((key) => [key, undefined]));
  session.look({ ...cleared, ...view });
  session.attention.set({ selected });
}

/** Says when storage refuses something, and secures what is unsaved whenever the page may be about to end. */
export function guardStorage(desk: Desk, claims: Claims, notices: Notices): void {
  const { shelf } = desk;
  let said: typeof shelf.refused;
  shelf.subscribe(() => {
    if (shelf.refused === said) return;
    const outdated = notices.list.find(({ text }) => said && text === REFUSALS[said]);
    if (outdated) notices.dismiss(outdated);
    said = shelf.refused;
    if (said) notices.warn(REFUSALS[said]);
  });

  // A phone may end a hidden page without another event.
  document.addEventListener("visibilitychange", () => void (document.hidden && shelf.secure(false)));
  addEventListener("beforeunload", (event) => void (shelf.secure(true) || event.preventDefault()));
  addEventListener("pagehide", () => {
    shelf.secure(true);
    claims.release();
  });
  addEventListener("pageshow", ({ persisted }) => void (persisted && desk.reclaim()));
  addEventListener("focus", () => void shelf.refresh());
}
