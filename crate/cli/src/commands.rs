//! One function for each subcommand.

use std::mem;
use std::time::Instant;

use anyhow::{Result, bail};
use callscope_core::export::{export, to_json};
use callscope_core::wire::{Comparison, Counted};
use callscope_core::{Analyser, CallGraph, Program, Project, bench, report, suite};
use rayon::prelude::*;

use crate::arguments::{Analyze, Bench, BenchFormat, Compare, CompareFormat, Input, Tuning};
use crate::output::Destination;
use crate::terminal::{self, Progress};
use crate::{sources, truths};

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

pub fn compare(mut arguments: Compare) -> Result<()> {
    let analysers = analysers(&arguments.contest.algorithms, &arguments.contest.tuning)?;
    let destination = Destination::new(arguments.output.file)?;
    if let Some(case) = truths::case_folder(&arguments.input.paths) {
        arguments.truth.get_or_insert(case.join(suite::TRUTH_FILE));
        arguments.input.package.get_or_insert(case);
    }
    let truth = arguments.truth.as_deref().map(truths::read_truth).transpose()?;
    let project = load(&arguments.input)?;
    let chosen = |of_suite: Option<Counted>| arguments.contest.edges.or(of_suite);
    let judge = truth.as_ref().map(|(truth, counted)| project.judge(truth, chosen(*counted).unwrap_or(Counted::All)));

    // One at a time, so that their times are comparable.
    let program = project.program();
    let runs: Vec<_> = analysers.iter().map(|analyser| run(&program, analyser)).collect();
    let comparison = callscope_core::compare(&runs, judge.as_ref());
    if let Some(mismatch) = comparison.algorithms.iter().find_map(|run| run.score.as_ref()?.warning.as_ref()) {
        bail!("{mismatch}; --package sets the folder that module names start from");
    }
    if truth.is_some_and(|(_, counted)| chosen(counted).is_none()) && truth_omits_builtins(&comparison) {
        terminal::note("the truth has no call to a built-in, so each one counts as false; try --edges project");
    }
    destination.write(&match arguments.format {
        CompareFormat::Text => report::comparison_text(&comparison, arguments.verbose),
        CompareFormat::Json => to_json(&comparison, 2),
    })
}

pub fn bench(arguments: Bench) -> Result<()> {
    let analysers = analysers(&arguments.contest.algorithms, &arguments.contest.tuning)?;
    let destination = Destination::new(arguments.output.file)?;
    let (name, suite) = match &arguments.suite {
        Some(folder) => (folder.display().to_string(), truths::read_suite(folder)?),
        None => ("bundled".to_owned(), suite::bundled()?),
    };
    let counted = arguments.contest.edges.unwrap_or(suite.counted);

    let progress = Progress::counting("Running cases", suite.cases.len());
    let run_case = |case| {
        let results = bench::run_case(case, counted, &analysers, &clock());
        progress.advance();
        results
    };
    let results: Vec<_> = suite.cases.par_iter().map(run_case).collect();
    drop(progress);
    for result in results.iter().filter_map(|results| results.first()) {
        if let Some(mismatch) = &result.score.warning {
            terminal::warning(&format!("{}: {mismatch}", result.name));
        }
    }

    let benchmark = bench::summarise(&name, counted, &analysers, results);
    destination.write(&match arguments.format {
        BenchFormat::Text => report::benchmark_text(&benchmark, arguments.verbose),
        BenchFormat::Json => to_json(&benchmark, 4),
        BenchFormat::Csv => report::benchmark_csv(&benchmark),
        BenchFormat::Markdown => report::benchmark_markdown(&benchmark),
        BenchFormat::Latex => report::benchmark_latex(&benchmark),
    })
}

fn analysers(ids: &[String], tuning: &Tuning) -> Result<Vec<Analyser>> {
    Ok(Analyser::several(ids, tuning.language, &tuning.settings)?)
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

fn truth_omits_builtins(comparison: &Comparison) -> bool {
    let is_builtin = |(_, callee): &(_, std::sync::Arc<str>)| callee.starts_with('<');
    let scores = || comparison.algorithms.iter().filter_map(|run| run.score.as_ref());
    scores().any(|score| score.extra.iter().any(is_builtin))
        && !scores().any(|score| score.correct.iter().chain(&score.missing).any(is_builtin))
}

fn clock() -> impl Fn() -> f64 {
    let start = Instant::now();
    move || start.elapsed().as_secs_f64() * 1000.0
}
