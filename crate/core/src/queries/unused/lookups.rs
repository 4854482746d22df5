//! What the call graph knows of the calls that do not name their callee.

use std::collections::BTreeSet;

use crate::CallGraph;
use crate::input::other_files::is_in_name;
use crate::input::program::Program;
use crate::queries::catalogue::Catalogue;
use crate::queries::closure::{Narrowing, Shelf};
use crate::queries::survey::{Index, Way};
use crate::wire::{CallKind, NodeKind};

/// As in `getattr(thing, name)()`, and in `method()` with a variable.
fn is_indirect(call: &str) -> bool {
    call.split('(').next().is_some_and(|callee| callee.chars().all(is_in_name))
}

pub(super) fn narrowing(
    program: &Program,
    catalogue: &Catalogue,
    index: &Index,
    graph: &CallGraph,
    shelf: &mut Shelf,
) -> Narrowing {
    let mut unit = |at: usize| shelf.unit_of(&program.code, catalogue.scope(at)?);
    let callers =
        BTreeSet::from_iter(graph.unresolved.iter().filter(|call| is_indirect(&call.text)).map(|call| &*call.caller));
    let in_the_dark =
        catalogue.own().filter(|&at| callers.contains(catalogue.listed[at].name)).filter_map(&mut unit).collect();

    let mut narrowing = Narrowing { in_the_dark, receivers: Default::default() };
    for step in index.steps.iter().filter(|step| step.way == Way::Call(CallKind::Call)) {
        let is_own = |at: usize| catalogue.listed.get(at).is_some_and(|it| it.is_own());
        let class =
            index.definitions[step.to].parent.filter(|&it| is_own(it) && catalogue.listed[it].kind == NodeKind::Class);
        let Some(class) = class.filter(|_| is_own(step.from)) else { continue };
        let call = program.project.excerpt(&index.location(step.place));
        if call.is_some_and(|(line, span)| is_indirect(&line[span])) {
            narrowing.receivers.extend(unit(step.from).zip(unit(class)));
        }
    }
    narrowing
}
