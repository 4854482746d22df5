//! `callscope types`, and `callscope bench --types`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use callscope_core::bench::saved_files;
use callscope_core::export::to_json;
use callscope_core::wire::{
    BenchFormat, Case, Configuration, FORMAT_VERSION, Suite, TypeBenchmark, TypeComparison, TypeScore,
};
use callscope_core::{Analyser, Inferred, Project, report};
use rayon::prelude::*;

use super::audit::TIME_LIMIT;
use super::{MAIN_FILE, analyser, load_with, run};
use crate::arguments::{Bench, CompareFormat, Running, Types};
use crate::folders::Scratch;
use crate::output::Destination;
use crate::process::{Ending, Interrupted};
use crate::suites::SuiteSource;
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

/// Scores the algorithms and the tools against what each case's names held in a run, and against each other.
pub(super) fn score(source: &SuiteSource, suite: &Suite, analysers: Vec<Analyser>, bench: &Bench) -> Result<String> {
    let is_json = bench.format == BenchFormat::Json;
    ensure!(is_json || bench.format == BenchFormat::Text, "--types writes text or json");
    let (name, files) = (&source.name, source.files());
    let tools = bench.outputs.iter().map(|(tool, path)| Ok((tool, types_of_tool(source, suite, tool, path)?)));
    let tools = tools.collect::<Result<Vec<_>>>()?;
    let Running { python, timeout } = &bench.running;
    let tracer =
        Tracer::new(&Running { python: python.clone(), timeout: timeout.or(Some(TIME_LIMIT)) })?.with_types(true);
    let shared = Scratch::new()?;
    let stubs = files.stubs_folder()?.map(|folder| shared.lay_out("stubs", files.within(&folder))).transpose()?;

    let progress = Progress::counting("Running programs", suite.cases.len());
    let record = |case: &Case| {
        if case.files.iter().all(|file| file.path != MAIN_FILE) {
            return Ok(None);
        }
        let scratch = Scratch::new()?;
        match tracer.trace_quietly(&scratch.lay_out("case", files.within(&case.folder))?, stubs.as_slice())? {
            (Ending::Interrupted, _) => bail!(Interrupted),
            (_, trace) => Ok(trace.filter(|trace| !trace.partial).and_then(|trace| trace.types)),
        }
    };
    let records: Vec<_> = suite.cases.par_iter().map(record).inspect(|_| progress.advance()).collect::<Result<_>>()?;
    drop(progress);
    let ran = records.iter().flatten().count();
    ensure!(ran + tools.len() > 0, "no program of {name} ran to its end, so there are no types to score against");
    if ran < suite.cases.len() {
        terminal::note(&format!("left out, since they did not run to their end: {} of the cases", records.len() - ran));
    }

    let configurations = analysers.iter().map(|analyser| analyser.configuration().clone());
    let of_tools = tools.iter().map(|(tool, _)| Configuration::of_tool(tool));
    let mut scores = Vec::from_iter(configurations.clone().chain(of_tools).map(TypeScore::new));
    let pairs =
        configurations.flat_map(|own| tools.iter().map(move |(tool, _)| TypeComparison::new(own.clone(), tool)));
    let mut comparisons = Vec::from_iter(pairs);
    let mut project = Project::default();
    for (index, (case, recorded)) in suite.cases.iter().zip(&records).enumerate() {
        if recorded.is_none() && tools.is_empty() {
            continue;
        }
        project.set_files(case.files.clone().into(), &|| {});
        let mut ours = Vec::new();
        for (analyser, score) in analysers.iter().zip(&mut scores) {
            let entries = if bench.entries.is_empty() { &case.entries } else { &bench.entries };
            let graph = project.analyse(&analyser.clone().with_types().starting_from(entries));
            let graph = graph.with_context(|| format!("in {}", case.name))?;
            score.unfinished += usize::from(!graph.run.finished);
            ours.push(Inferred::of(&graph.types));
        }
        let theirs = tools.iter().map(|(_, types)| &types[index]);
        for (score, inferred) in scores.iter_mut().zip(ours.iter().chain(theirs.clone())) {
            score.add(&case.name, inferred, recorded.as_deref().unwrap_or_default());
        }
        let pairs = ours.iter().flat_map(|own| theirs.clone().map(move |other| (own, other)));
        comparisons.iter_mut().zip(pairs).for_each(|(comparison, (own, other))| comparison.add(own, other));
    }
    let (suite, python) = (name.to_owned(), tracer.version.clone());
    let benchmark =
        TypeBenchmark { version: FORMAT_VERSION, suite, python, cases: ran, algorithms: scores, comparisons };
    Ok(if is_json { to_json(&benchmark, 2) } else { report::type_benchmark_text(&benchmark, bench.verbose) })
}

/// For each case. One without an output has no types.
fn types_of_tool(source: &SuiteSource, suite: &Suite, tool: &str, path: &Path) -> Result<Vec<Inferred>> {
    let saved = source.read_outputs(path, |files| saved_files(suite, tool, files.iter()))?;
    let absent = saved.iter().filter(|saved| saved.bytes.is_none()).count();
    if absent > 0 {
        terminal::warning(&format!("{tool} has no output for {absent} of the cases"));
    }
    let read = suite.cases.iter().zip(saved).map(|(case, saved)| {
        saved.warning.iter().for_each(|warning| terminal::warning(&format!("{tool} on {}: {warning}", case.name)));
        let types = saved.bytes.map(|bytes| Inferred::parse(&bytes)).transpose();
        Ok(types.with_context(|| format!("{tool} on {}", case.name))?.unwrap_or_default())
    });
    read.collect()
}
