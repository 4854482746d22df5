//! The arguments of the commands for a course: facts, points-to sets, assignments and marking.

use std::path::PathBuf;
use std::time::Duration;

use callscope_core::solving::ASSIGNMENTS;
use clap::{ArgGroup, Args, ValueEnum};

use super::values::{algorithm_ids, seconds};
use super::{Input, Output, Scope, Tuning};

#[derive(Args)]
pub struct Facts {
    #[command(flatten)]
    pub input: Input,
    /// Leave out a path, or what matches a pattern as in a .gitignore; repeat it for several
    #[arg(long = "exclude", value_name = "PATTERN")]
    pub excluded: Vec<String>,
    /// How to write the relations
    #[arg(long, default_value = "json")]
    pub format: FactsFormat,
    /// Write to this file or, for tsv, into this folder
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FactsFormat {
    /// one document, with named columns
    Json,
    /// with -o, a NAME.facts for each relation, as Soufflé reads them; else each row after its relation's name
    Tsv,
}

#[derive(Args)]
pub struct PointsTo {
    #[command(flatten)]
    pub input: Input,
    /// An algorithm, or a variant such as andersen:k-object=2; repeat it, or separate with commas
    #[arg(short, long = "algorithm", value_name = "ID", value_parser = algorithm_ids(), value_delimiter = ',', default_value = "andersen")]
    pub algorithms: Vec<String>,
    /// Ask whether two variables or fields may hold the same object; repeat it for several pairs
    #[arg(long = "alias", num_args = 2, value_names = ["NAME", "NAME"])]
    pub aliases: Vec<String>,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
    /// How to write the sets
    #[arg(long, default_value = "text")]
    pub format: PointsToFormat,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PointsToFormat {
    Text,
    Json,
    Csv,
}

#[derive(Args)]
pub struct Assignment {
    #[arg(value_parser = ASSIGNMENTS.each_ref().map(|it| it.id))]
    pub name: String,
    /// Write the reference solution
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(group(ArgGroup::new("standard").required(true).args(["assignment", "reference"])))]
pub struct Mark {
    /// Solvers, or folders in which each Python file is one
    #[arg(value_name = "PATH", required = true)]
    pub submissions: Vec<PathBuf>,
    /// Take this assignment's solution as the reference
    #[arg(long, value_name = "NAME", value_parser = ASSIGNMENTS.each_ref().map(|it| it.id))]
    pub assignment: Option<String>,
    /// Take this solver as the reference
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// A suite, or a folder in which each Python file and each folder is a case [default: the bundled suite]
    #[arg(long, value_name = "PATH")]
    pub cases: Option<PathBuf>,
    /// Take only this category or case of a suite; repeat it, or separate with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// The Python to run solvers in, 3.9 or later [default: python3, or else python]
    #[arg(long, value_name = "EXE")]
    pub python: Option<PathBuf>,
    /// Stop a solver after this long on one case
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub timeout: Duration,
    /// How to write the marks [default: csv for a folder or a .csv file, else text]
    #[arg(long)]
    pub format: Option<MarkFormat>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MarkFormat {
    /// each solver's smallest failing case, with its program
    Text,
    /// a row for each solver
    Csv,
}
