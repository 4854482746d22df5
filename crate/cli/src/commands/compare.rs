//! `callscope compare`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use callscope_core::bench::{Output, saved_outputs};
use callscope_core::export::to_json;
use callscope_core::wire::{Comparison, Trace};
use callscope_core::{CallGraph, Project, algorithm, report};

use super::{load_with, run, scoped_analysers, trace};
use crate::arguments::{Compare, CompareFormat, Input};
use crate::folders::Scratch;
use crate::output::Destination;
use crate::process::Supervisor;
use crate::solver::{self, Solvers};
use crate::suites::{self, Reference, SuiteSource};
use crate::tool::{self, Job};
use crate::{sources, terminal};

pub fn compare(mut arguments: Compare) -> Result<()> {
    let analysers = scoped_analysers(&arguments.contest.algorithms, &arguments.contest.tuning, &arguments.scope)?;
    let destination = Destination::new(arguments.output.file.clone())?;
    tool::check_names(&arguments.tools, &arguments.outputs, &arguments.solvers)?;
    let input = &mut arguments.input;
    suites::take_case(input, &mut arguments.truth);
    let reference = if arguments.run {
        Some(Reference::Run(trace::record(
            &input.paths[0],
            input.package.as_deref(),
            &arguments.scope.environment,
            &arguments.launch,
            false,
        )?))
    } else {
        arguments.truth.as_deref().map(suites::read_reference).transpose()?
    };
    if let Some(Reference::Run(trace)) = &reference {
        add_files_that_ran(input, trace)?;
    }
    let mut project = load_with(input, &arguments.scope)?;
    let edges = arguments.contest.edges;
    let judge = reference.as_ref().map(|reference| reference.judge(&project, edges));

    // One at a time, so that their times are comparable.
    let others = graphs_of_tools(&arguments, &project)?;
    let mut runs = analysers.iter().map(|analyser| run(&mut project, analyser)).collect::<Result<Vec<_>>>()?;
    runs.extend(others);
    let comparison = callscope_core::compare(&runs, judge.as_ref());
    if let Some(mismatch) = comparison.algorithms.iter().find_map(|run| run.score.as_ref()?.warning.as_ref()) {
        bail!("{mismatch}; --package sets the folder that module names start from");
    }
    if edges.is_none() && matches!(reference, Some(Reference::Truth(_, None))) && truth_omits_builtins(&comparison) {
        terminal::note("the truth has no call to a built-in, so each one counts as false; try --edges project");
    }
    destination.write(&match arguments.format {
        CompareFormat::Text => report::comparison_text(&comparison, arguments.verbose),
        CompareFormat::Json => to_json(&comparison, 2),
    })
}

/// Each with its time. There is one program, so a tool without a graph is an error.
fn graphs_of_tools(arguments: &Compare, project: &Project) -> Result<Vec<(CallGraph, f64)>> {
    let mut outputs = Vec::new();
    if !arguments.tools.is_empty() {
        let (scratch, (_, sources)) = (Scratch::new()?, sources::read(&arguments.input, &arguments.scope.excluded)?);
        let texts = sources.files.iter().filter_map(|file| Some((file.path.as_str(), project.text(&file.path)?)));
        let root = scratch.lay_out("project", texts.clone().map(|(path, text)| (path, text.as_bytes())))?;
        let job = Job {
            root: &root,
            files: texts.map(|(path, _)| root.join(path)).collect(),
            entries: &arguments.scope.entries,
        };
        let supervisor = Supervisor::new(arguments.launch.timeout.or(Some(tool::TIME_LIMIT)))?;
        for tool in &arguments.tools {
            outputs.push((tool.name.clone(), tool.run(&job, &supervisor)?));
        }
    }
    if !arguments.solvers.is_empty() {
        let limit = arguments.launch.timeout.unwrap_or(tool::TIME_LIMIT);
        let (mut solvers, facts) =
            (Solvers::new(arguments.scope.environment.python.as_deref(), limit)?, project.facts());
        solvers.shows_prints = true;
        for file in &arguments.solvers {
            outputs.push((solver::name_of(file), solvers.run(file, &facts)?));
        }
    }
    for (name, path) in &arguments.outputs {
        outputs.push((name.clone(), saved_output(&arguments.input, name, path)?));
    }
    let graph = |(name, output): (String, Output)| {
        let edges = output.graph().map_err(|cause| anyhow!("{name} gave no graph: {cause}"))?;
        let is_taken = algorithm(&name).is_ok();
        let name = if is_taken { format!("{name} (tool)") } else { name.clone() };
        Ok((project.graph_of_tool(&name, &edges)?, output.milliseconds().unwrap_or(0.0)))
    };
    outputs.into_iter().map(graph).collect()
}

/// One graph, or else this case's among the outputs for its suite.
fn saved_output(input: &Input, tool: &str, path: &Path) -> Result<Output> {
    let is_file = suites::is_json(path) && !path.is_dir();
    let alone = is_file.then(|| fs::read(path).with_context(|| sources::unreadable(path))).transpose()?;
    match (alone.map(|bytes| Output::parse(&bytes)), suites::case_folder(&input.paths)) {
        (Some(output), case) if output.graph().is_ok() || case.is_none() => Ok(output),
        (_, Some(case)) => {
            let source = SuiteSource::read(Some(&case), None, false)?;
            let suite = source.files().suite()?;
            Ok(source.read_outputs(path, |files| saved_outputs(&suite, tool, files.iter()))?.remove(0))
        }
        _ => bail!("--outputs {tool}: give one JSON file, since the program is no case of a suite"),
    }
}

/// The algorithms must see all of the project's code that the run saw, and under the same names.
fn add_files_that_ran(input: &mut Input, trace: &Trace) -> Result<()> {
    let root = sources::root_of(&input.paths[0], input.package.as_deref())?;
    let files: Vec<_> = trace.files.iter().map(|file| root.join(&file.path)).filter(|file| file.is_file()).collect();
    ensure!(
        !files.is_empty(),
        "none of the files that ran is in {}, so there is nothing to score; --package sets the project's folder",
        root.display()
    );
    input.paths.extend(files);
    input.package = Some(root);
    Ok(())
}

fn truth_omits_builtins(comparison: &Comparison) -> bool {
    let is_builtin = |(_, callee): &(_, Arc<str>)| callee.starts_with('<');
    let scores = || comparison.algorithms.iter().filter_map(|run| run.score.as_ref());
    scores().any(|score| score.extra.iter().any(is_builtin))
        && !scores().any(|score| score.correct.iter().chain(&score.missing).any(is_builtin))
}
