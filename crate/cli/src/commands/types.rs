//! `callscope types`, and `callscope bench --types`.

use anyhow::{Result, bail, ensure};
use callscope_core::export::to_json;
use callscope_core::suite::Files;
use callscope_core::wire::{BenchFormat, Case, FORMAT_VERSION, Suite, TypeBenchmark, TypeScore};
use callscope_core::{Analyser, Project, report};
use rayon::prelude::*;

use super::audit::TIME_LIMIT;
use super::{MAIN_FILE, analyser, load_with, run};
use crate::arguments::{Bench, CompareFormat, Running, Types};
use crate::folders::Scratch;
use crate::output::Destination;
use crate::process::{Ending, Interrupted};
use crate::terminal::{self, Progress};
use crate::tracer::Tracer;

pub fn types(arguments: Types) -> Result<()> {
    let analyser = analyser(&arguments.method)?;
    let analyser = if arguments.members { analyser.with_members() } else { analyser.with_types() };
    let destination = Destination::new(arguments.output.file)?;
    let mut project = load_with(&arguments.input, &arguments.method.scope)?;
    let typing = run(&mut project, &analyser)?.0.to_typing();
    destination.write(&match arguments.format {
        CompareFormat::Text => report::types_text(&typing),
        CompareFormat::Json => to_json(&typing, 2),
    })
}

/// Runs each case's program, and returns the algorithms' scores against what its names held.
pub(super) fn score(
    name: &str,
    suite: &Suite,
    files: &Files,
    analysers: Vec<Analyser>,
    bench: &Bench,
) -> Result<String> {
    let is_json = bench.format == BenchFormat::Json;
    ensure!(is_json || bench.format == BenchFormat::Text, "--types writes text or json");
    let Running { python, timeout } = &bench.running;
    let tracer =
        Tracer::new(&Running { python: python.clone(), timeout: timeout.or(Some(TIME_LIMIT)) })?.with_types(true);
    let shared = Scratch::new()?;
    let stubs = files.stubs_folder()?.map(|folder| shared.lay_out("stubs", files.within(&folder))).transpose()?;

    let cases = Vec::from_iter(suite.cases.iter().filter(|case| case.files.iter().any(|file| file.path == MAIN_FILE)));
    let progress = Progress::counting("Running programs", cases.len());
    let record = |case: &&Case| {
        let scratch = Scratch::new()?;
        match tracer.trace_quietly(&scratch.lay_out("case", files.within(&case.folder))?, stubs.as_slice())? {
            (Ending::Interrupted, _) => bail!(Interrupted),
            (_, trace) => Ok(trace.filter(|trace| !trace.partial).and_then(|trace| trace.types)),
        }
    };
    let records: Vec<_> = cases.par_iter().map(record).inspect(|_| progress.advance()).collect::<Result<_>>()?;
    drop(progress);
    let ran = Vec::from_iter(cases.iter().zip(records).filter_map(|(case, recorded)| Some((case, recorded?))));
    ensure!(!ran.is_empty(), "no program of {name} ran to its end, so there are no types to score against");
    if ran.len() < suite.cases.len() {
        let left_out = suite.cases.len() - ran.len();
        terminal::note(&format!("left out, since they did not run to their end: {left_out} of the cases"));
    }

    let analysers = Vec::from_iter(analysers.into_iter().map(Analyser::with_types));
    let mut scores = Vec::from_iter(analysers.iter().map(|analyser| TypeScore::new(analyser.configuration().clone())));
    let mut project = Project::default();
    for (case, recorded) in &ran {
        project.set_files(case.files.clone().into(), &|| {});
        for (analyser, score) in analysers.iter().zip(&mut scores) {
            let graph = project.analyse(analyser)?;
            score.add_case(&case.name, &graph.types, recorded);
            score.unfinished += usize::from(!graph.run.finished);
        }
    }
    let (suite, python) = (name.to_owned(), tracer.version.clone());
    let benchmark = TypeBenchmark { version: FORMAT_VERSION, suite, python, cases: ran.len(), algorithms: scores };
    Ok(if is_json { to_json(&benchmark, 2) } else { report::type_benchmark_text(&benchmark, bench.verbose) })
}
