//! `callscope explain`.

use anyhow::Result;
use callscope_core::export::to_json;
use callscope_core::report;
use callscope_core::wire::ExplainQuery;

use super::{AnswerIsNo, load_with, scoped_analysers};
use crate::arguments::{CompareFormat, Explain, Input};
use crate::output::Destination;
use crate::suites;
use crate::terminal::{self, Progress};

pub fn explain(arguments: Explain) -> Result<()> {
    let Explain { path, package, caller, callee, mut truth, against, .. } = arguments;
    let analysers = scoped_analysers(&[arguments.algorithm], &arguments.tuning, &arguments.scope)?;
    let destination = Destination::new(arguments.output.file)?;
    let mut input = Input { paths: vec![path], package };
    suites::take_case(&mut input, &mut truth);
    let reference = truth.as_deref().map(suites::read_reference).transpose()?;
    let mut project = load_with(&input, &arguments.scope)?;
    let judge = reference.map(|reference| reference.judge(&project, None));

    let query = ExplainQuery { caller, callee, is_true: None, against: Some(against).filter(|ids| !ids.is_empty()) };
    let progress = Progress::waiting(format!("Recording {}", analysers[0].configuration().algorithm));
    let explanation = project.explain(&analysers[0], &query, judge.as_ref());
    drop(progress);
    let explanation = explanation?;
    terminal::remarks(&explanation.run);
    destination.write(&match arguments.format {
        CompareFormat::Text => report::explanation_text(&explanation),
        CompareFormat::Json => to_json(&explanation, 2),
    })?;
    if explanation.found { Ok(()) } else { Err(AnswerIsNo.into()) }
}
