//! The subcommands, and the steps that they share.

mod audit;
mod bench;
mod compare;
mod trace;

use std::mem;
use std::time::Instant;

use anyhow::Result;
use callscope_core::export::export;
use callscope_core::{Analyser, CallGraph, Program, Project};

pub use self::bench::bench;
pub use self::compare::compare;
pub use self::trace::trace;
use crate::arguments::{Analyze, Input, Tuning};
use crate::output::Destination;
use crate::sources;
use crate::terminal::{self, Progress};

/// The script that a folder stands for.
const MAIN_FILE: &str = "main.py";

pub fn analyze(arguments: Analyze) -> Result<()> {
    let analysers = analysers(&[arguments.algorithm], &arguments.tuning)?;
    let destination = Destination::new(arguments.output.file)?;
    let project = load(&arguments.input)?;
    let (graph, _) = run(&project.program(), &analysers[0]);
    let written = destination.write(&export(&graph, arguments.format));
    // The process is about to end, which frees these faster than dropping them would.
    mem::forget((project, graph));
    written
}

fn analysers(ids: &[String], tuning: &Tuning) -> Result<Vec<Analyser>> {
    let analysers = Analyser::several(ids, tuning.language, &tuning.settings)?;
    Ok(analysers.into_iter().map(|analyser| analyser.keeping(tuning.basis)).collect())
}

/// Reads and parses the input, and prints its diagnostics.
fn load(input: &Input) -> Result<Project> {
    let (base, sources) = sources::read(input)?;
    let progress = Progress::counting("Parsing", sources.files.len());
    let mut project = Project::default();
    project.set_files(sources, &|| progress.advance());
    drop(progress);
    terminal::diagnostics(&project, &base);
    Ok(project)
}

/// Runs one algorithm, and prints what it says about the run.
fn run(program: &Program, analyser: &Analyser) -> (CallGraph, f64) {
    let id = &analyser.configuration().algorithm;
    let progress = Progress::waiting(format!("Analysing with {id}"));
    let (graph, milliseconds) = program.analyse_timed(analyser, &clock());
    drop(progress);
    graph.run.notes.iter().for_each(|note| terminal::note(&format!("{id}: {note}")));
    if !graph.run.finished {
        terminal::warning(&format!("{id}: {}", callscope_core::export::INCOMPLETE));
    }
    (graph, milliseconds)
}

fn clock() -> impl Fn() -> f64 {
    let start = Instant::now();
    move || start.elapsed().as_secs_f64() * 1000.0
}
