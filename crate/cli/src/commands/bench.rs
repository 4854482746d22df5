//! `callscope bench`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use callscope_core::bench::{self, Output};
use callscope_core::layout::is_python_path;
use callscope_core::suite::{Files, INSTALLED, Selection};
use callscope_core::wire::{BenchFormat, BenchView, Case, Language, Suite};
use callscope_core::{Analyser, LibraryFolders, report};

use super::{audit, clock, types};
use crate::arguments::{Bench, Environment, Tuning};
use crate::folders::{Scratch, write_with_folders};
use crate::output::Destination;
use crate::process::Supervisor;
use crate::solver::{self, Solvers};
use crate::suites::SuiteSource;
use crate::terminal::{self, Progress};
use crate::tool::{self, Job, Tool};
use crate::{libraries, memory};

pub fn bench(arguments: Bench) -> Result<()> {
    let analysers = analysers(&arguments)?;
    let destination = Destination::new(arguments.output.file.clone())?;
    tool::check_names(&arguments.tools, &arguments.outputs, &arguments.solvers)?;
    let runs_programs = arguments.audit || arguments.types || !arguments.tools.is_empty();
    let source = SuiteSource::read(arguments.suite.as_deref(), arguments.truths.as_deref(), runs_programs)?;
    let files = source.files();
    let selection = Selection { only: &arguments.only, keeps_errata: arguments.audit || arguments.keep_errata };
    let suite = files.select(&selection).with_context(|| format!("in {}", source.name))?;
    suite.warnings.iter().for_each(|warning| terminal::warning(warning));
    if arguments.audit {
        return destination.write(&audit::audit(&source.name, &suite, &files, &arguments)?);
    }
    if arguments.types {
        return destination.write(&types::score(&source, &suite, analysers, &arguments)?);
    }

    // What may be refused comes before what takes long.
    let installed = installed_libraries(&suite, &arguments)?;
    let read = |name, path| source.read_outputs(path, |files| bench::saved_outputs(&suite, name, files.iter()));
    let saved = arguments.outputs.iter().map(|(name, path)| Ok((name, read(name, path)?)));
    let saved = saved.collect::<Result<Vec<_>>>()?;
    let fresh = run_tools(&suite.cases, &files, &arguments)?;
    let solved = run_solvers(&suite.cases, &arguments)?;

    let mut bench = bench::Bench::new(&source.name, suite).with_libraries(installed);
    analysers.into_iter().for_each(|analyser| _ = bench.add_algorithm(analyser));
    fresh.into_iter().chain(saved).for_each(|(name, outputs)| _ = bench.add_tool(name, outputs));
    solved.into_iter().for_each(|(name, outputs)| _ = bench.add_tool(&name, outputs));
    // One at a time, so that their times are comparable.
    let progress = Progress::counting("Analysing", bench.progress().total);
    while bench.run_next(&clock(), &memory::peak_of) {
        progress.advance();
    }
    drop(progress);

    let view = BenchView { counted: arguments.contest.edges, mean: Some(arguments.mean), columns: None };
    let benchmark = bench.summary(&view)?;
    benchmark.warnings.iter().for_each(|warning| terminal::warning(warning));
    let text = report::benchmark(&benchmark, arguments.format, arguments.verbose);
    let is_coloured = arguments.format == BenchFormat::Text && destination.shows_colour();
    destination.write(&if is_coloured { terminal::colour_shades(&text) } else { text })
}

/// With both profiles, an algorithm's two runs are neighbours.
fn analysers(Bench { contest, both_profiles, entries, .. }: &Bench) -> Result<Vec<Analyser>> {
    let with = |language| -> Result<_> {
        let analysers = super::analysers(&contest.algorithms, &Tuning { language, ..contest.tuning.clone() })?;
        Ok(analysers.into_iter().map(|analyser| analyser.starting_from(entries)))
    };
    if !both_profiles {
        return Ok(with(contest.tuning.language)?.collect());
    }
    Ok(with(Some(Language::Published))?.zip(with(Some(Language::Full))?).flat_map(<[_; 2]>::from).collect())
}

fn installed_libraries(suite: &Suite, arguments: &Bench) -> Result<Option<Box<dyn LibraryFolders>>> {
    let mut environment =
        Environment { libraries: arguments.libraries.clone(), python: arguments.running.python.clone() };
    if environment.libraries.is_empty() && suite.cases.iter().flat_map(|case| &case.libraries).any(|it| it == INSTALLED)
    {
        environment.libraries.push(libraries::AUTO.into());
    }
    let has_use = environment.python.is_none() || !environment.libraries.is_empty() || !arguments.solvers.is_empty();
    ensure!(has_use, "--python is only for --audit, --types, --solver and --lib auto");
    libraries::open(&environment, Default::default())
}

fn run_tools<'a>(cases: &[Case], files: &Files, arguments: &'a Bench) -> Result<Vec<(&'a String, Vec<Output>)>> {
    let supervisor = Supervisor::new(arguments.running.timeout.or(Some(tool::TIME_LIMIT)))?;
    let run_tool = |tool: &'a Tool| {
        let progress = Progress::counting(format!("Running {}", tool.name), cases.len());
        let run_case = |case: &Case| {
            let scratch = Scratch::new()?;
            let is_kept = |path: &str| !is_python_path(path) || case.files.iter().any(|file| file.path == path);
            let kept = files.within(&case.folder).filter(|(path, _)| is_kept(path));
            let root = scratch.lay_out(&format!("suite/{}", case.name), kept)?;
            let entries = if arguments.entries.is_empty() { &case.entries } else { &arguments.entries };
            let files = case.files.iter().map(|file| root.join(&file.path)).collect();
            let output = tool.run(&Job { root: &root, files, entries }, &supervisor)?;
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

fn run_solvers(cases: &[Case], Bench { solvers: files, running, .. }: &Bench) -> Result<Vec<(String, Vec<Output>)>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let solvers = Solvers::new(running.python.as_deref(), running.timeout.unwrap_or(tool::TIME_LIMIT))?;
    let facts = solver::facts_of(cases);
    let run_solver = |file: &PathBuf| {
        let progress = Progress::counting(format!("Running {}", file.display()), cases.len());
        let outputs = facts.iter().map(|facts| solvers.run(file, facts).inspect(|_| progress.advance()));
        Ok((solver::name_of(file), outputs.collect::<Result<_>>()?))
    };
    files.iter().map(run_solver).collect()
}
