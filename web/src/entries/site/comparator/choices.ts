import * as v from "valibot";
import { readIds } from "../../../model/work/variants.ts";
import { SettingsSchema } from "../../../model/work/work.ts";

const ChoicesSchema = v.object({
  /** `own` is a suite from the user's disk, which a link cannot hold. */
  suite: v.picklist(["bundled", "pycg", "macro", "own"]),
  algorithms: v.optional(v.pipe(v.string(), v.transform(readIds))),
  language: v.optional(v.picklist(["published", "full", "both"])),
  basis: SettingsSchema.entries.basis,
  options: v.optional(v.pipe(v.string(), v.parseJson(), SettingsSchema.entries.options.wrapped)),
  /** Absent means as the suite says. */
  edges: v.optional(v.picklist(["project", "builtins", "all"])),
  mean: v.optional(v.picklist(["pooled", "perProject"])),
  /** Absent means as each case says. */
  from: v.optional(v.picklist(["tests"])),
  /** Counts the cases whose truths are known to be wrong, as a paper did. */
  errata: v.optional(v.picklist(["kept"])),
  /** What precision is plotted against. Absent means recall. */
  across: v.optional(v.picklist(["time"])),
  /** What the heat map shows. */
  show: v.optional(v.picklist(["exact", "papers", "ratios", "precision", "recall", "f1"])),
  /** The keys of two columns. Rows and cases are sorted by the first minus the second. */
  first: v.optional(v.string()),
  second: v.optional(v.string()),
  /** The open cell: a column's key, and a category unless it is the row of all cases. */
  column: v.optional(v.string()),
  category: v.optional(v.string()),
});

/** All that the comparator keeps in the address. */
export type Choices = v.InferOutput<typeof ChoicesSchema>;

/** Throws an error whose message completes "The link could not be opened: …". */
export function readChoices(fragment: string): Choices {
  const parts = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const { success, output, issues } = v.safeParse(ChoicesSchema, parts);
  if (success) return output;
  const [{ path, type, expected }] = issues;
  const key = String(path?.[0].key);
  const allowed = type === "picklist" ? `, not one of ${expected?.replace(/[()"]/g, "").replaceAll(" |", ",")}` : "";
  throw new Error(`its ${key} is “${parts[key]}”${allowed}.`);
}

export function writeChoices(choices: Choices): string {
  const texts = { ...choices, algorithms: choices.algorithms?.join(), options: JSON.stringify(choices.options) };
  const parts = v.keyof(ChoicesSchema).options.flatMap((key) => {
    const text = texts[key];
    return text === undefined
      ? []
      : `${key}=${encodeURIComponent(text).replace(/%2C|%3A|%2F|%3D/g, decodeURIComponent)}`;
  });
  return `#${parts.join("&")}`;
}
