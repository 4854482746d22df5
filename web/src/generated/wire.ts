// Generated from crate/core/src/wire/. Do not edit.

export type SourceFile = {
/**
 * The path from the project's root, with forward slashes.
 */
path: string, text: string, };

/**
 * The text of a file's bytes.
 */
export type Decoded = { text: string,
/**
 * Present if the bytes did not fit their encoding, or it is unknown.
 */
warning?: string, };

/**
 * How much of Python an algorithm is given: what its paper covers, or all of it.
 */
export type Language = "published" | "full";

/**
 * A switch or a count.
 */
export type SettingValue = boolean | number;

/**
 * An option of one algorithm. Its values have the type of its default.
 */
export type SettingInfo = { key: string, help: string, default: SettingValue, };

/**
 * How an algorithm describes itself.
 */
export type AlgorithmInfo = { id: string, title: string, summary: string, citation: string,
/**
 * Pairs of a property's name and its value.
 */
properties: Array<[string, string]>, defaultLanguage: Language, settings: Array<SettingInfo>,
/**
 * It can have its host evaluate expressions over libraries and constants.
 */
evaluates: boolean,
/**
 * It is among those that are compared when none is named.
 */
isDefault: boolean, };

/**
 * What is left out takes the algorithm's default.
 */
export type RunOptions = { language?: Language,
/**
 * Keep only the calls that are at least this firm. By default all are kept.
 */
basis?: Basis, settings?: { [key: string]: SettingValue },
/**
 * The functions, classes and modules to start from. By default, all of the application.
 */
entries?: Array<string>,
/**
 * Turns hybrid evaluation on, with the answers to the questions of earlier runs.
 */
answers?: { [key: string]: Answer }, };

/**
 * A range of source text. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive.
 */
export type Location = {
/**
 * The path from the project's root, with forward slashes. That of a library's file starts with `<lib>/`.
 */
file: string, line: number, column: number, endLine: number, endColumn: number, };

/**
 * A `note` says how the input was read, and needs nothing done.
 */
export type Severity = "warning" | "note";

/**
 * A problem with the input. The rest of the program is still analysed.
 */
export type Diagnostic = { severity: Severity,
/**
 * For those about imports: `unresolved-import`, `ignored-module` or `guessed-import`.
 */
code?: string, message: string, file: string,
/**
 * Absent when the problem is with the file as a whole.
 */
location?: Location,
/**
 * The location's source line, without its indentation, and shortened if it is long.
 */
excerpt?: string, };

/**
 * `function` covers methods and lambdas; `class` is a class body; `external` is code without source.
 */
export type NodeKind = "module" | "class" | "function" | "builtin" | "external";

/**
 * A caller or a callee. Definitions that share a qualified name are one node.
 */
export type Node = { name: string, kind: NodeKind,
/**
 * The module that defines it. Absent for built-in and external nodes.
 */
module?: string,
/**
 * The whole of its first definition. Absent for built-in and external nodes.
 */
location?: Location, };

/**
 * The construct that makes a call.
 */
export type CallKind = "call" | "constructor" | "decorator" | "operator" | "property" | "iteration" | "with" | "callback";

/**
 * A place where a call is made.
 */
export type Site = { kind: CallKind,
/**
 * The path from the project's root, with forward slashes. That of a library's file starts with `<lib>/`.
 */
file: string, line: number, column: number, endLine: number, endColumn: number, };

/**
 * A caller, a callee, and every place where the one calls the other.
 */
export type Edge = { caller: string, callee: string,
/**
 * The firmest basis of its calls.
 */
basis: Basis, sites: Array<Site>, };

/**
 * A call for which the algorithm found no callee, or none on a firm enough basis.
 */
export type UnresolvedCall = { caller: string,
/**
 * The call's source text, on one line and shortened if it is long.
 */
text: string,
/**
 * A stable identifier of the cause.
 */
reason: string,
/**
 * The cause in words.
 */
explanation: string, location: Location, };

/**
 * Which algorithm ran, and how it ended.
 */
