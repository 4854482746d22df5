//! `callscope reach`.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use callscope_core::export::to_json;
use callscope_core::wire::{ReachAnswer, ReachQuery};
use callscope_core::{decode, report};

use super::subject::Subject;
use crate::arguments::{CompareFormat, Reach};
use crate::output::Destination;
use crate::sources::unreadable;

/// The answer has been written, and the exit status repeats it.
#[derive(Debug, thiserror::Error)]
#[error("the answer is no")]
pub struct AnswerIsNo;

#[derive(Debug, thiserror::Error)]
#[error("the answer is in doubt")]
pub struct AnswerIsInDoubt;

pub fn reach(arguments: Reach) -> Result<()> {
    let mut to = targets(&arguments)?;
    let destination = Destination::new(arguments.output.file)?;
    let mut subject = Subject::open(&arguments.input, &arguments.method)?;

    let answers = if to.len() == 1 && arguments.targets.is_none() {
        let query = ReachQuery { to: to.remove(0), from: arguments.from };
        let reach = match &mut *subject {
            Subject::Analysed(project, graph) => project.reach(graph, query)?,
            Subject::Saved(saved) => saved.survey.reach(query, &|at| saved.line(at))?,
        };
        ensure!(reach.answer != ReachAnswer::Unknown, "{}", reach.summary);
        destination.write(&match arguments.format {
            CompareFormat::Text => report::reach_text(&reach, arguments.verbose),
            CompareFormat::Json => to_json(&reach, 2),
        })?;
        vec![reach]
    } else {
        let all = match &mut *subject {
            Subject::Analysed(project, graph) => project.reach_each(graph, &to, &arguments.from)?,
            Subject::Saved(saved) => saved.survey.reach_each(&to, &arguments.from, &|at| saved.line(at))?,
        };
        destination.write(&match arguments.format {
            CompareFormat::Text => report::answers_text(&all.answers, arguments.verbose),
            CompareFormat::Json => to_json(&all, 2),
        })?;
        all.answers
    };

    let first = |answer| answers.iter().find(|reach| reach.answer == answer);
    match (first(ReachAnswer::Reachable), first(ReachAnswer::Unknown)) {
        (Some(_), _) => Ok(()),
        (None, Some(unknown)) => bail!("{}", unknown.summary),
        _ if arguments.strict && answers.iter().any(|reach| !reach.certain) => Err(AnswerIsInDoubt.into()),
        _ => Err(AnswerIsNo.into()),
    }
}

fn targets(arguments: &Reach) -> Result<Vec<String>> {
    let mut names = arguments.to.clone();
    if let Some(file) = &arguments.targets {
        let text = decode(&fs::read(file).with_context(|| unreadable(file))?).text;
        let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line).trim());
        names.extend(lines.filter(|name| !name.is_empty()).map(str::to_owned));
        ensure!(!names.is_empty(), "{} names no target; write one name on each line", file.display());
    }
    Ok(names)
}
