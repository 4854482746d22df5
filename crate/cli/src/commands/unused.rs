//! `callscope unused`.

use anyhow::Result;
use callscope_core::export::to_json;
use callscope_core::report;
use callscope_core::wire::{ProjectKind, UnusedQuery};

use super::AnswerIsNo;
use super::subject::Subject;
use crate::arguments::{CompareFormat, Unused};
use crate::output::Destination;
use crate::terminal;

pub fn unused(Unused { input, kind, ignore, method, format, output }: Unused) -> Result<()> {
    let (destination, query) = (Destination::new(output.file)?, UnusedQuery { kind, ignore });
    let unused = match &*Subject::open(&input, &method)? {
        Subject::Analysed(project, graph) => project.unused(graph, &query)?,
        Subject::Saved(saved) => saved.survey.unused(&query)?,
    };
    unused.notes.iter().for_each(|note| terminal::note(note));
    let is_clean = unused.unused.is_empty() && unused.unused_classes.is_empty();
    match unused.kind {
        _ if kind.is_some() => {}
        ProjectKind::Library => {
            terminal::note("this looks like a library; --as application judges its public names too")
        }
        ProjectKind::Application if is_clean => {}
        ProjectKind::Application => {
            terminal::note("this looks like an application; --as library keeps its public names")
        }
    }
    destination.write(&match format {
        CompareFormat::Text => report::unused_text(&unused),
        CompareFormat::Json => to_json(&unused, 2),
    })?;
    if is_clean { Ok(()) } else { Err(AnswerIsNo.into()) }
}
