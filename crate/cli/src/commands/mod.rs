//! The subcommands, and the steps that they share.

mod analyze;
mod audit;
mod bench;
mod call_tree;
mod compare;
mod completions;
mod diff;
mod explain;
mod exposure;
mod facts;
mod mark;
mod points_to;
mod reach;
mod subject;
mod trace;
mod types;
mod unused;

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use callscope_core::{Analyser, CallGraph, LIBRARY_PREFIX, Project, Sources, timed};

pub use self::analyze::analyze;
pub use self::bench::bench;
pub use self::call_tree::{callees, callers};
pub use self::compare::compare;
pub use self::completions::completions;
pub use self::diff::diff;
pub use self::explain::explain;
pub use self::facts::facts;
pub use self::mark::{assignment, mark};
pub use self::points_to::points_to;
pub use self::reach::{AnswerIsInDoubt, AnswerIsNo, reach};
pub use self::trace::trace;
pub use self::types::types;
pub use self::unused::unused;
use crate::arguments::{Input, Method, Scope, Tuning};
use crate::evaluator::PythonEvaluator;
use crate::terminal::{self, Progress};
use crate::{libraries, models, other_files, sources};

/// The script that a folder stands for.
const MAIN_FILE: &str = "main.py";

fn analysers(ids: &[String], tuning: &Tuning) -> Result<Vec<Analyser>> {
    let analysers = Analyser::several(ids, tuning.language, &tuning.settings)?;
    Ok(analysers.into_iter().map(|analyser| analyser.keeping(tuning.basis)).collect())
}

fn scoped_analysers(ids: &[String], tuning: &Tuning, scope: &Scope) -> Result<Vec<Analyser>> {
    let analysers = analysers(ids, tuning)?;
    let has_use = !scope.evaluation.is_on || analysers.iter().any(Analyser::evaluates);
    ensure!(has_use, "--evaluate is for an algorithm with hybrid evaluation; add -a andersen");
    Ok(analysers.into_iter().map(|analyser| analyser.starting_from(&scope.entries)).collect())
}

fn analyser(method: &Method) -> Result<Analyser> {
    Ok(scoped_analysers(std::slice::from_ref(&method.algorithm), &method.tuning, &method.scope)?.remove(0))
}

/// The application alone.
fn load(input: &Input, excluded: &[String]) -> Result<Project> {
    let ((base, sources), mut project) = (sources::read(input, excluded)?, Project::default());
    parse(&mut project, sources, Some(&base));
    ensure!(!project.top_level_names().is_empty(), "no Python file could be read");
    Ok(project)
}

fn load_with(input: &Input, scope: &Scope) -> Result<Project> {
    let (base, sources) = sources::read(input, &scope.excluded)?;
    let libraries = libraries::open(&scope.environment, sources::places(&base, &sources))?;
    let mut project = models::project_with(&scope.models)?;
    parse(&mut project, sources, Some(&base));
    ensure!(!project.top_level_names().is_empty(), "no Python file could be read");
    other_files::offer(&mut project, input, &scope.excluded);
    project.set_libraries(libraries);
    start_evaluator(&mut project, scope)?;
    Ok(project)
}

/// Comes after the files are set, since the evaluator is told to keep away from them.
fn start_evaluator(project: &mut Project, scope: &Scope) -> Result<()> {
    if scope.evaluation.is_on {
        let python = scope.environment.python.as_deref();
        project.set_evaluator(Box::new(PythonEvaluator::new(&scope.evaluation, python, &project.top_level_names())?));
    }
    Ok(())
}

/// Parses the files that differ from the project's. With their folder, it prints the diagnostics.
fn parse(project: &mut Project, sources: Sources, base: Option<&Path>) {
    let progress = Progress::counting("Parsing", sources.files.len());
    project.set_files(sources, &|| progress.advance());
    drop(progress);
    base.into_iter().for_each(|base| terminal::diagnostics(project, project.diagnostics(), base));
}

/// Runs one algorithm, and prints what it says about the run.
fn run(project: &mut Project, analyser: &Analyser) -> Result<(CallGraph, f64)> {
    let id = &analyser.configuration().algorithm;
    let progress = Progress::waiting(format!("Analysing with {id}"));
    let (graph, milliseconds) = timed(&clock(), || project.analyse_and_evaluate(analyser));
    drop(progress);
    let graph = graph?;
    let of_libraries = graph.diagnostics.iter().filter(|diagnostic| diagnostic.file.starts_with(LIBRARY_PREFIX));
    terminal::diagnostics(project, &Vec::from_iter(of_libraries.cloned()), Path::new(""));
    terminal::remarks(&graph.run);
    Ok((graph, milliseconds))
}

fn clock() -> impl Fn() -> f64 {
    let start = Instant::now();
    move || start.elapsed().as_secs_f64() * 1000.0
}
