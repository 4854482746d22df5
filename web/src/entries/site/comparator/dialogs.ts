import { html, nothing, type TemplateResult } from "lit";
import { exportRow, saveButton } from "../../../views/export/buttons.ts";
import { pngBlob, standalone, svgBlob } from "../../../views/export/image.ts";
import type { Upload } from "../../../model/files/read.ts";
import { titleOf, uploadsOfInput } from "../../../model/files/uploads.ts";
import type { BenchFormat } from "../../../generated/wire.ts";
import type { Notices } from "../../../model/work/notices.ts";
import { messageOf } from "../../../base/text.ts";
import { iconButton } from "../../../views/ui/icons.ts";
import { seriesOf } from "./columns.ts";
import { heatFigure } from "./heat-figure.ts";
import { shownOf } from "./heat-map.ts";
import { plot } from "./plot.ts";
import type { Study } from "./study.ts";

const FORMATS: { format: BenchFormat; label: string; suffix: string }[] = [
  { format: "csv", label: "CSV", suffix: "csv" },
  { format: "json", label: "JSON", suffix: "json" },
  { format: "markdown", label: "Markdown", suffix: "md" },
  { format: "latex", label: "LaTeX", suffix: "tex" },
];

export function exportChoices({ measurer, algorithms, choices }: Study, notices: Notices): TemplateResult {
  if (!measurer.result || measurer.progress) return html`<p>There are no results to export yet.</p>`;
  const { plan, benchmark } = measurer.result;
  const series = seriesOf(benchmark, algorithms);
  const tables = FORMATS.map(({ format, label, suffix }) =>
    saveButton(
      notices,
      "Results",
      label,
      `benchmark.${suffix}`,
      async () => new Blob([await measurer.export(plan, format)]),
    ),
  );
  const images = (subject: string, stem: string, drawing: () => TemplateResult): TemplateResult =>
    exportRow(subject, [
      saveButton(notices, subject, "SVG", `${stem}.svg`, () => svgBlob(standalone(drawing(), document.body))),
      saveButton(notices, subject, "PNG", `${stem}.png`, () => pngBlob(standalone(drawing(), document.body))),
    ]);
  return html`<ul class="rows exports">
      ${exportRow("Results", tables)}
      ${images("Plot", `precision-${choices.across ?? "recall"}`, () => plot(benchmark, series, choices.across, true))}
      ${images("Heat map", "categories", () => heatFigure(benchmark, series, shownOf(choices, benchmark)))}
    </ul>
    <p class="hint">Each follows the columns and conventions that you see, and images follow the theme.</p>`;
}

export function suiteChoices(study: Study): TemplateResult {
  return html`<p>A folder or a zip, which you can also drop on the page. Your files never leave this browser.</p>
    <dl class="facts">
      <dt>PyCG’s layout</dt>
      <dd>Each <code>category/case/</code> holds its Python files and a <code>callgraph.json</code>.</dd>
      <dt>JARVIS’s layout</dt>
      <dd>The programs are in one folder, and their truths at the same paths in another.</dd>
      <dt>The papers’ projects</dt>
      <dd>The macro-benchmarks of PyCG and of JARVIS open as they were published.</dd>
    </dl>
    ${fileChoices("Zip…", ".zip", (uploads) => study.openSuite(uploads))}`;
}

export function toolChoices(study: Study): TemplateResult {
  const add = (outputs: Upload[], dialog: Element | null): Promise<void> => {
    const typed = dialog?.querySelector<HTMLInputElement>("[name=tool]")?.value.trim();
    return study.addTool({ name: typed || titleOf(outputs).replace(/\.(json|zip)$/i, ""), outputs });
  };
  return html`<p>Score another tool beside the algorithms, from its call graphs for this suite in PyCG’s format.</p>
    <dl class="facts">
      <dt>A file for each case</dt>
      <dd><code>args/call.json</code>, or any JSON file in <code>args/call/</code></dd>
      <dt>One file for all</dt>
      <dd><code>{"args/call": {"main": ["main.f"]}, …}</code></dd>
    </dl>
    ${
      study.tools.length > 0
        ? html`<ul class="rows">
            ${study.tools.map((tool) => html`<li>${tool.name}${iconButton("trash", `Remove ${tool.name}`, () => study.removeTool(tool))}</li>`)}
          </ul>`
        : nothing
    }
    <label class="field"
      >Name<input name="tool" autofocus maxlength="24" placeholder="By default, the file’s or folder’s"
    /></label>
    ${fileChoices("JSON or zip…", ".json,.zip", add)}`;
}

/** Closes its dialog once `take` has succeeded. A failure is shown in place, so that nothing typed is lost. */
function fileChoices(
  label: string,
  accept: string,
  take: (uploads: Upload[], dialog: Element | null) => Promise<void>,
): TemplateResult {
  const chosen = async (event: Event): Promise<void> => {
    const dialog = (event.target as Element).closest("dialog");
    const say = (text: string): void => dialog?.querySelector("[role=alert]")?.replaceChildren(text);
    say("Reading…");
    try {
      await take(uploadsOfInput(event), dialog);
      dialog?.close();
    } catch (error) {
      say(`Nothing was opened: ${messageOf(error)}`);
    }
  };
  return html`<p class="problem" role="alert"></p>
    <div class="actions">
      <label class="button">Folder…<input class="unseen" type="file" webkitdirectory @change=${chosen} /></label>
      <label class="button primary"
        >${label}<input class="unseen" type="file" multiple accept=${accept} @change=${chosen}
      /></label>
    </div>`;
}
