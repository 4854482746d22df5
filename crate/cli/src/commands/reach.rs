//! `callscope reach`.

use anyhow::{Result, bail};
use callscope_core::export::to_json;
use callscope_core::report;
use callscope_core::wire::{ReachAnswer, ReachQuery};

use super::{load_with, run, scoped_analysers};
use crate::arguments::{CompareFormat, Reach};
use crate::output::Destination;

/// The answer has been written, and the exit status repeats it.
#[derive(Debug, thiserror::Error)]
#[error("the answer is no")]
pub struct AnswerIsNo;

#[derive(Debug, thiserror::Error)]
#[error("the answer is in doubt")]
pub struct AnswerIsInDoubt;

pub fn reach(arguments: Reach) -> Result<()> {
    let analysers = scoped_analysers(&[arguments.algorithm], &arguments.tuning, &arguments.scope)?;
    let destination = Destination::new(arguments.output.file)?;
    let mut project = load_with(&arguments.input, &arguments.scope)?;
    let (graph, _) = run(&mut project, &analysers[0])?;
    let reach = project.reach(&graph, ReachQuery { to: arguments.to, from: arguments.from })?;
    if reach.answer == ReachAnswer::Unknown {
        bail!("{}", reach.summary);
    }
    destination.write(&match arguments.format {
        CompareFormat::Text => report::reach_text(&reach, arguments.verbose),
        CompareFormat::Json => to_json(&reach, 2),
    })?;
    match reach.answer {
        ReachAnswer::Reachable => Ok(()),
        _ if arguments.strict && !reach.certain => Err(AnswerIsInDoubt.into()),
        _ => Err(AnswerIsNo.into()),
    }
}
