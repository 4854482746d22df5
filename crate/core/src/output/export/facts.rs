//! Relations as tab-separated text, which Soufflé reads.

use crate::wire::{Facts, ObjectKind};

fn kind_name(kind: ObjectKind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// Each relation's name and rows. No name in them has a tab or a line end.
pub fn facts_as_tsv(facts: &Facts) -> [(&'static str, Vec<String>); 11] {
    fn rows<T>(all: &[T], row: impl Fn(&T) -> String) -> Vec<String> {
        all.iter().map(row).collect()
    }
    [
        (
            "allocate",
            rows(&facts.allocate, |it| format!("{}\t{}\t{}\t{}", it.scope, it.target, it.object, kind_name(it.kind))),
        ),
        ("copy", rows(&facts.copy, |it| format!("{}\t{}\t{}", it.scope, it.target, it.source))),
        ("load", rows(&facts.load, |it| format!("{}\t{}\t{}\t{}", it.scope, it.target, it.base, it.field))),
        ("store", rows(&facts.store, |it| format!("{}\t{}\t{}\t{}", it.scope, it.base, it.field, it.source))),
        ("call", rows(&facts.call, |it| format!("{}\t{}\t{}\t{}", it.scope, it.site, it.target, it.callee))),
        ("argument", rows(&facts.argument, |it| format!("{}\t{}\t{}\t{}", it.site, it.position, it.name, it.source))),
        (
            "parameter",
            rows(&facts.parameter, |it| {
                format!("{}\t{}\t{}\t{}\t{}", it.function, it.position, it.name, it.variable, it.default)
            }),
        ),
        ("return", rows(&facts.r#return, |it| format!("{}\t{}", it.function, it.variable))),
        ("class", rows(&facts.class, |it| format!("{}\t{}\t{}", it.owner, it.name, it.variable))),
        ("base", rows(&facts.base, |it| format!("{}\t{}\t{}", it.owner, it.position, it.ancestor))),
        ("omitted", rows(&facts.omitted, |it| format!("{}\t{}\t{}", it.scope, it.site, it.construct))),
    ]
}