export type RunInfo = {
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * A call graph, as `callscope analyze --format json` writes it.
 */
export type Analysis = {
/**
 * The version of this format: 1.
 */
version: number, diagnostics: Array<Diagnostic>,
/**
 * Sorted by name.
 */
nodes: Array<Node>,
/**
 * Sorted by caller, then callee.
 */
edges: Array<Edge>,
/**
 * Sorted by location.
 */
unresolved: Array<UnresolvedCall>, losses: Array<Loss>,
/**
 * Sorted by `from`, then `to`.
 */
handovers: Array<Handover>,
/**
 * Sorted by name.
 */
entryPoints: Array<EntryPoint>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * An edge of a `Graph`, as indexes into its `nodes` and `sites`.
 */
export type IndexedEdge = { caller: number, callee: number,
/**
 * The firmest basis of its calls.
 */
basis: Basis, sites: Array<number>, };

/**
 * An `Analysis` for the page: each name and site is sent once, however many edges share it.
 */
export type Graph = { diagnostics: Array<Diagnostic>,
/**
 * Sorted by name.
 */
nodes: Array<Node>,
/**
 * Sorted by location.
 */
sites: Array<Site>,
/**
 * Sorted by caller, then callee.
 */
edges: Array<IndexedEdge>,
/**
 * Sorted by location.
 */
unresolved: Array<UnresolvedCall>, losses: Array<Loss>,
/**
 * Sorted by `from`, then `to`.
 */
handovers: Array<Handover>,
/**
 * Sorted by name.
 */
entryPoints: Array<EntryPoint>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * A graph, and the time that the algorithm took to find it, without parsing.
 */
export type Run = { graph: Graph, milliseconds: number,
/**
 * With hybrid evaluation, the expressions that have no answer yet.
 */
questions: Array<string>,
/**
 * How many functions and bodies were analysed again, if the last graph was updated and not built anew.
 */
reanalysed?: number, };

/**
 * A way to write a call graph.
 */
export type GraphFormat = "text" | "json" | "pycg" | "dot" | "mermaid" | "graphml";

/**
 * A call graph in PyCG's format: each caller with its callees.
 */
export type PycgGraph = { [key: string]: Array<string> };

/**
 * The calls that a program really makes.
 */
export type Truth = { edges: PycgGraph,
/**
 * Edges that count neither for nor against.
 */
optional?: PycgGraph,
/**
 * Present if the truth covers only a part of the program, as when it was recorded from tests.
 */
judged?: Judged, };

/**
 * Which edges are judged, by their callee: the project's own, those and built-ins, or all.
 */
export type Counted = "project" | "builtins" | "all";

/**
 * Edge counts, and the ratios that follow from them. A ratio is from 0 to 1, or null if it is 0/0.
 */
export type Tally = { truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * One graph against one truth. An edge in none of the three lists was not judged.
 */
export type Score = {
/**
 * No false edge, as the PyCG paper uses the word.
 */
complete: boolean,
/**
 * No missing edge.
 */
sound: boolean,
/**
 * Pairs of caller and callee that are in both the graph and the truth.
 */
correct: Array<[string, string]>,
/**
 * In the graph only.
 */
extra: Array<[string, string]>,
/**
 * In the truth only.
 */
missing: Array<[string, string]>,
/**
 * The truth comes from a run that may not have made every call, so the precision is a lower bound.
 */
lowerBound: boolean,
/**
 * Present if the truth is a trace. Then `correct` is confirmed, `missing` missed, and `extra` unconfirmed.
 */
run?: RunEvidence,
/**
 * Present if the truth does not seem to describe this program.
 */
warning?: string, truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * A program with its truth.
 */
export type Case = {
/**
 * Its folder within the suite, such as `args/call`.
 */
name: string, category: string, description: string,
/**
 * Where its program lies among the files that the suite was read from: empty, or ending in a slash.
 */
folder: string, files: Array<SourceFile>, truth: Truth,
/**
 * Where an analysis starts. Absent if that is everywhere.
 */
entries?: Array<string>,
/**
 * Keys of the suite's `libraries`, or `auto` for those that the host has.
 */
libraries?: Array<string>, };

export type Suite = {
/**
 * Which edges its truths cover.
 */
counted: Counted,
/**
 * Sorted by name.
 */
cases: Array<Case>,
/**
 * Stand-ins for absent libraries, which a run may import and an analysis never sees.
 */
stubs: Array<SourceFile>,
/**
 * The files of each folder of libraries that a case names.
 */
libraries: { [key: string]: Array<SourceFile> },
/**
 * The cases that were left out because their truth is wrong, each with the reason.
 */
errata: { [key: string]: string },
/**
 * What else was left out, or could not be read as it should.
 */
warnings: Array<string>, };

/**
 * An algorithm and its options.
 */
export type Configuration = {
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * What the truth says of an edge. One that is optional, or whose callee does not count, is not judged.
 * A run cannot show that an edge is false: it was not taken although its call site ran, or never reached.
 */
export type Verdict = "true" | "false" | "notJudged" | "notTaken" | "neverReached";

/**
 * An edge that an algorithm found, or that the truth has.
 */
export type ComparedEdge = { caller: string, callee: string,
/**
 * The identifiers of the algorithms that found it.
 */
foundBy: Array<string>,
/**
 * By algorithm, where the edge rests on less than flow.
 */
bases: { [key: string]: Basis },
/**
 * Absent without a truth.
 */
verdict?: Verdict, };

export type ComparedRun = { edgeCount: number, unresolvedCount: number,
/**
 * Without parsing, which the algorithms share. A tool's is its whole process, or 0 for a saved output.
 */
milliseconds: number,
/**
 * Absent without a truth.
 */
score?: Score,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * What `callscope compare --format json` writes.
 */
export type Comparison = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * Absent without a truth.
 */
counted?: Counted, diagnostics: Array<Diagnostic>, algorithms: Array<ComparedRun>,
/**
 * Sorted by caller, then callee.
 */
edges: Array<ComparedEdge>, };

/**
 * One algorithm or tool on one case. Without a graph it misses every edge, and is neither complete nor sound.
 */
export type CaseResult = { name: string, category: string, outcome: Outcome,
/**
 * Why there is no graph.
 */
message?: string,
/**
 * An algorithm's is without parsing, and a tool's is its whole process. Null for a saved output.
 */
milliseconds: number | null,
/**
 * An algorithm's is what it allocates beyond the parsed program, and a tool's is its whole process.
 */
peakBytes: number | null,
/**
 * The size of the graph, judged or not.
 */
edges: number, written: Written,
/**
 * No false edge, as the PyCG paper uses the word.
 */
complete: boolean,
/**
 * No missing edge.
 */
sound: boolean,
/**
 * Pairs of caller and callee that are in both the graph and the truth.
 */
correct: Array<[string, string]>,
/**
 * In the graph only.
 */
extra: Array<[string, string]>,
/**
 * In the truth only.
 */
missing: Array<[string, string]>,
/**
 * The truth comes from a run that may not have made every call, so the precision is a lower bound.
 */
lowerBound: boolean,
/**
 * Present if the truth is a trace. Then `correct` is confirmed, `missing` missed, and `extra` unconfirmed.
 */
run?: RunEvidence,
/**
 * Present if the truth does not seem to describe this program.
 */
warning?: string, truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * Counts of cases, and counts and ratios pooled over all their edges.
 */
export type Totals = { cases: number,
/**
 * Both complete and sound.
 */
exact: number,
/**
 * With no false edge.
 */
complete: number,
/**
 * With no missing edge.
 */
sound: number,
/**
 * Cut short, and scored on the edges found until then.
 */
unfinished: number, crashed: number, timedOut: number,
/**
 * With no output, or one that is not a call graph.
 */
noOutput: number,
/**
 * The mean of each ratio, over the cases where it is not 0/0.
 */
perProject: Ratios,
/**
 * Null for saved outputs.
 */
milliseconds: number | null,
/**
 * The largest of the cases'. Null where it was not measured.
 */
peakBytes: number | null, edges: number,
/**
 * Under the benchmark's mean.
 */
written: Written, truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * One algorithm or tool on a suite.
 */
export type BenchmarkRun = {
/**
 * A heading that no other run in this benchmark has.
 */
label: string,
/**
 * The algorithm's identifier, or the tool's name.
 */
algorithm: string,
/**
 * Its name in print, such as `PyCG`.
 */
title: string, tool: boolean,
/**
 * Absent for a tool.
 */
language?: Language,
/**
 * The weakest basis that was kept. Absent for a tool.
 */
basis?: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * Where it started in every case. Absent if each case says.
 */
entries?: Array<string>, totals: Totals,
/**
 * Under the benchmark's mean. Absent for a suite of one case.
 */
precisionInterval?: Interval, recallInterval?: Interval, categories: { [key: string]: Totals },
/**
 * Pooled over the edges of each kind that occurs.
 */
kinds: { [key in EdgeKind]?: Tally },
/**
 * The edges of each basis, alone against the whole truth. Empty for a tool.
 */
bases: { [key in Basis]?: Tally },
/**
 * Sorted by name.
 */
cases: Array<CaseResult>, };

/**
 * What `callscope bench --format json` writes.
 */
export type Benchmark = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * The suite's path as it was given, or `bundled`.
 */
suite: string, counted: Counted,
/**
 * The one that tables show. Totals always have both.
 */
mean: Mean,
/**
 * Some truths cover only what a run reached, so the precision is a lower bound.
 */
lowerBound: boolean,
/**
 * Sentences that say how the figures were made.
 */
caption: Array<string>,
/**
 * What may make the figures wrong, such as a file that does not parse.
 */
warnings: Array<string>, algorithms: Array<BenchmarkRun>, };

/**
 * An edge is judged only if both of its ends are listed.
 */
export type Judged = { callers: Array<string>, callees: Array<string>, };

/**
 * What a run says of a graph's edges that it did not confirm.
 */
export type RunEvidence = {
/**
 * A call site of the edge ran, and called something else.
 */
notTaken: Array<[string, string]>,
/**
 * None of its call sites ran.
 */
neverReached: Array<[string, string]>,
/**
 * It happened through a library's Python code, and counts neither for nor against.
 */
optional: Array<[string, string]>,
/**
 * The program raised, failed or was stopped.
 */
partial: boolean, };

/**
 * How a suite's ratios are made: from the sums of its cases' counts, or as the mean of its cases' ratios.
 */
export type Mean = "pooled" | "perProject";

/**
 * How to add up a benchmark.
 */
export type BenchView = {
/**
 * By default, as the suite says.
 */
counted?: Counted,
/**
 * By default, pooled.
 */
mean?: Mean,
/**
 * The indexes of the columns to show, in order. By default, all.
 */
columns?: Array<number>, };

/**
 * How many cases have been run by every algorithm.
 */
export type BenchProgress = { done: number, total: number, };

/**
 * A way to write a benchmark.
 */
export type BenchFormat = "text" | "json" | "csv" | "markdown" | "latex";

/**
 * How an algorithm or a tool ended on a case. Only the first two give a graph.
 */
export type Outcome = "finished" | "cutShort" | "crashed" | "timedOut" | "noOutput";

/**
 * Each is from 0 to 1, or null if it is 0/0.
 */
export type Ratios = { precision: number | null, recall: number | null, f1: number | null, };

/**
 * Figures as every table and the page write them. A ratio is in percent, after `≥` if it is a lower bound.
 */
export type Written = { precision: string, recall: string, f1: string, time: string, memory: string, };

/**
 * Where a ratio lies in 95% of the suites that are drawn from this one's cases.
 */
export type Interval = { low: number, high: number, written: string, };

/**
 * The calls that a program made, as `callscope trace --format json` writes them.
 */
export type Trace = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * The interpreter's version.
 */
python: string,
/**
 * The program raised, failed or was stopped, or there is a warning.
 */
partial: boolean, exitCode: number,
/**
 * Present if the program raised.
 */
error?: Raised,
/**
 * Present if a time limit or the user stopped the program: how, in words.
 */
stopped?: string,
/**
 * What could not be traced.
 */
warnings: Array<string>,
/**
 * Sorted by caller, then callee.
 */
edges: Array<TracedEdge>,
/**
 * The files of the project that were loaded, sorted by path.
 */
files: Array<TracedFile>,
/**
 * With `--types`: what each parameter, variable and result held, sorted by scope and name.
 */
types?: Array<TracedName>, };

/**
 * An exception that ended a program.
 */
export type Raised = {
/**
 * The name of its class.
 */
type: string, traceback: string, };

/**
 * Whose code a callee is.
 */
export type Target = "project" | "builtin" | "library";

export type TracedEdge = { caller: string, callee: string, target: Target,
/**
 * A library's Python code always stood between the two.
 */
optional: boolean, sites: Array<TracedSite>, };

export type TracedSite = { file: string, line: number, };

export type TracedFile = {
/**
 * From the project's root, with forward slashes.
 */
path: string, scopes: Array<TracedScope>,
/**
 * Each call and decorator that is written in the file.
 */
calls: Array<TracedCall>, linesRun: Array<number>, };

/**
 * A module, a class body or a function.
 */
export type TracedScope = { name: string, kind: NodeKind, line: number, ran: boolean, };

/**
 * As in Python's `ast`, lines count from 1, columns are UTF-8 bytes from 0, and the end is exclusive.
 */
export type TracedCall = { line: number, column: number, endLine: number, endColumn: number, ran: boolean, };

/**
 * What a run says of a truth.
 */
export type Finding = "confirmed" | "contradicted" | "inconclusive" | "notRun";

export type CaseAudit = { name: string, finding: Finding,
/**
 * The grounds of the finding, in words.
 */
reason: string,
/**
 * Calls to the project's code that happened, and that the truth lacks.
 */
unlisted: Array<[string, string]>,
/**
 * Edges of the truth that the run contradicts.
 */
refuted: Array<[string, string]>,
/**
 * Names in the truth that the program does not define.
 */
undefined?: Array<string>,
/**
 * Edges of the truth that the run neither took nor contradicts.
 */
unconfirmed: Array<[string, string]>,
/**
 * Calls to built-ins and libraries that the truth lacks. Truths list these by different conventions.
 */
unlistedOutside: Array<[string, string]>, };

/**
 * What `callscope bench --audit --format json` writes.
 */
export type Audit = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * The suite's path as it was given, or `bundled`.
 */
suite: string,
/**
 * The interpreter's version.
 */
python: string,
/**
 * Sorted by name.
 */
cases: Array<CaseAudit>, };

/**
 * What a call rests on, from the firmest to the weakest: values that were followed through the program,
 * an annotation that was taken at its word, or a guess by name.
 */
export type Basis = "flow" | "annotation" | "name";

/**
 * A place where edges may be missing.
 */
export type DoubtfulSite = {
/**
 * The function, class or module that it is in.
 */
caller: string,
/**
 * Its source text, on one line and shortened if it is long.
 */
text: string, location: Location, };

/**
 * A limit that a run reached, and that may have cost edges.
 */
export type Loss = {
/**
 * A stable identifier of the limit.
 */
code: string,
/**
 * The number that was in force, if the limit is one.
 */
limit?: number,
/**
 * What happened, in words.
 */
explanation: string,
/**
 * Where it left something open, sorted by location.
 */
sites: Array<DoubtfulSite>, };

/**
 * A function that is given to code without source, or to a framework, which may call it. It is no call edge.
 */
export type Handover = { from: string, to: string,
/**
 * The name of what takes it, if that is known.
 */
via?: string, basis: Basis, location: Location, };

/**
 * A function of the application that a framework calls on behalf of the outside world.
 */
export type EntryPoint = { name: string,
/**
 * Such as `endpoint`, `command`, `task` or `test`. A model may name other kinds.
 */
kind: string, framework: string,
/**
 * Its definition.
 */
location: Location, };

export type ReachQuery = {
/**
 * A function, class or module, by any name that Python knows it by, or by an ending that only it has.
 */
to: string,
/**
 * Where in the application to start. By default, at the run's roots.
 */
from: Array<string>, };

/**
 * `unknown` means that the target matches nothing.
 */
export type ReachAnswer = "reachable" | "unreachable" | "unknown";

/**
 * How a step is made. Only a call is an edge of the call graph; `class` runs a class body.
 */
export type Passage = "call" | "import" | "class";

export type ChainStep = { from: string, to: string, passage: Passage,
/**
 * Present for a call.
 */
kind?: CallKind,
/**
 * Present if the call is no edge, but one that code without source or a framework may make.
 */
handover?: boolean,
/**
 * For a hand-over: what takes the function, if that is known.
 */
via?: string, basis: Basis, location: Location,
/**
 * The first source line of the step, without its indentation.
 */
text: string, };

/**
 * Something that may hide a chain.
 */
export type Doubt = {
/**
 * A stable identifier of its kind.
 */
code: string, explanation: string,
/**
 * Where it lies in the code that is reachable, if it has a place there.
 */
sites: Array<DoubtfulSite>,
/**
 * The functions, classes and modules through which it may lead on to the target, in order.
 */
through: Array<string>, };

/**
 * Why no run can get to a target.
 */
export type RuledOut = "never-imported" | "never-named";

/**
 * What `callscope reach --format json` writes.
 */
export type Reach = {
/**
 * The version of this format: 1.
 */
version: number, answer: ReachAnswer,
/**
 * True for a chain, and for a lack of one that is ruled out.
 */
certain: boolean,
/**
 * Present if the target is ruled out.
 */
reason?: RuledOut,
/**
 * If the target is left open: what may hide a chain to it.
 */
doubts: Array<Doubt>,
/**
 * The answer in words.
 */
summary: string,
/**
 * The names in the call graph that the target stands for.
 */
targets: Array<string>,
/**
 * A shortest chain. It is also empty if the target is itself a start.
 */
chain: Array<ChainStep>,
/**
 * If the target is unreachable: the calls without a callee in the code that is reachable.
 */
unresolved: Array<UnresolvedCall>,
/**
 * If no source or call confirms the target's name: the names that may have been meant.
 */
near: Array<string>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean,
/**
 * A function, class or module, by any name that Python knows it by, or by an ending that only it has.
 */
to: string,
/**
 * Where in the application to start. By default, at the run's roots.
 */
from: Array<string>, };

/**
 * What `callscope reach --format json` writes for several targets.
 */
export type ReachAnswers = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * In the order of the targets. Their `unresolved` is empty, since it would be the same for all.
 */
answers: Array<Reach>, };

/**
 * A patch, as `callscope diff --format json` writes it. It is finished only if both runs were.
 */
export type Diff = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * How many functions and bodies were analysed again. Absent if the algorithm started again instead.
 */
reanalysed?: number,
/**
 * The edges that only the new graph has. Its keys are their ends, and the added nodes.
 */
added: PycgGraph,
/**
 * The edges that only the old graph has. Its keys are their ends, and the removed nodes.
 */
removed: PycgGraph,
/**
 * Sorted.
 */
addedNodes: Array<string>,
/**
 * Sorted.
 */
removedNodes: Array<string>,
/**
 * The hand-overs between two functions that only the new graph has, sorted.
 */
addedHandovers?: Array<Handover>, removedHandovers?: Array<Handover>,
/**
 * The entry points that only the new graph has, sorted.
 */
addedEntryPoints?: Array<EntryPoint>, removedEntryPoints?: Array<EntryPoint>,
/**
 * The new names of the lambdas that only have another number, by their old ones. What is removed has its old
 * name, and what is added its new one.
 */
renamed?: { [key: string]: string },
/**
 * With `--git` or `--affected`: the code that differs, has other callees, or reads a variable that differs.
 */
changed?: Array<string>,
/**
 * Likewise: the entry points and tests of the new version that lead to that code, by kind and name.
 */
affected?: Array<Affected>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

export type Affected = {
/**
 * The names along a shortest chain, which ends in changed code. It is empty if the entry point has changed.
 */
through: Array<string>, name: string,
/**
 * Such as `endpoint`, `command`, `task` or `test`. A model may name other kinds.
 */
kind: string, framework: string,
/**
 * Its definition.
 */
location: Location, };

/**
 * What lay around a project's files, as far as it bears on what may run.
 */
export type Surroundings = {
/**
 * The paths of the `pyproject.toml` and `setup.cfg` files.
 */
manifests: Array<string>,
/**
 * The paths of the Python files that a `.gitignore` left out.
 */
ignored: Array<string>,
/**
 * The last names of the modules that are compiled, or generated from another kind of file.
 */
compiled: Array<string>,
/**
 * The last names of the modules and packages that the user left out, or that could not be read.
 */
excluded: Array<string>,
/**
 * Templates and files of settings, in which names count as mentioned.
 */
others: Array<SourceFile>, };

/**
 * An application is entered at its entry points alone, and a library at each public name too.
 */
export type ProjectKind = "application" | "library";

export type UnusedQuery = {
/**
 * By default, it is told from the code.
 */
kind?: ProjectKind,
/**
 * Names or paths that count as used, with `*` for any text.
 */
ignore?: Array<string>, };

export type UnusedName = { name: string,
/**
 * The whole of its first definition.
 */
location: Location,
/**
 * The unused functions and classes that mention it, sorted.
 */
usedBy: Array<string>, };

/**
 * What `callscope unused --format json` writes.
 */
export type Unused = {
/**
 * The version of this format: 1.
 */
version: number, kind: ProjectKind,
/**
 * Functions and methods, sorted by location.
 */
unused: Array<UnusedName>,
/**
 * Sorted by location. Their methods are in `unused`.
 */
unusedClasses: Array<UnusedName>,
/**
 * What may have kept dead code off the list.
 */
notes: Array<string>, };

/**
 * How near the application comes to some code of a package. `unknown` means that even its import is open.
 */
export type Exposure = "never-imported" | "unknown" | "imported" | "called";

/**
 * One answer for all the targets.
 */
export type Conclusion = { level: Exposure,
/**
 * True if a target is called, and if it is ruled out that any is.
 */
certain: boolean,
/**
 * The answer in words.
 */
summary: string,
/**
 * A shortest chain to a target, or else to a module of the package.
 */
chain: Array<ChainStep>,
/**
 * One for each target.
 */
answers: Array<Reach>,
/**
 * What else differs, and runs on import: compiled files, and the modules, classes and functions of such code.
 */
otherChanges: Array<string>, };

/**
 * What `callscope reach --fixed-in --format json` writes. The targets are the installed functions that differ.
 */
export type Upgrade = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * The top-level modules of the release.
 */
packages: Array<string>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, level: Exposure,
/**
 * True if a target is called, and if it is ruled out that any is.
 */
certain: boolean,
/**
 * The answer in words.
 */
summary: string,
/**
 * A shortest chain to a target, or else to a module of the package.
 */
chain: Array<ChainStep>,
/**
 * One for each target.
 */
answers: Array<Reach>,
/**
 * What else differs, and runs on import: compiled files, and the modules, classes and functions of such code.
 */
otherChanges: Array<string>, };

export type ExplainQuery = {
/**
 * By its name in the call graph, or by an end of that name which no other has.
 */
caller: string, callee: string,
/**
 * What a truth says of the edge, if there is one.
 */
isTrue?: boolean,
/**
 * The algorithms to compare with. By default, all others if the edge is false or absent, and otherwise none.
 */
against?: Array<string>, };

/**
 * An `assumption` is taken on trust: an entry point, an annotation, a method's name or a summary.
 * A `gap` is a part of the way that the record does not show.
 */
export type StepKind = "definition" | "import" | "creation" | "assignment" | "argument" | "return" | "result" | "store" | "load" | "assumption" | "gap" | "call";

export type ExplainStep = {
/**
 * Zero for the way of the callee itself. Deeper steps show where an object came from that the next
 * shallower step needs, such as a receiver.
 */
depth: number, kind: StepKind,
/**
 * The name of the rule in the algorithm's paper.
 */
rule: string,
/**
 * A sentence, with code between backticks.
 */
text: string, location: Location,
/**
 * The first source line of the step, without its indentation.
 */
code: string, };

/**
 * What an algorithm knows of a variable, a field or an expression.
 */
export type Holding = { name: string, values: Array<string>, location?: Location, };

/**
 * One place in which an algorithm has several values, and the places in which another has them.
 */
export type Merge = {
/**
 * A position in the chain.
 */
step: number, merged: Holding, apart: Array<Holding>, };

/**
 * The algorithm that disagrees about the edge.
 */
export type Contrast = { algorithm: string,
/**
 * Its title, and its profile if that is all that differs.
 */
title: string,
/**
 * The position of the first step of the chain that the one without the edge does not take.
 */
parting: number, merge?: Merge,
/**
 * At the same call sites.
 */
known: Array<Holding>, };

/**
 * `no-call` means that nothing suggests the edge: each call in the caller leads elsewhere.
 */
export type MissCause = "language-profile" | "unreached-caller" | "lost-value" | "filtered" | "incomplete" | "no-call";

/**
 * What `callscope explain --format json` writes.
 */
export type Explanation = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * As the call graph names it.
 */
caller: string, callee: string, found: boolean,
/**
 * The answer in words, with code between backticks.
 */
summary: string,
/**
 * Why the edge is absent, unless it is known to be false.
 */
cause?: MissCause,
/**
 * From the callee's definition to the call. For an absent edge, it is that of the contrasting algorithm.
 */
chain: Array<ExplainStep>,
/**
 * What the receiver and the callee may be, at each call site in question.
 */
known: Array<Holding>, contrast?: Contrast,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

export type PanelShape = "code" | "graph" | "table" | "list";

export type CodeLine = { id: string, function: string, text: string, };

/**
 * A part of an algorithm's state. It consists of rows, which the steps change.
 */
export type StatePanel = { title: string, hint: string, shape: PanelShape,
/**
 * For code. A row's name is then the id of a line.
 */
lines: Array<CodeLine>, };

export type RowChange = { panel: number,
/**
 * In a table, the heading. In a graph, the object whose field this is.
 */
group: string, name: string,
/**
 * All that the row now holds, or null if it is gone.
 */
values: Array<string> | null, };

export type RecordedStep = { stage: string, rule: string,
/**
 * With code between backticks.
 */
text: string, location: Location | null,
/**
 * The id of the line of code, and the heading of the context, that the step is in.
 */
line: string | null, group: string | null, changes: Array<RowChange>,
/**
 * The new edges, each as its caller and callee.
 */
calls: Array<[string, string]>, };

export type Recording = { algorithm: string, panels: Array<StatePanel>, steps: Array<RecordedStep>,
/**
 * The run went on after the last step but one. The last then adds all the remaining edges.
 */
isCapped: boolean, };

export type ContextSet = { context: string,
/**
 * With their heap contexts.
 */
objects: Array<string>, };

export type Pointer = {
/**
 * A variable, as in `greet.name`, a result, as in `greet.<ret>`, or a field, as in `Box@3.item`.
 */
name: string, isField: boolean,
/**
 * In any context, sorted. `Box@3` is the `Box` that line 3 makes.
 */
objects: Array<string>,
/**
 * It may also hold something that the algorithm does not know.
 */
isOpen: boolean,
/**
 * Empty unless the algorithm has contexts for it.
 */
contexts: Array<ContextSet>, };

export type Measures = {
/**
 * Over the variables that point to something. None if there are none.
 */
meanSetSize: number | null,
/**
 * The written calls that have several callees in the project.
 */
polymorphicCallSites: number,
/**
 * From the code of the modules or, if there are entries, from those.
 */
reachableFunctions: number, callEdges: number, };

/**
 * `unknown`: no object is in both sets, but one of them is open or was cut short.
 */
export type AliasAnswer = "may" | "no" | "unknown";

export type Alias = { names: [string, string], answer: AliasAnswer, shared: Array<string>, };

export type PointsToRun = {
/**
 * False for an algorithm that follows no values.
 */
hasSets: boolean, measures: Measures, pointers: Array<Pointer>, aliases: Array<Alias>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>,
/**
 * A stable identifier for each of the notes, in the same order.
 */
noteCodes?: Array<string>,
/**
 * As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
 */
algorithm: string, language: Language,
/**
 * The weakest basis that was kept, so `name` if nothing was filtered out.
 */
basis: Basis,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue },
/**
 * The only roots of the run. Absent if all of the application was analysed.
 */
entries?: Array<string>,
/**
 * Present if hybrid evaluation was on.
 */
evaluated?: boolean,
/**
 * Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
 */
tool?: boolean, };

/**
 * What `callscope points-to --format json` writes.
 */
export type PointsTo = {
/**
 * The version of this format: 1.
 */
version: number, runs: Array<PointsToRun>, };

/**
 * What an edge's callee is. An operator is any special method that is none of the others.
 */
export type EdgeKind = "call" | "constructor" | "attribute" | "comparison" | "conversion" | "operator";

export type NameKind = "parameter" | "variable" | "return" | "field" | "item";

/**
 * A parameter, a variable, the result of a function, a field of a class's instances, or an item.
 */
export type TypedName = {
/**
 * The function, class or module that owns it, named as in the call graph.
 */
scope: string,
/**
 * For a result, `return`. For an item, such as `d['a']` or `xs[0]`, with `...` for any other key.
 */
name: string, kind: NameKind, file: string,
/**
 * Where it is first bound. For a parameter or a result, the line of the `def`.
 */
line: number,
/**
 * Sorted names such as `int`, `None`, `callable` and `main.Dog`.
 */
types: Array<string>,
/**
 * It may also hold something whose type is not known.
 */
open: boolean,
/**
 * The algorithm followed no value in this code, so the types come from literals and declarations.
 */
shallow: boolean,
/**
 * It is first bound by `def`, `class` or `import`.
 */
definition: boolean, };

/**
 * What a name held in a run.
 */
export type TracedName = { scope: string, name: string, kind: NameKind, types: Array<string>, };

/**
 * A name, where it is written.
 */
export type Mention = { file: string, line: number, column: number, name: string,
/**
 * An attribute then means fields, and the items of what a name holds are given too.
 */
members?: boolean, };

export type AnswerKind = "value" | "absent" | "raised" | "refused" | "timedOut";

export type Answer = { outcome: AnswerKind,
/**
 * Of a value.
 */
type?: string,
/**
 * The name in the call graph of a function or a class.
 */
callee?: string,
/**
 * The value does not depend on the contents of a mutable object.
 */
certain?: boolean, };
