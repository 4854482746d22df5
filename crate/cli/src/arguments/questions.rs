//! The commands that ask something of a program, or of a saved analysis of it.

use std::path::PathBuf;

use callscope_core::DEFAULT_DEPTH;
use callscope_core::wire::ProjectKind;
use clap::{Args, ValueEnum};

use super::values::{choice, depth};
use super::{CompareFormat, Hiding, Input, Method, Output};

#[derive(Args)]
pub struct Reach {
    #[command(flatten)]
    pub input: Input,
    /// The function, class or module to look for, by its name or the end of it; repeat it for several
    #[arg(long, value_name = "NAME", required_unless_present_any = ["targets", "fixed_in", "advisories"])]
    pub to: Vec<String>,
    /// Look for each name in this file, which has one on each line
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,
    /// Look for the installed functions that this release changes: a wheel, an sdist or a folder. With --advisories, a folder of such releases
    #[arg(long, value_name = "WHEEL_OR_FOLDER", conflicts_with_all = ["to", "targets"])]
    pub fixed_in: Vec<PathBuf>,
    /// Judge each advisory that matches an installed version: pip-audit's JSON, or OSV files, or a folder or zip of them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "targets"])]
    pub advisories: Vec<PathBuf>,
    /// Start from this function, class, module, pattern or test; repeat it for several [default: all of the application]
    #[arg(long, value_name = "NAME")]
    pub from: Vec<String>,
    #[command(flatten)]
    pub method: Method,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    pub format: ReachFormat,
    /// Exit with 3, not 1, if no chain is found but one is not ruled out
    #[arg(long)]
    pub strict: bool,
    /// List the whole way from each doubt to the target, and all that a release changes
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReachFormat {
    Text,
    Json,
    /// with --advisories, for code scanning
    Sarif,
}

#[derive(Args)]
pub struct Tree {
    /// A Python file, a folder of them, a zip or wheel, a saved analysis, or - for standard input
    pub path: PathBuf,
    /// A function, class or module, by its name or the end of it
    pub name: String,
    /// How many calls to follow: a number, or all
    #[arg(long, value_name = "N", value_parser = depth, default_value_t = DEFAULT_DEPTH)]
    pub depth: u32,
    #[command(flatten)]
    pub hiding: Hiding,
    /// The folder that module names start from [default: the folder given, or the parent of the outermost package]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
    #[command(flatten)]
    pub method: Method,
    /// How to write the tree
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Callers {
    #[command(flatten)]
    pub tree: Tree,
    /// List the endpoints, commands, scripts and tests that lead to it, from any depth
    #[arg(id = "lists_entries", long = "entries")]
    pub lists_entries: bool,
    /// With --entries, show the source lines of each chain
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(Args)]
pub struct Unused {
    #[command(flatten)]
    pub input: Input,
    /// What the project is [default: told from its code]
    #[arg(long = "as", value_name = "KIND", value_parser = choice([
        ("application", ProjectKind::Application, "it is entered at its scripts, commands, endpoints and tests"),
        ("library", ProjectKind::Library, "its public names count as used too"),
    ]))]
    pub kind: Option<ProjectKind>,
    /// Count this name or path as used, with * for any text; repeat it for several. So does the comment `# callscope: used`
    #[arg(long, value_name = "PATTERN")]
    pub ignore: Vec<String>,
    #[command(flatten)]
    pub method: Method,
    /// How to write the list
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Diff {
    /// The earlier version: a Python file, a folder, a saved analysis, - for standard input, or with --git a revision
    pub old: PathBuf,
    /// The later version [default with --git: the work tree]
    #[arg(required_unless_present = "git")]
    pub new: Option<PathBuf>,
    /// Compare revisions of the repository around the working folder, or of its --package. main... is where a branch began
    #[arg(long)]
    pub git: bool,
    /// List the code that has changed, and the entry points and tests that lead to it [default with --git or a saved analysis]
    #[arg(long)]
    pub affected: bool,
    /// Keep cha's state for OLD in this file, so that a later run reads only the files that differ
    #[arg(long, value_name = "FILE", requires = "git", conflicts_with_all = ["entries", "libraries", "models"])]
    pub state: Option<PathBuf>,
    /// The folder that module names start from; give it twice for OLD and then NEW [default: found for each]
    #[arg(long = "package", value_name = "DIR")]
    pub packages: Vec<PathBuf>,
    #[command(flatten)]
    pub method: Method,
    /// How to write the patch
    #[arg(long, default_value = "text")]
    pub format: CompareFormat,
    #[command(flatten)]
    pub output: Output,
}
