//! The command line's grammar. The algorithms and their settings come from their own descriptions.

mod course;
mod options;
mod questions;
mod values;

use std::path::PathBuf;

use callscope_core::wire::{BenchFormat, GraphFormat, Mean};
use callscope_core::{Grouping, default_algorithm};
use clap::{ArgGroup, Args, Parser};

pub use self::course::*;
pub use self::options::*;
pub use self::questions::*;
use self::values::{algorithm_ids, choice, depth, named_path};
use crate::tool::Tool;

const EXAMPLES: &str = "\
Examples:
  callscope analyze src/shop                    who calls what, and where
  callscope analyze . --format dot -o calls.dot
  callscope compare main.py                     where the algorithms disagree
  callscope compare main.py --run               which of them is right, by running it
  callscope trace . -o run.json -- -m pytest    the calls that the tests really make
  callscope explain main.py main main.save      why an edge is there, or is not
  callscope reach . --lib auto --to yaml.load   whether a library's function can be reached
  callscope callers . Cart.total --entries      the endpoints and tests that lead to a function
  callscope unused .                            dead code
  callscope diff --git main                     what has changed, and the tests it can affect
  callscope bench --language full               their scores on the bundled suite";

/// Builds, compares and scores call graphs of Python programs.
#[derive(Parser)]
#[command(name = "callscope", version, after_help = EXAMPLES, max_term_width = 110)]
pub enum Command {
    /// Build a call graph with one algorithm
    #[command(alias = "analyse")]
    Analyze(Analyze),
    /// Run the algorithms side by side, scored where there is a ground truth
    Compare(Compare),
    /// Score the algorithms on a suite of programs with known call graphs
    Bench(Bench),
    /// Run a program, and record the calls that it makes
    Trace(Trace),
    /// Show the chain of facts behind an edge, or why the edge is missing
    Explain(Explain),
    /// Say whether the application can reach a function, and by which chain of calls
    Reach(Reach),
    /// Show who calls a function, as a tree, or the entry points that lead to it
    Callers(Callers),
    /// Show what a function calls, as a tree
    Callees(Tree),
    /// List the functions and classes that no entry point can reach
    Unused(Unused),
    /// List the nodes and edges that one version of a program adds to the call graph of another, and removes
    Diff(Diff),
    /// Infer the types of parameters, variables and returns
    Types(Types),
    /// Show what each variable and field may point to, and whether two may alias
    PointsTo(PointsTo),
    /// Write a program as relations, for a solver of your own
    Facts(Facts),
    /// Write the skeleton of an assignment, or its solution
    Assignment(Assignment),
    /// Check solvers against a reference, and show the smallest case that each fails. This runs their code
    Mark(Mark),
    /// Write a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub method: Method,
    /// How to write the graph
    #[arg(long, default_value = "text", value_parser = choice([
        ("text", GraphFormat::Text, "each caller with its callees, for reading"),
        ("json", GraphFormat::Json, "everything: nodes, edges, call sites and unresolved calls"),
        ("pycg", GraphFormat::Pycg, "{\"caller\": [\"callee\", ...]}"),
        ("dot", GraphFormat::Dot, "for Graphviz"),
        ("mermaid", GraphFormat::Mermaid, "a Mermaid flowchart"),
        ("graphml", GraphFormat::Graphml, "for Gephi, yEd and NetworkX"),
    ]))]
    pub format: GraphFormat,
    /// Write JSON without the index that questions need, which is quicker
    #[arg(long)]
    pub no_index: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten, next_help_heading = "Smaller graphs")]
    pub outlining: Outlining,
}

#[derive(Args)]
pub struct Outlining {
    /// Keep only this function, class or module, its callers and its callees; repeat it for several
    #[arg(long, value_name = "NAME")]
    pub focus: Vec<String>,
    /// How many calls to follow from the focus, or else from what nothing calls: a number, or all [default with --focus: 2]
    #[arg(long, value_name = "N", value_parser = depth)]
    pub depth: Option<u32>,
    /// Make one node of each module or class
    #[arg(long = "group", alias = "group-by", value_name = "BY", value_parser = choice([
        ("module", Grouping::Module, "all that a module defines"),
        ("class", Grouping::Class, "a class with its methods, and the rest by module"),
    ]))]
    pub grouping: Option<Grouping>,
    #[command(flatten)]
    pub hiding: Hiding,
}

