//! What the closure by names says of a target that no chain leads to.

use std::collections::BTreeSet;

use callscope_ir::Order;
use callscope_semantics::Program;
use callscope_semantics::layout::is_standard;

use crate::queries::catalogue::Catalogue;
use crate::queries::closure::{Cause, Closure, Fact, How, top};
use crate::queries::target::Target;
use crate::wire::{RuledOut, Severity};

pub(super) enum Verdict {
    RuledOut(RuledOut),
    /// The last steps of the ways that may lead there, each with the name that it leads to.
    Open(Vec<(String, Cause)>),
}

/// With `starts_everywhere`, even a file that nothing imports is a start.
pub(super) fn of(
    closure: &mut Closure,
    program: &Program,
    catalogue: &Catalogue,
    target: &Target,
    starts_everywhere: bool,
) -> Verdict {
    let mut units = closure.shelf.units_of(program, catalogue, &target.listed);
    let is_own = target.listed.iter().any(|&at| catalogue.listed[at].is_own());
    let mut is_loaded = is_own && units.is_empty();
    let mut causes = Vec::new();

    let defined = Vec::from_iter(target.listed.iter().map(|&at| catalogue.listed[at].name));
    for name in target.names.iter().filter(|name| !defined.contains(&&***name)) {
        // A model may have hidden its source from the graph.
        let with_source = closure.units_named(name);
        if with_source.is_empty() {
            is_loaded |= name.starts_with('<');
            causes.extend(without_source(closure, name).into_iter().map(|cause| (name.to_string(), cause)));
        }
        units.extend(with_source);
    }
    for &unit in &units {
        is_loaded |= closure.is_loaded(unit.module);
        let name = &closure.shelf.unit(unit).qualified_name;
        causes.extend(closure.causes(Fact::Runs(unit)).iter().map(|cause| (name.clone(), cause.clone())));
    }

    // Code that is not at hand may import and name anything that it can know of.
    let package = top(&target.name);
    let is_in_python = !is_own && target.names.iter().any(|name| name.starts_with('<') || is_standard(top(name)));
    let mut absent = Vec::from_iter(closure.absent().iter().filter(|absent| match absent.is_own {
        true => true,
        false if is_standard(top(&absent.name)) => is_in_python,
        // What a Python lacks does not run in it.
        false => !is_own && (!closure.shelf.is_complete || top(&absent.name) == package),
    }));
    absent.order_by_key(|absent| top(&absent.name) != package);
    causes.extend(absent.into_iter().map(|absent| (target.name.clone(), absent.cause.clone())));
    let project = closure.shelf.project;
    for skipped in project.diagnostics().iter().filter(|_| starts_everywhere) {
        if skipped.severity == Severity::Warning && project.file_index(&skipped.file).is_none() {
            causes.push((target.name.clone(), Cause::outside(How::Unread(skipped.file.clone()))));
        }
    }

    match (causes.is_empty(), is_loaded) {
        (true, true) => Verdict::RuledOut(RuledOut::NeverNamed),
        (true, false) => Verdict::RuledOut(RuledOut::NeverImported),
        (false, _) => Verdict::Open(causes),
    }
}

/// A built-in is called by its name. Compiled code may be called by anything in its package.
fn without_source(closure: &mut Closure, name: &str) -> Vec<Cause> {
    let package = top(name);
    let is_imported = match closure.shelf.installed(package) {
        Some(module) => closure.is_loaded(module),
        None => closure.shelf.is_complete && is_standard(package),
    };
    let is_absent = closure.absent().iter().any(|absent| top(&absent.name) == package);
    let mentions = closure.mentions_of(name.rsplit('.').next().unwrap_or(name));
    let mut causes = Vec::from_iter(mentions.filter(|_| name.starts_with('<') || is_imported || is_absent).cloned());
    causes.extend(is_imported.then(|| Cause::outside(How::Library(package.into()))));
    causes
}

/// The packages that the application imports, and its Python lacks.
pub(super) fn not_installed(closure: &Closure) -> Vec<String> {
    let absent = closure.absent().iter().filter(|absent| closure.shelf.is_complete && !absent.is_own);
    BTreeSet::from_iter(absent.map(|absent| top(&absent.name).to_owned())).into_iter().collect()
}
