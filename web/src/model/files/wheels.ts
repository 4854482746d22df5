import { messageOf } from "../../base/text.ts";
import { folderOf, nameOf } from "./paths.ts";
import { byPath, readUploads, type Choice, type Contents, type Entry, type Listed, type Upload } from "./read.ts";
import type { SourceRules } from "./unpack.ts";
import { titleOf } from "./uploads.ts";

/** Hidden, or compiled for another Python than the sandbox's. */
const USELESS = /^\.|\.(so|pyd|dll|dylib|exe|pyc)$|\.so\.[\d.]+$/i;

/**
 * Each archive is a library, and so are all loose files together. A library has its data and metadata too, which
 * a run may need. Throws a message for the user.
 */
export async function readLibraries(
  uploads: Upload[],
  rules: SourceRules,
): Promise<{ libraries: { name: string; files: Entry[] }[]; warnings: string[] }> {
  const isPython = (path: string): boolean => rules.isPythonPath(path);
  const isData = (path: string): boolean =>
    !isPython(path) && isPython(`${folderOf(path)}any.py`) && !USELESS.test(nameOf(path));
  // That a module is compiled matters to `reach`. Under this name, no Python will try to load it.
  const marker = ({ path }: Listed): Listed[] => {
    const module = /\.(so|pyd)$/i.test(path) ? rules.compiledModule(path) : undefined;
    return module ? [{ path: `${folderOf(path)}${module}.omitted.so`, size: 0, read: () => new Uint8Array() }] : [];
  };
  const code = await readUploads(uploads, byPath(isPython));
  const chooseData: Choice = (files) => files.flatMap((file) => (isData(file.path) ? file : marker(file)));
  // Apart, so that data that is over the limit costs no library its analysis.
  const data = await readUploads(uploads, chooseData).catch((error: unknown): Contents => ({
    archives: [],
    loose: [],
    warnings: [`Data files were left out, which a run may need. ${messageOf(error)}`],
  }));
  const warnings = [...new Set([...code.warnings, ...data.warnings])];

  const read = code.archives.map(({ name, entries }) => {
    return { name, entries, others: data.archives.find((archive) => archive.name === name)?.entries ?? [] };
  });
  if (code.loose.length > 0)
    read.push({ name: titleOf(uploads, code.loose.length), entries: code.loose, others: data.loose });
  const libraries = read.flatMap(({ name, entries, others }) => {
    if (entries.length === 0) {
      warnings.push(`${name} has no Python file.`);
      return [];
    }
    const files = [...entries, ...others].map(({ path, bytes }) => ({ path: rules.installedPath(path), bytes }));
    // A wheel's top level is already its import root.
    return { name, files: /\.whl$/i.test(name) ? files : from(rules.findRoot(entries.map(({ path }) => path)), files) };
  });
  return { libraries, warnings };
}

function from(root: string, files: Entry[]): Entry[] {
  return files
    .filter(({ path }) => path.startsWith(root))
    .map(({ path, bytes }) => ({ path: path.slice(root.length).replace(/^src\//, ""), bytes }));
}
