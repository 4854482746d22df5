//! The command line's grammar. The algorithms and their settings come from their own descriptions.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use callscope_core::wire::{Basis, BenchFormat, Counted, GraphFormat, Language, Mean};
use callscope_core::{algorithms, default_algorithm};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, ValueEnum};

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
  callscope diff v1/shop v2/shop                the calls that a change adds and removes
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
    /// List the nodes and edges that one version of a program adds to the call graph of another, and removes
    Diff(Diff),
    /// Infer the types of parameters, variables and returns
    Types(Types),
    /// Write a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub input: Input,
    /// The algorithm to run
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the graph
    #[arg(long, default_value = "text", value_parser = choice([
        ("text", GraphFormat::Text, "each caller with its callees, for reading"),
        ("json", GraphFormat::Json, "everything: nodes, edges, call sites and unresolved calls"),
        ("pycg", GraphFormat::Pycg, "{\"caller\": [\"callee\", ...]}"),
        ("dot", GraphFormat::Dot, "for Graphviz"),
        ("mermaid", GraphFormat::Mermaid, "a Mermaid flowchart"),
    ]))]
    pub format: GraphFormat,
    #[command(flatten)]
    pub output: Output,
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
    /// Compare with this algorithm; repeat it for several [default: all others, for a false or a missing edge]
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
pub struct Reach {
    #[command(flatten)]
    pub input: Input,
    /// The function, class or module to look for, by its name or the end of it; repeat it for several
    #[arg(long, value_name = "NAME", required_unless_present = "targets")]
    pub to: Vec<String>,
    /// Look for each name in this file, which has one on each line
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,
    /// Start from this function, class, module, pattern or test; repeat it for several [default: all of the application]
    #[arg(long, value_name = "NAME")]
    pub from: Vec<String>,
    /// The algorithm to run
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    /// Exit with 3, not 1, if no chain is found but one is not ruled out
    #[arg(long)]
    pub strict: bool,
    /// List the whole way from each doubt to the target
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(group(ArgGroup::new("launching").multiple(true).requires("run").args(["timeout", "arguments"])))]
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
    #[command(flatten, next_help_heading = "With --run")]
    pub launch: Launch,
}

#[derive(Args)]
pub struct Diff {
    /// The earlier version: a Python file, a folder, or - for standard input
    pub old: PathBuf,
    /// The later version
    pub new: PathBuf,
    /// The folder that module names start from; give it twice for OLD and then NEW [default: found for each]
    #[arg(long = "package", value_name = "DIR")]
    pub packages: Vec<PathBuf>,
    /// The algorithm to run
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the patch
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Bench {
    /// A folder or zip of cases, in PyCG's layout or JARVIS's [default: the bundled suite]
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
        ("markdown", BenchFormat::Markdown, "tables of totals and categories"),
        ("latex", BenchFormat::Latex, "the same tables"),
    ]))]
    pub format: BenchFormat,
    /// List each false and missing edge, and show every table
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
    /// Score another tool too: {root} is a case's folder, {files} its Python files, and {out} the JSON to write
    #[arg(long = "tool", value_name = "NAME=COMMAND", value_parser = Tool::parse, help_heading = "Other tools")]
    pub tools: Vec<Tool>,
    /// Keep what each --tool gave in DIR/NAME, for --outputs or the page
    #[arg(long, value_name = "DIR", requires = "tools", help_heading = "Other tools")]
    pub save_outputs: Option<PathBuf>,
    /// Score a tool's saved outputs too: a folder, a zip or one JSON file
    #[arg(long, value_name = "NAME=PATH", value_parser = named_path, help_heading = "Other tools")]
    pub outputs: Vec<(String, PathBuf)>,
    /// Run the suite's programs instead, and list the truths that a run contradicts
    #[arg(long, help_heading = "Running programs", conflicts_with_all = [
        "algorithms", "language", "basis", "settings", "edges", "both_profiles", "mean", "tools", "outputs",
    ])]
    pub audit: bool,
    /// Run the suite's programs instead, and score inferred types against what their names really held
    #[arg(long, help_heading = "Running programs", conflicts_with_all = [
        "audit", "basis", "edges", "mean", "tools", "outputs",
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
    /// The algorithm to run
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// Also list the fields of objects, and the items of containers
    #[arg(long)]
    pub members: bool,
    /// How to write the types
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}

/// How to start one program.
#[derive(Args)]
pub struct Launch {
    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The script's arguments, or a module to run instead, as in -- -m pytest -q
    #[arg(last = true, value_name = "ARGUMENT")]
    pub arguments: Vec<OsString>,
}

/// Where an analysis starts, and how far it goes.
#[derive(Args)]
pub struct Scope {
    /// Leave out a path, or what matches a pattern as in a .gitignore; repeat it for several
    #[arg(long = "exclude", value_name = "PATTERN")]
    pub excluded: Vec<String>,
    /// Start only from this function, class, module, pattern or test; repeat it for several [default: all of the application]
    #[arg(long = "entry", value_name = "NAME")]
    pub entries: Vec<String>,
    #[command(flatten)]
    pub environment: Environment,
    /// A folder of your own models of libraries; repeat it for several
    #[arg(long, value_name = "DIR")]
    pub models: Vec<PathBuf>,
    #[command(flatten)]
    pub evaluation: Evaluation,
}

