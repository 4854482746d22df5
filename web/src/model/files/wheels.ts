import type { Library } from "../engine/libraries.ts";
import { byPath, readUploads, type Entry, type Upload } from "./read.ts";
import type { SourceRules } from "./unpack.ts";
import { titleOf } from "./uploads.ts";

/** Each wheel or zip is a library, and so are all loose files together. Throws a message for the user. */
export async function readLibraries(
  uploads: Upload[],
  rules: SourceRules,
): Promise<{ libraries: Library[]; warnings: string[] }> {
  const { archives, loose, warnings } = await readUploads(
    uploads,
    byPath((path) => rules.isPythonPath(path)),
  );
  if (loose.length > 0) archives.push({ name: titleOf(uploads, loose.length), entries: loose });

  const fromRoot = (entries: Entry[]): Entry[] => {
    const root = rules.findRoot(entries.map(({ path }) => path));
    return entries.map(({ path, bytes }) => ({ path: path.slice(root.length).replace(/^src\//, ""), bytes }));
  };
  const libraries = archives.flatMap(({ name, entries }) => {
    // A wheel's top level is already its import root.
    if (entries.length > 0) return { name, files: /\.whl$/i.test(name) ? entries : fromRoot(entries) };
    warnings.push(`${name} has no Python file.`);
    return [];
  });
  return { libraries, warnings };
}
