//! `callscope analyze`.

use std::mem::ManuallyDrop;

use anyhow::{Context, Result};
use callscope_core::wire::GraphFormat;
use callscope_core::{CallGraph, Outline, Saved, export};

use super::subject::saved_in;
use super::{analyser, load_with, run};
use crate::arguments::{Analyze, Outlining};
use crate::output::Destination;
use crate::saved::{SavedAnalysis, read_text};
use crate::sources::unreadable;
use crate::terminal;

pub fn analyze(arguments: Analyze) -> Result<()> {
    let Analyze { input, method, format, no_index, output, outlining: Outlining { focus, depth, grouping, hiding } } =
        arguments;
    let (analyser, destination) = (analyser(&method)?, Destination::new(output.file)?);
    let outline =
        Some(Outline { focus, depth, grouping, hidden: hiding.hidden() }).filter(|it| *it != Outline::default());
    let is_saving = format == GraphFormat::Json && outline.is_none() && !no_index;

    // The process is about to end, which frees these faster than dropping them would.
    let graph: ManuallyDrop<CallGraph> = ManuallyDrop::new(match saved_in(&input)? {
        Some(path) => {
            let text = read_text(path)?;
            SavedAnalysis::open(path, &text, input.package.as_deref(), &method)?;
            if is_saving {
                return destination.write(&text);
            }
            Saved(&text).graph().with_context(|| unreadable(path))?
        }
        None => {
            let mut project = ManuallyDrop::new(load_with(&input, &method.scope)?);
            let (graph, _) = run(&mut project, &analyser)?;
            if is_saving {
                let saving = ManuallyDrop::new(project.saving(&ManuallyDrop::new(graph))?);
                return destination.write_with(|out| saving.write(out));
            }
            graph
        }
    });
    let outlined = outline.map(|outline| graph.outlined(&outline)).transpose()?;
    let graph = outlined.as_ref().unwrap_or(&graph);
    if let Some(refusal) = (format == GraphFormat::Mermaid).then(|| export::too_large_for_mermaid(graph)).flatten() {
        let options = "--focus NAME, --depth N, --group module or class, or --hide builtins,libraries";
        terminal::warning(&format!("{refusal}; make it smaller with {options}"));
    }
    destination.write_with(|out| export::write(graph, format, out))
}
