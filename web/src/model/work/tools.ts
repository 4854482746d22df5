// Other tools' graphs, which stand beside the algorithms but cannot be run, explained or asked.

import type { AlgorithmInfo, PycgGraph } from "../../generated/wire.ts";
import { codeFingerprint, type Settings, type Work } from "./work.ts";

const PREFIX = "tool:";

export function toolId(name: string): string {
  return PREFIX + name;
}

export function isTool(id: string): boolean {
  return id.startsWith(PREFIX);
}

export function graphOfTool({ tools }: Settings, id: string): PycgGraph | undefined {
  return tools?.find(({ name }) => toolId(name) === id)?.graph;
}

/** It replaces a tool of the same name. */
export function withTool({ files, settings }: Work, name: string, graph: PycgGraph): Settings {
  return { tools: [...(withoutTool(settings, name).tools ?? []), { name, graph, code: codeFingerprint(files) }] };
}

export function withoutTool({ tools }: Settings, name: string): Settings {
  const kept = tools?.filter((tool) => tool.name !== name);
  return { tools: kept?.length ? kept : undefined };
}

/** As the panes describe them. A tool has no graph of a pinned version to compare with. */
export function toolsOf({ files, settings: { tools }, pinned }: Work): AlgorithmInfo[] {
  if (!tools || pinned) return [];
  const current = codeFingerprint(files);
  const summary = "Another tool’s saved graph. It does not follow your edits, and gives no reasons or call sites.";
  return tools.map(({ name, code }) => entrantOf(name, code === current, summary));
}

export function entrantOf(name: string, isCurrent: boolean, summary: string): AlgorithmInfo {
  return {
    id: toolId(name),
    title: isCurrent ? name : `${name} (of older code)`,
    summary,
    citation: "",
    properties: [],
    defaultLanguage: "published",
    settings: [],
    evaluates: false,
    isDefault: false,
  };
}
