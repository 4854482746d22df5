//! `callscope compare`.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use callscope_core::export::to_json;
use callscope_core::report;
use callscope_core::wire::{Comparison, Trace};

use super::{load_with, run, scoped_analysers, trace};
use crate::arguments::{Compare, CompareFormat, Input};
use crate::output::Destination;
use crate::suites::{self, Reference};
use crate::{sources, terminal};

pub fn compare(mut arguments: Compare) -> Result<()> {
    let analysers = scoped_analysers(&arguments.contest.algorithms, &arguments.contest.tuning, &arguments.scope)?;
    let destination = Destination::new(arguments.output.file)?;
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
    let runs = analysers.iter().map(|analyser| run(&mut project, analyser)).collect::<Result<Vec<_>>>()?;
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
