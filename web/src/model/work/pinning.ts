import type { SourceFile } from "../../generated/wire.ts";
import type { Notices } from "./notices.ts";
import type { Work } from "./work.ts";

/** Pins `files`, or nothing, and offers to bring back the version that was pinned. */
export function pinUndoably(
  holder: { work: Work; openings: number },
  files: SourceFile[] | undefined,
  pin: (files: SourceFile[] | undefined) => void,
  notices: Notices,
): void {
  const { openings } = holder;
  const { pinned } = holder.work;
  pin(files);
  if (!pinned || pinned === files) return;
  const run = (): void => {
    if (holder.openings === openings) pin(pinned);
  };
  notices.show({ text: `${files ? "Replaced" : "Dropped"} the pinned version.`, action: { label: "Undo", run } });
}
