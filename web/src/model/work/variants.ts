// A variant is an algorithm with settings of its own, as in `andersen:k-object=2`. It stands beside the others.

import type { AlgorithmInfo } from "../../generated/wire.ts";

/** From the least precise to the most. */
export const LADDER = [
  "cha",
  "rta",
  "steensgaard",
  "andersen",
  ...["call", "type", "object"].flatMap((kind) => [1, 2].map((k) => `andersen:k-${kind}=${k}`)),
];

/** So that a variant is the same object each time. */
const variants = new WeakMap<AlgorithmInfo, Map<string, AlgorithmInfo>>();

/** A `KEY=VALUE` after a comma goes on with the variant before it. */
export function readIds(list: string): string[] {
  return list.replace(/,\s*(?=[\w-]+=)/g, ":").match(/[^\s,+]+/g) ?? [];
}

/** An algorithm, or a variant of one, whose settings the core checks when it runs. */
export function algorithmOf(id: string, known: AlgorithmInfo[]): AlgorithmInfo | undefined {
  const [name, ...pairs] = id.split(":");
  const base = known.find((one) => one.id === name);
  if (!base || pairs.length === 0) return base;
  const ofBase = variants.get(base) ?? new Map<string, AlgorithmInfo>();
  const variant = ofBase.get(id) ?? {
    ...base,
    id,
    title: `${base.title} (${pairs.join(", ")})`,
    summary: `${base.title}, with settings of its own.`,
    properties: pairs.map((pair): [string, string] => [
      pair,
      base.settings.find(({ key }) => pair.startsWith(`${key}=`))?.help ?? "",
    ]),
    defaultLanguage: pairs.includes("language=full") ? "full" : base.defaultLanguage,
    settings: [],
    isDefault: false,
  };
  variants.set(base, ofBase.set(id, variant));
  return variant;
}

/** Completes "… is not a variant: ". Nothing if it is one. */
export function faultOf(id: string, known: AlgorithmInfo[]): string | undefined {
  const [name = "", ...pairs] = id.split(":");
  const base = algorithmOf(name, known);
  if (!base) return `it starts with none of ${known.map((one) => one.id).join(", ")}`;
  const keys = [...base.settings.map(({ key }) => key), "language"];
  const wrong = pairs.find((pair) => !keys.includes(/^([\w-]+)=\w+$/.exec(pair)?.[1] ?? ""));
  return wrong === undefined ? undefined : `write each setting as KEY=VALUE, with a key among ${keys.join(", ")}`;
}

/** In the order of the catalogue, unless some are not among the defaults: then the order was chosen too. */
export function chosenAlgorithms(
  { algorithms = [] }: { algorithms?: string[] },
  known: AlgorithmInfo[],
): AlgorithmInfo[] {
  const defaults = known.filter(({ isDefault }) => isDefault);
  const chosen = [...new Set(algorithms)].flatMap((id) => algorithmOf(id, known) ?? []);
  if (chosen.some(({ isDefault }) => !isDefault)) return chosen;
  return chosen.length > 0 ? defaults.filter((one) => chosen.includes(one)) : defaults;
}

/** The defaults, and after them whatever else is chosen. */
export function offered(known: AlgorithmInfo[], chosen: AlgorithmInfo[]): AlgorithmInfo[] {
  return [...new Set([...known.filter(({ isDefault }) => isDefault), ...chosen])];
}
