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
properties: Array<[string, string]>, defaultLanguage: Language, settings: Array<SettingInfo>, };

/**
 * What is left out takes the algorithm's default.
 */
export type RunOptions = { language?: Language, settings?: { [key: string]: SettingValue }, };

/**
 * A range of source text. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive.
 */
export type Location = {
/**
 * The path from the project's root, with forward slashes.
 */
file: string, line: number, column: number, endLine: number, endColumn: number, };

/**
 * A problem with the input. The rest of the program is still analysed.
 */
export type Diagnostic = { message: string, file: string,
/**
 * Absent when the problem is with the file as a whole.
 */
location?: Location, };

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
 * The path from the project's root, with forward slashes.
 */
file: string, line: number, column: number, endLine: number, endColumn: number, };

/**
 * A caller, a callee, and every place where the one calls the other.
 */
export type Edge = { caller: string, callee: string, sites: Array<Site>, };

/**
 * A call for which the algorithm found no callee.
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
notes: Array<string>, algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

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
unresolved: Array<UnresolvedCall>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>, algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

/**
 * An edge of a `Graph`, as indexes into its `nodes` and `sites`.
 */
export type IndexedEdge = { caller: number, callee: number, sites: Array<number>, };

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
unresolved: Array<UnresolvedCall>,
/**
 * False if the run was cut short, so that edges may be missing.
 */
finished: boolean,
/**
 * What the algorithm says about this run, such as where it gave up precision.
 */
notes: Array<string>, algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

/**
 * A graph, and the time that the algorithm took to find it, without parsing.
 */
export type Run = { graph: Graph, milliseconds: number, };

/**
 * A way to write a call graph.
 */
export type GraphFormat = "text" | "json" | "pycg" | "dot" | "mermaid";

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
optional?: PycgGraph, };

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
name: string, category: string, description: string, files: Array<SourceFile>, truth: Truth, };

export type Suite = {
/**
 * Which edges its truths cover.
 */
counted: Counted,
/**
 * Sorted by name.
 */
cases: Array<Case>, };

/**
 * An algorithm and its options.
 */
export type Configuration = { algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

/**
 * What the truth says of an edge. One that is optional, or whose callee does not count, is not judged.
 */
export type Verdict = "true" | "false" | "notJudged";

/**
 * An edge that an algorithm found, or that the truth has.
 */
export type ComparedEdge = { caller: string, callee: string,
/**
 * The identifiers of the algorithms that found it.
 */
foundBy: Array<string>,
/**
 * Absent without a truth.
 */
verdict?: Verdict, };

export type ComparedRun = { edgeCount: number, unresolvedCount: number,
/**
 * Without parsing, which the algorithms share.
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
notes: Array<string>, algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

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
 * One algorithm on one case.
 */
export type CaseResult = { name: string, category: string,
/**
 * False if the run was cut short.
 */
finished: boolean,
/**
 * Without parsing, which the algorithms share.
 */
milliseconds: number,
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
 * Present if the truth does not seem to describe this program.
 */
warning?: string, truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * Counts of cases, and ratios pooled over all their edges.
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
unfinished: number, milliseconds: number, truePositives: number, falsePositives: number, falseNegatives: number, precision: number | null, recall: number | null, f1: number | null, };

/**
 * One algorithm on a suite.
 */
export type BenchmarkRun = { totals: Totals, categories: { [key: string]: Totals },
/**
 * Sorted by name.
 */
cases: Array<CaseResult>, algorithm: string, language: Language,
/**
 * The value of each of the algorithm's settings, defaults included.
 */
settings: { [key: string]: SettingValue }, };

/**
 * What `callscope bench --format json` writes.
 */
export type Benchmark = {
/**
 * The version of this format: 1.
 */
version: number,
/**
 * The suite's folder as it was given, or `bundled`.
 */
suite: string, counted: Counted, algorithms: Array<BenchmarkRun>, };