#[derive(Args)]
pub struct Explain {
    /// A Python file, a folder of them, or - for standard input
    pub path: PathBuf,
    /// By its name in the call graph, or by an end of it that no other name has
    pub caller: String,
    /// Likewise. A class stands for its __init__
    pub callee: String,
    /// The folder that module names start from [default: the folder given, or the parent of the outermost package]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
    /// The algorithm to explain
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    /// Compare with this algorithm; repeat it for several [default: the usual others, for a false or a missing edge]
    #[arg(long, value_name = "ID", value_parser = algorithm_ids())]
    pub against: Vec<String>,
    /// The true call graph, in PyCG's format or as a saved trace [default: the folder's callgraph.json, if it has one]
    #[arg(long, value_name = "FILE")]
    pub truth: Option<PathBuf>,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the explanation
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(group(ArgGroup::new("launching").multiple(true).requires("run").args(["arguments"])))]
#[command(group(ArgGroup::new("limited").requires("supervised").args(["timeout"])))]
#[command(group(ArgGroup::new("supervised").multiple(true).args(["run", "tools", "solvers"])))]
pub struct Compare {
    #[command(flatten)]
    pub input: Input,
    /// The true call graph, in PyCG's format or as a saved trace [default: the folder's callgraph.json, if it has one]
    #[arg(long, value_name = "FILE")]
    pub truth: Option<PathBuf>,
    /// Run the first PATH, and take the calls that it makes as the truth
    #[arg(long, conflicts_with = "truth")]
    pub run: bool,
    #[command(flatten)]
    pub contest: Contest,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the comparison
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    /// List the edges on which all agree, too
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
    /// Show another tool too: {root} is the project's folder, {files} its Python files, and {out} the JSON to write
    #[arg(long = "tool", value_name = "NAME=COMMAND", value_parser = Tool::parse, help_heading = "Other tools")]
    pub tools: Vec<Tool>,
    /// Run a solver of your own too: a Python file that defines solve(facts); repeat it for several
    #[arg(long = "solver", value_name = "FILE", help_heading = "Other tools")]
    pub solvers: Vec<PathBuf>,
    /// Show a tool's saved graph too: one JSON file, or for a case of a suite, what bench takes
    #[arg(long, value_name = "NAME=PATH", value_parser = named_path, help_heading = "Other tools")]
    pub outputs: Vec<(String, PathBuf)>,
    #[command(flatten, next_help_heading = "With --run")]
    pub launch: Launch,
}

#[derive(Args)]
pub struct Bench {
    /// A folder or zip of cases, or the published artifact of PyCG or JARVIS [default: the bundled suite]
    pub suite: Option<PathBuf>,
    /// A folder or zip that has the suite's truths, under the same paths as its programs
    #[arg(long, value_name = "PATH", requires = "suite")]
    pub truths: Option<PathBuf>,
    /// Take only this category or case; repeat it, or separate with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Also take the cases whose truth the suite.json lists as wrong
    #[arg(long)]
    pub keep_errata: bool,
    #[command(flatten)]
    pub contest: Contest,
    /// Start from this in every case, such as @tests or @all; repeat it for several [default: as each case says]
    #[arg(long = "entry", value_name = "NAME")]
    pub entries: Vec<String>,
    /// A folder of libraries, or auto, for the cases that ask for those installed, or else for all; repeat it for several
    #[arg(long = "lib", value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
    /// Run each algorithm with both language profiles, side by side
    #[arg(long, conflicts_with = "language")]
    pub both_profiles: bool,
    /// How the cases' ratios are combined
    #[arg(long, default_value = "pooled", value_parser = choice([
        ("pooled", Mean::Pooled, "each edge weighs the same"),
        ("per-project", Mean::PerProject, "each case weighs the same"),
    ]))]
    pub mean: Mean,
    /// How to write the results
    #[arg(long, default_value = "text", value_parser = choice([
        ("text", BenchFormat::Text, "a heat map, a plot and the totals"),
        ("json", BenchFormat::Json, "everything, down to each edge"),
        ("csv", BenchFormat::Csv, "a row for each algorithm and case"),
        ("markdown", BenchFormat::Markdown, "tables of totals, categories and projects"),
        ("latex", BenchFormat::Latex, "the same tables"),
    ]))]
    pub format: BenchFormat,
    /// List each false and missing edge, and show every table
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
    /// Score another tool too: {root} is a case's folder, {files} its Python files, {entries} its entries, and {out} the JSON to write
    #[arg(long = "tool", value_name = "NAME=COMMAND", value_parser = Tool::parse, help_heading = "Other tools")]
    pub tools: Vec<Tool>,
    /// Run a solver of your own too: a Python file that defines solve(facts); repeat it for several
    #[arg(long = "solver", value_name = "FILE", help_heading = "Other tools")]
    pub solvers: Vec<PathBuf>,
    /// Keep what each --tool gave in DIR/NAME, for --outputs or the page
    #[arg(long, value_name = "DIR", requires = "tools", help_heading = "Other tools")]
    pub save_outputs: Option<PathBuf>,
    /// Score a tool's saved outputs too: a folder, a zip or one JSON file
    #[arg(long, value_name = "NAME=PATH", value_parser = named_path, help_heading = "Other tools")]
    pub outputs: Vec<(String, PathBuf)>,
    /// Run the suite's programs instead, and list the truths that a run contradicts
    #[arg(long, help_heading = "Running programs", conflicts_with_all = [
        "algorithms", "language", "basis", "settings", "edges", "both_profiles", "mean", "tools", "outputs",
        "entries", "libraries", "solvers",
    ])]
    pub audit: bool,
    /// Run the suite's programs instead, and score inferred types against what their names really held
    #[arg(long, help_heading = "Running programs", conflicts_with_all = [
        "audit", "basis", "edges", "mean", "tools", "libraries", "solvers",
    ])]
    pub types: bool,
    #[command(flatten, next_help_heading = "Running programs")]
    pub running: Running,
}

#[derive(Args)]
pub struct Trace {
    /// A script, or a folder with a main.py; with -m, the project's folder
    pub path: PathBuf,
    /// The folder that module names start from [default: the script's, or the parent of the outermost package]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
    #[command(flatten)]
    pub environment: Environment,
    #[command(flatten)]
    pub launch: Launch,
    /// Also record the types that parameters, variables and returns hold; the run is slower
    #[arg(long)]
    pub types: bool,
    /// How to write the calls
    #[arg(long, default_value = "json")]
    pub format: TraceFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Types {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub method: Method,
    /// Also list the fields of objects, and the items of containers
    #[arg(long)]
    pub members: bool,
    /// How to write the types
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}
