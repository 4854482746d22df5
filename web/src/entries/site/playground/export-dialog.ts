import { html, type TemplateResult } from "lit";
import { successOf } from "../../../model/engine/report.ts";
import { exportRow, saveButton } from "../../../views/export/buttons.ts";
import { caseZip } from "../../../views/export/download.ts";
import { pngBlob, standalone, svgBlob } from "../../../views/export/image.ts";
import type { Arrangement } from "../../../views/results/arrangement.ts";
import { figureOf } from "../../../views/results/figures.ts";
import type { AlgorithmInfo, GraphFormat } from "../../../generated/wire.ts";
import type { Session } from "../../../model/session/session.ts";
import type { Notices } from "../../../model/work/notices.ts";

const GRAPH_FORMATS: { format: GraphFormat; label: string; suffix: string }[] = [
  { format: "dot", label: "DOT", suffix: "dot" },
  { format: "mermaid", label: "Mermaid", suffix: "mmd" },
  { format: "graphml", label: "GraphML", suffix: "graphml" },
  { format: "json", label: "JSON", suffix: "json" },
  { format: "pycg", label: "PyCG JSON", suffix: "pycg.json" },
];

export function exportChoices(session: Session, notices: Notices, arrangement: Arrangement): TemplateResult {
  const button = saveButton.bind(undefined, notices);
  const images = (subject: string, stem: string, algorithm?: string): TemplateResult[] => {
    const draw = (): SVGSVGElement => standalone(figureOf(session, arrangement, algorithm), document.body);
    return [
      button(subject, "SVG", `${stem}.svg`, () => svgBlob(draw())),
      button(subject, "PNG", `${stem}.png`, () => pngBlob(draw())),
    ];
  };
  const graphs = ({ id, title }: AlgorithmInfo): TemplateResult[] =>
    GRAPH_FORMATS.map(({ format, label, suffix }) =>
      button(
        title,
        label,
        // PyCG's format has no other place for the mark.
        `${id.replaceAll(":", "-")}${session.isIncomplete(id) ? "-incomplete" : ""}.${suffix}`,
        async () => new Blob([await session.analyser.export(session.work, id, format)]),
      ),
    );
  const patch = ({ id, title }: AlgorithmInfo): TemplateResult[] => {
    const diff = successOf(session.analyser.report, id)?.patch?.diff;
    return diff
      ? [button(title, "Patch", `${id}.diff.json`, () => new Blob([JSON.stringify(diff, undefined, 2)]))]
      : [];
  };

  return html`<ul class="rows exports">
      ${exportRow("All panes", images("All panes", "callscope"))}
      ${session.entrants.map((one) => exportRow(one.title, [...images(one.title, one.id.replaceAll(":", "-"), one.id), ...graphs(one), ...patch(one)]))}
      ${exportRow("Facts", [button("Facts", "JSON", "facts.json", async () => new Blob([await session.solving.facts(session.work.files)]))])}
      ${exportRow("Code and truth", [button("Code and truth", "Zip", "case.zip", () => caseZip(session.work, session.analyser.report))])}
    </ul>
    <p class="hint">
      Images show what you see: the graphs, the map or the chains, with your focus, filters and theme. The other formats
      hold the whole graph.
    </p>`;
}
