//! The options that several commands have.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use callscope_core::wire::{Basis, Counted, Language};
use callscope_core::{Hidden, default_algorithm};
use clap::{Args, ValueEnum};

use super::values::{algorithm_ids, choice, seconds, setting, settings_help};

/// One algorithm, and what it runs on.
#[derive(Args)]
pub struct Method {
    /// The algorithm to run, or a variant such as andersen:k-object=2
    #[arg(short, long, value_name = "ID", value_parser = algorithm_ids(), default_value = default_algorithm())]
    pub algorithm: String,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub scope: Scope,
}

impl Method {
    /// An option that a saved analysis records was given.
    pub fn is_tuned(&self) -> bool {
        let Tuning { language, basis, settings } = &self.tuning;
        language.is_some() || *basis != Basis::weakest() || !settings.is_empty() || !self.scope.entries.is_empty()
    }

    /// No option but the algorithm was given.
    pub fn is_plain(&self) -> bool {
        let Scope { excluded, environment, models, evaluation, .. } = &self.scope;
        !self.is_tuned()
            && excluded.is_empty()
            && environment.libraries.is_empty()
            && models.is_empty()
            && !evaluation.is_on
    }
}

#[derive(Args)]
pub struct Hiding {
    /// Leave these out; repeat it, or separate with commas
    #[arg(long = "hide", value_name = "WHAT", value_delimiter = ',')]
    kinds: Vec<Foreign>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Foreign {
    #[value(alias = "built-ins")]
    Builtins,
    Libraries,
}

impl Hiding {
    pub fn hidden(&self) -> Hidden {
        Hidden {
            builtins: self.kinds.contains(&Foreign::Builtins),
            libraries: self.kinds.contains(&Foreign::Libraries),
        }
    }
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
    /// Start from this function, class, module, pattern or test, from @tests, or from @all with the libraries' functions; repeat it for several [default: all of the application]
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
    /// Stop a program after this long [default: 10 with --audit or --types, 60 with --tool or --solver]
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
    /// An algorithm, or a variant such as andersen:k-object=2; repeat it, or separate with commas [default: all but rta
    /// and steensgaard]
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
