// What the search of a project's folder leaves out, as on the command line.

import { FILE_LIMIT } from "../../base/limits.ts";
import { folderOf, marksEnvironment, nameOf } from "./paths.ts";
import { FalseSize, type Listed } from "./read.ts";

/**
 * Tells the paths under `root` that lie in an environment, or that a `.gitignore` or one of `patterns` lists.
 * `files` are all that lie under it.
 */
export async function exclusionsOf(
  root: string,
  files: Listed[],
  patterns: string[],
): Promise<(path: string) => boolean> {
  const environments = new Set<string>();
  for (const { path } of files) {
    const parts = path.slice(root.length).split("/");
    const depth = parts.findIndex(marksEnvironment);
    if (depth > 0) environments.add(`${root}${parts.slice(0, depth).join("/")}/`);
  }
  const isInEnvironment = (path: string): boolean => [...environments].some((folder) => path.startsWith(folder));

  // The last pattern that matches decides, so those of inner folders come later.
  const ignoreFiles = files
    .filter(({ path, size }) => nameOf(path) === ".gitignore" && size <= FILE_LIMIT && !isInEnvironment(path))
    .sort((a, b) => a.path.length - b.path.length);
  if (ignoreFiles.length + patterns.length === 0) return isInEnvironment;
  const { default: ignore } = await import("ignore");
  const rules = ignore({ ignoreCase: false, allowRelativePaths: true });
  for (const file of ignoreFiles) {
    const lines = (await textOf(file)).split(/\r?\n/);
    rules.add(lines.flatMap((line) => fromRoot(line, folderOf(file.path).slice(root.length))));
  }
  rules.add(patterns);
  return (path) => isInEnvironment(path) || rules.ignores(path.slice(root.length));
}

/** As for Git, one that cannot be read lists nothing. */
async function textOf(file: Listed): Promise<string> {
  try {
    return new TextDecoder().decode(await file.read());
  } catch (error) {
    if (error instanceof FalseSize) throw error;
    return "";
  }
}

/** A line of the `.gitignore` in `folder`, as the root's would say it. */
function fromRoot(line: string, folder: string): string[] {
  const [, negation = "", pattern = ""] = /^(!?)(.*)$/s.exec(line) ?? [];
  if (line.startsWith("#") || /^\/? *$/.test(pattern)) return [];
  if (!folder) return [line];
  const isAnchored = /\/ *[^ ]/.test(pattern);
  return [`${negation}/${folder.replace(/[\\*?[\]]/g, "\\$&")}${isAnchored ? "" : "**/"}${pattern.replace(/^\//, "")}`];
}
