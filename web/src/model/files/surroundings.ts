// What lies around a project's code, and bears on what may run.

import type { Surroundings } from "../../generated/wire.ts";
import type { Exclusion } from "./exclusions.ts";
import { folderOf, nameOf } from "./paths.ts";
import { glanceAt, type Listed } from "./read.ts";
import type { SourceRules } from "./unpack.ts";

export function emptySurroundings(): Surroundings {
  return { manifests: [], ignored: [], compiled: [], excluded: [], others: [] };
}

/** Takes note of a file that is not read as code. */
export async function note(
  { manifests, ignored, compiled, excluded, others }: Surroundings,
  file: Listed,
  exclusion: Exclusion | undefined,
  rules: SourceRules,
): Promise<void> {
  const { path } = file;
  if (exclusion === "environment" || !rules.isPythonPath(`${folderOf(path)}any.py`)) return;
  if (exclusion === "ignored" && rules.isPythonPath(path)) ignored.push(path);
  if (exclusion === "excluded" && rules.isPythonPath(path))
    excluded.push(nameOf(path.replace(/(\/__init__)?\.\w+$/, "")));
  const module = rules.compiledModule(path);
  if (module !== undefined) compiled.push(module);
  if (exclusion) return;
  if (rules.isManifestPath(path)) manifests.push(path);
  const text = rules.mayNameCode(path) ? rules.namesIn(path, await glanceAt(file)) : "";
  if (text) others.push({ path, text });
}

/** Adds what was found around one project, with paths that start from its root. */
export function addFrom(root: string, found: Surroundings, all: Surroundings): void {
  const from = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
  const inside = (paths: string[]): string[] => paths.filter((path) => path.startsWith(root)).map(from);
  all.manifests = all.manifests.concat(inside(found.manifests));
  all.ignored = all.ignored.concat(inside(found.ignored));
  all.compiled = [...new Set(all.compiled.concat(found.compiled))];
  all.excluded = [...new Set(all.excluded.concat(found.excluded))];
  all.others = all.others.concat(found.others.map(({ path, text }) => ({ path: from(path), text })));
}
