// What the search of a project's folder leaves out, as on the command line.

import { folderOf, marksEnvironment, nameOf } from "./paths.ts";
import { glanceAt, type Listed } from "./read.ts";

export type Exclusion = "environment" | "ignored" | "excluded";

/**
 * Tells whether a path under `root` lies in an environment, or a `.gitignore` or one of `patterns` lists it.
 * `files` are all that lie under it.
 */
export async function exclusionsOf(
  root: string,
  files: Listed[],
  patterns: string[],
): Promise<(path: string) => Exclusion | undefined> {
  const environments = new Set<string>();
  for (const { path } of files) {
    const parts = path.slice(root.length).split("/");
    const depth = parts.findIndex(marksEnvironment);
    if (depth > 0) environments.add(`${root}${parts.slice(0, depth).join("/")}/`);
  }
  const isInEnvironment = (path: string): boolean => [...environments].some((folder) => path.startsWith(folder));

  // The last pattern that matches decides, so those of inner folders come later.
  const ignoreFiles = files
    .filter(({ path }) => nameOf(path) === ".gitignore" && !isInEnvironment(path))
    .sort((a, b) => a.path.length - b.path.length);
  if (ignoreFiles.length + patterns.length === 0) return (path) => (isInEnvironment(path) ? "environment" : undefined);
  const { default: ignore } = await import("ignore");
  const rules = ignore({ ignoreCase: false, allowRelativePaths: true });
  for (const file of ignoreFiles) {
    const lines = new TextDecoder().decode(await glanceAt(file)).split(/\r?\n/);
    rules.add(lines.flatMap((line) => fromRoot(line, folderOf(file.path).slice(root.length))));
  }
  rules.add(patterns);
  const chosen = ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns);
  return (path) => {
    if (isInEnvironment(path)) return "environment";
    const inner = path.slice(root.length);
    return rules.ignores(inner) ? (chosen.ignores(inner) ? "excluded" : "ignored") : undefined;
  };
}

/** A line of the `.gitignore` in `folder`, as the root's would say it. */
function fromRoot(line: string, folder: string): string[] {
  const [, negation = "", pattern = ""] = /^(!?)(.*)$/s.exec(line) ?? [];
  if (line.startsWith("#") || /^\/? *$/.test(pattern)) return [];
  if (!folder) return [line];
  const isAnchored = /\/ *[^ ]/.test(pattern);
  return [`${negation}/${folder.replace(/[\\*?[\]]/g, "\\$&")}${isAnchored ? "" : "**/"}${pattern.replace(/^\//, "")}`];
}
