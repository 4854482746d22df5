//! A column's edges by kind and by basis.
//!
//! A truth has no call sites, so the kind of an edge goes by its callee. Then a missing edge has one too.

use std::collections::{BTreeMap, BTreeSet};

use super::{Output, Reading};
use crate::input::program::Program;
use crate::scoring::score::Call;
use crate::wire::{Basis, CaseResult, EdgeKind, Tally};

const PROPERTIES: &[&str] = &["<builtin>.property", "functools.cached_property", "abc.abstractproperty"];

pub(super) fn properties(program: &Program) -> BTreeSet<String> {
    let code = &program.code;
    let properties = code.application_scopes().filter(|&scope| code.has_decorator(scope, PROPERTIES));
    properties.map(|scope| code.scope(scope).qualified_name.clone()).collect()
}

fn kind(callee: &str, properties: &BTreeSet<String>) -> EdgeKind {
    let special = callee.rsplit('.').next().and_then(|name| name.strip_prefix("__")?.strip_suffix("__"));
    match special {
        _ if properties.contains(callee) => EdgeKind::Attribute,
        None | Some("call") => EdgeKind::Call,
        Some("init" | "new" | "post_init" | "init_subclass") => EdgeKind::Constructor,
        Some("getattr" | "getattribute" | "setattr" | "delattr" | "get" | "set" | "delete") => EdgeKind::Attribute,
        Some("eq" | "ne" | "lt" | "le" | "gt" | "ge" | "hash") => EdgeKind::Comparison,
        Some("repr" | "str" | "format" | "bytes" | "bool" | "int" | "float" | "index") => EdgeKind::Conversion,
        Some(_) => EdgeKind::Operator,
    }
}

pub(super) fn by_kind(cases: &[CaseResult], readings: &[Reading]) -> BTreeMap<EdgeKind, Tally> {
    let mut counts = BTreeMap::<_, [u32; 3]>::new();
    for (CaseResult { score, .. }, Reading { properties, .. }) in cases.iter().zip(readings) {
        for (verdict, calls) in [&score.correct, &score.extra, &score.missing].into_iter().enumerate() {
            calls.iter().for_each(|(_, callee)| counts.entry(kind(callee, properties)).or_default()[verdict] += 1);
        }
    }
    counts.into_iter().map(|(kind, [correct, extra, missing])| (kind, Tally::new(correct, extra, missing))).collect()
}

/// Each basis is scored alone against the whole truth, so their recalls add up to the column's. A tool has none.
pub(super) fn by_basis(cases: &[CaseResult], outputs: &[Output]) -> BTreeMap<Basis, Tally> {
    let mut counts = BTreeMap::<_, [u32; 2]>::new();
    for (CaseResult { score, .. }, output) in cases.iter().zip(outputs) {
        let basis = |call: &Call| output.bases.get(output.calls.binary_search(call).ok()?).copied();
        for (verdict, calls) in [&score.correct, &score.extra].into_iter().enumerate() {
            calls.iter().filter_map(basis).for_each(|basis| counts.entry(basis).or_default()[verdict] += 1);
        }
    }
    let true_count: usize = cases.iter().map(|case| case.score.correct.len() + case.score.missing.len()).sum();
    let tally = |[correct, extra]: [u32; 2]| Tally::new(correct, extra, true_count as u32 - correct);
    counts.into_iter().map(|(basis, counts)| (basis, tally(counts))).collect()
}
