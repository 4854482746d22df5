import { byPath, readUploads, type Entry, type Upload } from "../files/read.ts";
import type { BenchFormat, BenchView, Case, RunOptions, Suite } from "../../generated/wire.ts";
import { fetchSuite } from "../work/examples.ts";
import * as wasm from "../../wasm/callscope.js";
import { orProblem } from "./core.ts";

const WARM_UP_STEP = 12;

let bench: wasm.Bench | undefined;

function opened(): wasm.Bench {
  if (!bench) throw new Error("No suite is open.");
  return bench;
}

/** The browser compiles wasm as it first runs, and the first column's time should not pay for that. */
async function warmUp(): Promise<void> {
  const suite = await fetchSuite();
  const sample = new wasm.Bench("", { ...suite, cases: suite.cases.filter((_, index) => index % WARM_UP_STEP === 0) });
  for (const { id } of wasm.algorithms()) sample.addAlgorithm(id, { language: "full" });
  sample.advance(Infinity);
  sample.free();
}

/** The files in a zip stand as if they had been chosen themselves. */
async function filesOf(uploads: Upload[], isWanted: (path: string) => boolean): Promise<[Entry[], string[]]> {
  const { archives, loose, warnings } = await readUploads(uploads, byPath(isWanted));
  return [[...archives.flatMap(({ entries }) => entries), ...loose], warnings];
}

/** What the comparator may ask of the wasm module. */
export const benchCalls = {
  /** `whole` also has the cases that the suite lists as errata, if there are any. */
  async readSuite(uploads: Upload[], name: string): Promise<{ suite: Suite; whole?: Suite }> {
    const [files, warnings] = await filesOf(uploads, wasm.isSuitePath);
    if (files.length === 0 && warnings.length > 0) throw new Error(warnings[0]);
    const suite = wasm.readSuite(files, false, name);
    const whole = Object.keys(suite.errata).length > 0 ? orProblem(() => wasm.readSuite(files, true, name)) : undefined;
    return {
      suite: { ...suite, warnings: [...warnings, ...suite.warnings] },
      whole: whole && "cases" in whole ? whole : undefined,
    };
  },
  auditCase: (one: Case, json: string) => orProblem(() => ({ audit: wasm.auditCase(one, wasm.parseTrace(json)) })),
  async openBench(name: string, suite: Suite): Promise<void> {
    if (bench) bench.free();
    else await warmUp();
    bench = undefined;
    bench = new wasm.Bench(name, suite);
  },
  addAlgorithm: (algorithm: string, options: RunOptions) => opened().addAlgorithm(algorithm, options),
  async addTool(name: string, uploads: Upload[]): Promise<number> {
    // The Python files tell a truth from an output.
    const [files, [warning]] = await filesOf(uploads, (path) => /\.(json|py)$/i.test(path));
    if (warning) throw new Error(warning);
    return opened().addTool(name, files);
  },
  addSolver: (name: string, replies: { reply: string; milliseconds: number }[]) => opened().addSolver(name, replies),
  graphOfCase: (column: number, name: string) => opened().graph(column, name),
  advance: (milliseconds: number) => opened().advance(milliseconds),
  summary: (view: BenchView) => opened().summary(view),
  exportBench: (format: BenchFormat, view: BenchView) => opened().export(format, view),
};
