// The npm package's functions. They run on the caller's thread, in Node or in a browser.

import type { Graph, RunOptions, SourceFile } from "../../generated/wire.ts";
import { messageOf } from "../../base/text.ts";
import * as wasm from "../../wasm/callscope.js";
import { loadModules } from "./modules.ts";
import type * as Api from "./types.ts";

const OPTIONS = ["algorithm", "language", "entries"];

/** After a failure that is not about the input, a wasm instance looks healthy but is not. */
let breakdown: Error | undefined;

export const analyse: typeof Api.analyse = async (source, options = {}) => {
  checkOptions(options, OPTIONS);
  return afterRun(source, options, (workspace, id) => {
    const whole = workspace.analysis(id);
    const { algorithm, nodes, edges, unresolved, handovers, entryPoints, losses, diagnostics, finished } = whole;
    return { algorithm, nodes, edges, unresolved, handovers, entryPoints, losses, diagnostics, finished };
  });
};

export const score: typeof Api.score = async (source, truth, options = {}) => {
  checkOptions(options, [...OPTIONS, "counted"]);
  if (!isRecord(truth)) throw new TypeError("The truth must be an object: each caller with an array of its callees.");
  return afterRun(source, options, (workspace, id, { finished }) => {
    const edges = wasm.parseTruth(JSON.stringify(truth));
    const whole = workspace.score(id, { edges }, options.counted ?? "all");
    const { precision, recall, correct, extra, missing, warning } = whole;
    return { precision, recall, correct, extra, missing, finished, ...(warning ? { warning } : {}) };
  });
};

async function afterRun<T>(
  source: Api.Source,
  { algorithm, language, entries }: Api.AnalyseOptions,
  read: (workspace: wasm.Workspace, algorithm: string, graph: Graph) => T,
): Promise<T> {
  const files = filesOf(source);
  await loadModules(files);
  if (breakdown) throw breakdown;
  const workspace = new wasm.Workspace();
  try {
    const id = algorithm ?? wasm.defaultAlgorithm();
    workspace.setFiles(files);
    return read(workspace, id, workspace.analyse(id, { language, entries } as RunOptions).graph);
  } catch (cause) {
    if (cause instanceof Error && cause.name === "Error") throw cause;
    throw (breakdown = new Error(`Callscope failed, and must be loaded again: ${messageOf(cause)}`, { cause }));
  } finally {
    if (!breakdown) workspace.free();
  }
}

function filesOf(source: unknown): SourceFile[] {
  if (typeof source === "string") return [{ path: "main.py", text: source }];
  if (!isRecord(source)) throw new TypeError("The source must be a string, or an object of paths and texts.");
  return Object.entries(source).map(([path, text]) => {
    if (!/(\.pyw?|\.ipynb|(^|\/)[^./]+)$/i.test(path))
      throw new TypeError(`“${path}” is not the path of a Python file.`);
    if (typeof text !== "string") throw new TypeError(`The text of ${path} must be a string.`);
    return { path, text };
  });
}

function checkOptions(options: unknown, known: string[]): void {
  if (!isRecord(options)) throw new TypeError('The options must be an object, such as { algorithm: "pycg" }.');
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`There is no option “${unknown}”. The options are: ${known.join(", ")}.`);
  if (options.algorithm !== undefined && typeof options.algorithm !== "string")
    throw new TypeError("The algorithm must be a string.");
}

/** A `Map`, an array or a buffer is not one. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}
