//! `callscope bench`.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use callscope_core::bench::{self, Output};
use callscope_core::suite::Files;
use callscope_core::wire::{BenchFormat, BenchView, Benchmark, BenchmarkRun, Case, Language, Suite};
use callscope_core::{Analyser, report};

use super::{audit, clock, types};
use crate::arguments::{Bench, Contest, Tuning};
use crate::folders::{Scratch, write_with_folders};
use crate::output::Destination;
use crate::process::Supervisor;
use crate::suites::{self, SuiteSource};
use crate::terminal::{self, Progress};
use crate::tool::Tool;

const TOOL_TIME_LIMIT: Duration = Duration::from_secs(60);

pub fn bench(arguments: Bench) -> Result<()> {
    let analysers = analysers(&arguments.contest, arguments.both_profiles)?;
    let destination = Destination::new(arguments.output.file.clone())?;
    ensure!(
        arguments.audit || arguments.types || arguments.running.python.is_none(),
        "--python is only for --audit and --types"
    );
    let mut names = BTreeSet::new();
    for name in arguments.tools.iter().map(|tool| &tool.name).chain(arguments.outputs.iter().map(|saved| &saved.0)) {
        ensure!(names.insert(name), "two tools are named {name}");
    }
    let runs_programs = arguments.audit || arguments.types || !arguments.tools.is_empty();
    let source = SuiteSource::read(arguments.suite.as_deref(), arguments.truths.as_deref(), runs_programs)?;
    let files = source.files();
    let suite = chosen_cases(&files, &arguments).with_context(|| format!("in {}", source.name))?;
    suite.warnings.iter().for_each(|warning| terminal::warning(warning));
    if arguments.audit {
        return destination.write(&audit::audit(&source.name, &suite, &files, &arguments)?);
    }
    if arguments.types {
        return destination.write(&types::score(&source.name, &suite, &files, analysers, &arguments)?);
    }

    // What may be refused comes before what takes long.
    let saved = arguments.outputs.iter().map(|(name, path)| Ok((name, suites::read_outputs(&suite, name, path)?)));
    let saved = saved.collect::<Result<Vec<_>>>()?;
    let fresh = run_tools(&suite.cases, &files, &arguments)?;

    let mut bench = bench::Bench::new(&source.name, suite);
    analysers.into_iter().for_each(|analyser| _ = bench.add_algorithm(analyser));
    fresh.into_iter().chain(saved).for_each(|(name, outputs)| _ = bench.add_tool(name, outputs));
    // One at a time, so that their times are comparable.
    let progress = Progress::counting("Analysing", bench.progress().total);
    while bench.run_next(&clock()) {
        progress.advance();
    }
    drop(progress);

    let view = BenchView { counted: arguments.contest.edges, mean: Some(arguments.mean), columns: None };
    let benchmark = bench.summary(&view)?;
    warn(&benchmark);
    let text = report::benchmark(&benchmark, arguments.format, arguments.verbose);
    let is_coloured = arguments.format == BenchFormat::Text && destination.shows_colour();
    destination.write(&if is_coloured { terminal::colour_shades(&text) } else { text })
}

/// With both profiles, an algorithm's two runs are neighbours.
fn analysers(contest: &Contest, both_profiles: bool) -> Result<Vec<Analyser>> {
    let with = |language| super::analysers(&contest.algorithms, &Tuning { language, ..contest.tuning.clone() });
    if !both_profiles {
        return with(contest.tuning.language);
    }
    let pairs = with(Some(Language::Published))?.into_iter().zip(with(Some(Language::Full))?);
    Ok(pairs.flat_map(<[_; 2]>::from).collect())
}

fn chosen_cases(files: &Files, arguments: &Bench) -> Result<Suite> {
    let mut suite = if arguments.audit || arguments.keep_errata { files.suite_with_errata() } else { files.suite() }?;
    let lies_in = |name: &str, folder: &String| Path::new(name).starts_with(folder);
    for folder in &arguments.only {
        ensure!(suite.cases.iter().any(|case| lies_in(&case.name, folder)), "there is no category or case {folder}");
    }
    let is_chosen = |name: &str| arguments.only.is_empty() || arguments.only.iter().any(|only| lies_in(name, only));
    suite.cases.retain(|case| is_chosen(&case.name));
    suite.errata.retain(|name, _| is_chosen(name));
    Ok(suite)
}

fn run_tools<'a>(cases: &[Case], files: &Files, arguments: &'a Bench) -> Result<Vec<(&'a String, Vec<Output>)>> {
    let supervisor = Supervisor::new(arguments.running.timeout.or(Some(TOOL_TIME_LIMIT)))?;
    let run_tool = |tool: &'a Tool| {
        let progress = Progress::counting(format!("Running {}", tool.name), cases.len());
        let run_case = |case: &Case| {
            let scratch = Scratch::new()?;
            let root = scratch.lay_out(&format!("suite/{}", case.name), files.within(&case.folder))?;
            let output = tool.run(case, &root, &scratch, &supervisor)?;
            if let Some(folder) = &arguments.save_outputs {
                let file = folder.join(&tool.name).join(&case.name).join("graph.json");
                write_with_folders(&file, output.to_json().as_bytes())?;
            }
            progress.advance();
            Ok(output)
        };
        Ok((&tool.name, cases.iter().map(run_case).collect::<Result<_>>()?))
    };
    arguments.tools.iter().map(run_tool).collect()
}

/// A truth's fault is the same in every column. A tool's may recur in every case, so its first stands for the rest.
fn warn(benchmark: &Benchmark) {
    let mismatches = |run: &BenchmarkRun| -> Vec<_> {
        run.cases.iter().filter_map(|case| Some(format!("{}: {}", case.name, case.score.warning.as_ref()?))).collect()
    };
    let of_truths = benchmark.algorithms.first().map(mismatches).unwrap_or_default();
    of_truths.iter().for_each(|warning| terminal::warning(warning));
    for run in benchmark.algorithms.iter().filter(|run| run.tool) {
        let failures = run.cases.iter().filter_map(|case| Some(format!("{}: {}", case.name, case.message.as_ref()?)));
        let mismatches = mismatches(run).into_iter().filter(|warning| !of_truths.contains(warning));
        for faults in [Vec::from_iter(failures), Vec::from_iter(mismatches)] {
            let more = if faults.len() > 1 { format!(" (the first of {} cases)", faults.len()) } else { String::new() };
            faults.iter().take(1).for_each(|first| terminal::warning(&format!("{} on {first}{more}", run.label)));
        }
    }
}
