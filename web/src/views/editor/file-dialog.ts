import { html, nothing, type TemplateResult } from "lit";
import type { SourceFile } from "../../generated/wire.ts";
import { closeDialog } from "../ui/controls.ts";

export interface FileActions {
  name(path: string): void;
  remove?: () => void;
}

/** Asks for the path of a new file, or of the existing file `current`. */
export function fileForm(
  files: SourceFile[],
  current: string | undefined,
  { name, remove }: FileActions,
): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const input = (event.target as HTMLFormElement).elements.namedItem("path") as HTMLInputElement;
    const typed = input.value.trim().replaceAll("\\", "/");
    const path = typed === current || /\.(pyw?|ipynb)$/i.test(typed) ? typed : `${typed}.py`;
    input.setCustomValidity(
      problemWith(
        path,
        files.filter((file) => file.path !== current),
      ),
    );
    if (!input.reportValidity()) return;
    closeDialog(event);
    name(path);
  };
  const deleteFile = (event: Event): void => {
    closeDialog(event);
    remove?.();
  };
  const clearProblem = ({ target }: Event): void => (target as HTMLInputElement).setCustomValidity("");
  return html`<form class="stack" @submit=${submit}>
    <label class="field">
      Path
      <input
        name="path"
        autofocus
        required
        autocomplete="off"
        autocapitalize="off"
        .value=${current ?? ""}
        @input=${clearProblem}
      />
    </label>
    <p class="hint">The path gives the module its name: <code>shop/cart.py</code> is <code>shop.cart</code>.</p>
    <div class="actions">
      ${remove ? html`<button type="button" @click=${deleteFile}>Delete file</button>` : nothing}
      <button class="primary">${current === undefined ? "Add" : "Rename"}</button>
    </div>
  </form>`;
}

function problemWith(path: string, others: SourceFile[]): string {
  if (path.split("/").some((part) => part === "" || part.startsWith(".")))
    return "Give a path inside the project, such as shop/cart.py.";
  return others.some((file) => file.path === path) ? `There is already a file called ${path}.` : "";
}