#[derive(Args)]
pub struct Evaluation {
    /// Let andersen evaluate expressions over constants and side-effect-free libraries, in --python
    #[arg(long = "evaluate")]
    pub is_on: bool,
    /// Also evaluate this module or function, which then runs with your rights; repeat it for several
    #[arg(long = "evaluate-also", value_name = "NAME", requires = "is_on")]
    pub added: Vec<String>,
    /// Stop one evaluation after this long
    #[arg(long = "evaluate-timeout", value_name = "SECONDS", value_parser = seconds, default_value = "2", requires = "is_on")]
    pub limit: Duration,
}

#[derive(Args)]
pub struct Environment {
    /// A folder of libraries to follow imports into, or auto for those of --python; repeat it for several
    #[arg(long = "lib", value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
    /// The Python to use, 3.9 or later [default: python3, or else python]
    #[arg(long, value_name = "EXE")]
    pub python: Option<PathBuf>,
}

#[derive(Args)]
pub struct Running {
    /// The Python to run programs in, 3.9 or later [default: python3, or else python]
    #[arg(long, value_name = "EXE")]
    pub python: Option<PathBuf>,
    /// Stop a program after this long [default: 10 with --audit or --types, 60 with --tool]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args, Clone)]
pub struct Input {
    /// Python files, folders of them, one zip or wheel, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The folder that module names start from [default: the folder given, or the parent of the outermost package]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
}

#[derive(Args, Clone)]
pub struct Tuning {
    /// How much of Python an algorithm is given [default: published if it has a paper, else full]
    #[arg(long, value_name = "PROFILE", value_parser = choice([
        (Language::Published.id(), Language::Published, "what its paper covers"),
        (Language::Full.id(), Language::Full, "all of it, so that only the algorithms differ"),
    ]))]
    pub language: Option<Language>,
    /// Keep only the edges that are at least this firm
    #[arg(long, default_value = Basis::weakest().id(), value_parser = choice([
        (Basis::Flow.id(), Basis::Flow, "those found by following values through the program"),
        (Basis::Annotation.id(), Basis::Annotation, "those, and the ones that take an annotation at its word"),
        (Basis::Name.id(), Basis::Name, "those, and guesses by name: all edges"),
    ]))]
    pub basis: Basis,
    /// Change a setting of an algorithm; --help lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting, long_help = settings_help())]
    pub settings: Vec<(String, String)>,
}

/// Which algorithms compete, and on which edges.
#[derive(Args)]
pub struct Contest {
    /// An algorithm to run; repeat it, or separate with commas [default: all]
    #[arg(short, long = "algorithm", value_name = "ID", value_parser = algorithm_ids(), value_delimiter = ',')]
    pub algorithms: Vec<String>,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Which edges are judged [default: project for a run, else as the suite.json says, else all]
    #[arg(long, value_name = "CALLEES", value_parser = choice([
        (Counted::Project.id(), Counted::Project, "calls to the project's own code"),
        (Counted::Builtins.id(), Counted::Builtins, "those, and calls to built-ins"),
        (Counted::All.id(), Counted::All, "those, and calls to libraries"),
    ]))]
    pub edges: Option<Counted>,
}

#[derive(Args)]
pub struct Output {
    /// Write to this file, and replace it only on success
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CompareFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceFormat {
    /// everything: edges, sites, what ran, and how the program ended
    Json,
    /// {"caller": ["callee", ...]}, without the optional edges
    Pycg,
}

/// Parses one of the core's enums, which know nothing of clap, from a name, a value and a line of help for each.
fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _, help)| PossibleValue::new(name).help(help)))
        .try_map(move |given| choices.iter().find(|choice| choice.0 == given).map(|choice| choice.1).ok_or("unknown"))
}

fn algorithm_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(algorithms().into_iter().map(|info| PossibleValue::new(info.id).help(info.summary)))
}

fn setting(argument: &str) -> Result<(String, String), &'static str> {
    let (key, value) = argument.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn named_path(argument: &str) -> Result<(String, PathBuf), &'static str> {
    let named = argument.split_once('=').filter(|(name, path)| !name.trim().is_empty() && !path.is_empty());
    named.map(|(name, path)| (name.trim().to_owned(), path.into())).ok_or("write it as NAME=PATH")
}

fn seconds(argument: &str) -> Result<Duration, &'static str> {
    let time = argument.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

fn settings_help() -> String {
    let mut settings: Vec<(_, Vec<String>)> = Vec::new();
    for algorithm in algorithms() {
        for setting in algorithm.settings {
            match settings.iter_mut().find(|(known, _)| *known == setting) {
                Some((_, owners)) => owners.push(algorithm.id.clone()),
                None => settings.push((setting, vec![algorithm.id.clone()])),
            }
        }
    }
    let lines = settings.iter().map(|(setting, owners)| {
        format!("\n- {}={} ({}): {}", setting.key, setting.default, owners.join(", "), setting.help)
    });
    format!(
        "Change a setting of the algorithms that have it\n\nSettings, with their defaults:{}",
        String::from_iter(lines)
    )
}
