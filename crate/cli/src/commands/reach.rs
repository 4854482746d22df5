//! `callscope reach`.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use callscope_core::export::to_json;
use callscope_core::wire::{ReachAnswer, ReachAnswers};
use callscope_core::{Asking, decode, report};

use super::subject::Subject;
use crate::arguments::{Reach, ReachFormat};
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
    let is_audit = !arguments.advisories.is_empty();
    ensure!(is_audit || arguments.format != ReachFormat::Sarif, "--format sarif is for --advisories");
    if is_audit || !arguments.fixed_in.is_empty() {
        return super::exposure::exposure(arguments);
    }
    let to = targets(&arguments)?;
    let destination = Destination::new(arguments.output.file)?;
    let mut subject = Subject::open(&arguments.input, &arguments.method)?;

    let answers = if to.len() == 1 && arguments.targets.is_none() {
        let reach = subject.reach(&to, &arguments.from, Asking::Alone)?.remove(0);
        ensure!(reach.answer != ReachAnswer::Unknown, "{}", reach.summary);
        destination.write(&match arguments.format {
            ReachFormat::Text => report::reach_text(&reach, arguments.verbose),
            _ => to_json(&reach, 2),
        })?;
        if reach.answer == ReachAnswer::Reachable && reach.chain.is_empty() && arguments.from.is_empty() {
            crate::terminal::note("to ask for a chain from one function, add --from NAME");
        }
        vec![reach]
    } else {
        let all = ReachAnswers::of(subject.reach(&to, &arguments.from, Asking::Together)?);
        destination.write(&match arguments.format {
            ReachFormat::Text => report::answers_text(&all.answers, arguments.verbose),
            _ => to_json(&all, 2),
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
