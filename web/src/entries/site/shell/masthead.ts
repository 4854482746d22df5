import { html, nothing, type TemplateResult } from "lit";
import { iconButton, labelled } from "../../../views/ui/icons.ts";
import type { Modal } from "../../../views/ui/modal.ts";
import { toggleTheme } from "./theme.ts";

interface Parts {
  choices: TemplateResult[];
  /** Called once, in the click, since it copies the link. */
  share: () => TemplateResult;
  exports: () => unknown;
  embed?: () => unknown;
}

export function masthead(navigation: TemplateResult, modal: Modal, parts: Parts): TemplateResult {
  const { choices, share, exports, embed } = parts;
  const showShare = (): void => {
    const body = share();
    modal.show("Share", () => body);
  };
  return html`<header class="masthead">
    <h1><img src="./favicon.svg" alt="" /><span>Callscope</span></h1>
    ${navigation}
    <div class="choices" @focusin=${showWhole}>${choices}</div>
    <div class="outputs">
      ${labelled("link", "Share", showShare)}
      ${embed ? labelled("code", "Embed", () => modal.show("Embed", embed)) : nothing}
      ${labelled("download", "Export", () => modal.show("Export", exports))}
      ${iconButton("theme", "Switch between light and dark", toggleTheme)}
    </div>
  </header>`;
}

/** On a phone the choices scroll, and a browser leaves a control that is partly in sight where it is. */
function showWhole({ target }: Event): void {
  if (target instanceof Element && target.matches(":focus-visible"))
    target.scrollIntoView({ block: "nearest", inline: "center" });
}
