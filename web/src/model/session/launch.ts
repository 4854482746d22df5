// What Run starts, and whether what came of it can be a truth.

import type { SourceFile, Trace } from "../../generated/wire.ts";
import { folderOf, nameOf } from "../files/paths.ts";
import type { Launch } from "../sandbox/protocol.ts";

const MAIN_GUARD = /^if[ \t(]+(__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)/m;
const RELATIVE_IMPORT = /^from[ \t]*\./m;
/** Scripts that tools run, and that say nothing of the program. */
const TOOLING = ["setup.py", "conftest.py", "noxfile.py"];
const IMPORT_ERRORS = ["ImportError", "ModuleNotFoundError"];

/**
 * `main.py`, or else the open file if it can be run, or else a script at the top. A package's module runs only if it
 * is open and has a main part, and then as `python -m` would run it. An empty file is no script.
 */
export function launchOf(files: SourceFile[], open?: string): Launch | undefined {
  files = files.filter((file) => isPackageFile(file) || /\S/.test(file.text));
  if (files.some(({ path }) => path === "main.py")) return { script: "main.py" };
  const packages = new Set(files.filter(isPackageFile).map(({ path }) => folderOf(path)));
  const isInPackage = (path: string): boolean => [...packages].some((folder) => folder && path.startsWith(folder));
  const isScript = (file: SourceFile): boolean =>
    !isPackageFile(file) && !isInPackage(file.path) && !RELATIVE_IMPORT.test(file.text);

  const opened = files.find(({ path }) => path === open);
  if (opened && isScript(opened)) return { script: opened.path };
  if (opened && folderOf(opened.path) && !isPackageFile(opened) && hasMain(opened)) {
    const [sources = ""] = /^(.*?\/)??src\//.exec(opened.path) ?? [];
    const folder = isInPackage(sources) ? "" : sources;
    const name = opened.path.slice(folder.length).replace(/(\/__main__)?\.\w+$/, "");
    return { script: opened.path, module: { folder, name: name.replaceAll("/", ".") } };
  }
  const scripts = files.filter((file) => !folderOf(file.path) && !TOOLING.includes(file.path) && isScript(file));
  const script = scripts.find(hasMain) ?? scripts[0];
  return script && { script: script.path };
}

export function commandOf({ script, module }: Launch): string {
  return module ? `python -m ${module.name}` : script;
}

/** For files that have no launch. */
export function whyNothingRuns(files: SourceFile[]): string {
  if (files.some(({ path }) => path === "main.py")) return "There is nothing to run: main.py is empty.";
  const advice = "There is nothing to run. Add a main.py that calls this code";
  const main = files.find(({ path }) => nameOf(path) === "__main__.py" && folderOf(path));
  const launch = main && launchOf(files, main.path);
  return launch ? `${advice}, or open ${launch.script} to run ${commandOf(launch)}.` : `${advice}.`;
}

/** Why a run says nothing of the program: it failed before any call of its own functions, or while still importing. */
export function whyNoTruth(
  { edges, error, exitCode }: Trace,
  { script }: Launch,
  timedOut: boolean,
): string | undefined {
  if (exitCode === 0) return undefined;
  const calls = edges.filter(({ target }) => target === "project");
  const hasBegun = calls.some(({ sites }) => sites.some(({ file }) => file === script));
  if (error && IMPORT_ERRORS.includes(error.type) && !hasBegun) {
    const missing = [...error.traceback.matchAll(/^ModuleNotFoundError: No module named '(\w+)'$/gm)].at(-1)?.[1];
    return missing
      ? `There is no module ${missing}. If it is a library, add its wheel under Scope.`
      : "The program failed in its imports.";
  }
  if (calls.length > 0) return undefined;
  const ending = timedOut ? "reached the time limit" : error ? `raised ${error.type}` : `exited with code ${exitCode}`;
  return `The program ${ending} before it called any of its functions.`;
}

function isPackageFile({ path }: SourceFile): boolean {
  return nameOf(path) === "__init__.py";
}

function hasMain({ path, text }: SourceFile): boolean {
  return nameOf(path) === "__main__.py" || MAIN_GUARD.test(text);
}
