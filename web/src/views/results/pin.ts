import { html, nothing } from "lit";
import type { SourceFile } from "../../generated/wire.ts";
import type { Picture } from "../../model/graph/explorer.ts";
import type { Session } from "../../model/session/session.ts";
import { checkbox } from "../ui/controls.ts";

/** Sets the version that the panes compare the code with, or takes it away. */
export type Pin = (files: SourceFile[] | undefined) => void;

/** The bar above the panes while a version is pinned. */
export function pinBar(session: Session, { comparison }: Picture, pin: Pin): unknown {
  const { work, view } = session;
  if (!work.pinned) return nothing;
  const { patched, changedNodes, counts } = comparison;
  const hasChanges =
    [...changedNodes.values()].some(({ size }) => size > 0) ||
    [...counts.values()].some((marks) => marks.has("added") || marks.has("removed"));
  const showOnlyChanges = (changesOnly: boolean): void => session.look({ changesOnly });
  return html`<div class="scope-bar pin-bar">
    <span role="status">${patched && !hasChanges ? "No change" : "Changes"} since the pinned version</span>
    ${checkbox("Changes only", view.changesOnly ?? false, showOnlyChanges)}
    ${hasChanges ? html`<button type="button" class="text" @click=${() => pin(work.files)}>Pin this version</button>` : nothing}
    <button type="button" class="text" @click=${() => pin(undefined)}>Unpin</button>
  </div>`;
}
