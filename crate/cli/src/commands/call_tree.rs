//! `callscope callers` and `callscope callees`.

use anyhow::Result;
use callscope_core::export::to_json;
use callscope_core::wire::Direction;
use callscope_core::{TreeQuery, report};

use super::subject::Subject;
use crate::arguments::{Callers, CompareFormat, Input, Tree};
use crate::output::Destination;

pub fn callers(Callers { tree, lists_entries, verbose }: Callers) -> Result<()> {
    show(tree, Direction::Callers, lists_entries, verbose)
}

pub fn callees(arguments: Tree) -> Result<()> {
    show(arguments, Direction::Callees, false, false)
}

fn show(arguments: Tree, direction: Direction, lists_entries: bool, verbose: bool) -> Result<()> {
    let Tree { path, name, depth, hiding, package, method, format, output } = arguments;
    let destination = Destination::new(output.file)?;
    let query = TreeQuery { name: &name, direction, depth, hidden: hiding.hidden(), lists_entries };
    let tree = match &*Subject::open(&Input { paths: vec![path], package }, &method)? {
        Subject::Analysed(project, graph) => project.survey(graph)?.call_tree(&query, &|at| project.line(at))?,
        Subject::Saved(saved) => saved.survey.call_tree(&query, &|at| saved.files.line(at))?,
    };
    destination.write(&match format {
        CompareFormat::Text => report::call_tree_text(&tree, verbose),
        CompareFormat::Json => to_json(&tree, 2),
    })
}
