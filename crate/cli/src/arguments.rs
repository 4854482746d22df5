//! The command line's grammar. The algorithms and their settings come from their own descriptions.

use std::path::PathBuf;

use callscope_core::wire::{Counted, GraphFormat, Language};
use callscope_core::{algorithms, default_algorithm};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  callscope analyze src/shop                    who calls what, and where
  callscope analyze . --format dot -o calls.dot
  callscope compare main.py                     where the algorithms disagree
  callscope bench --language full               their scores on the bundled suite";

/// Builds, compares and scores call graphs of Python programs, without running them.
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
pub struct Compare {
    #[command(flatten)]
    pub input: Input,
    /// The true call graph, in PyCG's format [default: the folder's callgraph.json, if it has one]
    #[arg(long, value_name = "FILE")]
    pub truth: Option<PathBuf>,
    #[command(flatten)]
    pub contest: Contest,
    /// How to write the comparison
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    /// List the edges on which all agree, too
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Bench {
    /// A folder of cases, each a folder with Python files and a callgraph.json [default: the bundled suite]
    pub suite: Option<PathBuf>,
    #[command(flatten)]
    pub contest: Contest,
    /// How to write the results
    #[arg(long, default_value = "text")]
    pub format: BenchFormat,
    /// List each false and missing edge
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Input {
    /// Python files, folders of them, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The folder that module names start from [default: the folder given, or the parent of the outermost package]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
}

#[derive(Args)]
pub struct Tuning {
    /// How much of Python an algorithm is given [default: the algorithm's own]
    #[arg(long, value_name = "PROFILE", value_parser = choice([
        (Language::Published.id(), Language::Published, "what its paper covers"),
        (Language::Full.id(), Language::Full, "all of it, so that only the algorithms differ"),
    ]))]
    pub language: Option<Language>,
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
    /// Which edges are judged [default: as the suite.json says, or else all]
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
pub enum BenchFormat {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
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
