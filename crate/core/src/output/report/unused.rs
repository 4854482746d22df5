//! Unused code, a line for each name, as editors read a linter's.

use std::fmt::Write;

use callscope_ir::Order;

use crate::output::export::{count, printable};
use crate::wire::{ProjectKind, Unused};

const USERS_SHOWN: usize = 2;

pub fn unused_text(unused: &Unused) -> String {
    let (functions, classes) = (unused.unused.iter(), unused.unused_classes.iter());
    let mut all = Vec::from_iter(classes.map(|it| (it, "class")).chain(functions.map(|it| (it, "function"))));
    all.order_by_key(|(item, _)| &item.location);
    let mut text = String::new();
    for (item, noun) in all {
        let (at, users) = (&item.location, &item.used_by);
        _ = write!(text, "{}:{}: unused {noun} {}", printable(&at.file), at.line, printable(&item.name));
        if !users.is_empty() {
            let more = (users.len() > USERS_SHOWN).then(|| format!(" and {} more", users.len() - USERS_SHOWN));
            let first = users[..users.len().min(USERS_SHOWN)].join(", ");
            _ = write!(text, " (only unused code names it: {}{})", printable(&first), more.unwrap_or_default());
        }
        text.push('\n');
    }
    let found = match (unused.unused.len(), unused.unused_classes.len()) {
        (0, 0) => "Nothing is unused".to_owned(),
        (functions, 0) => format!("\n{}", count(functions, "unused function")),
        (functions, 1) => format!("\n{} and 1 unused class", count(functions, "unused function")),
        (functions, classes) => format!("\n{} and {classes} unused classes", count(functions, "unused function")),
    };
    let kind = match unused.kind {
        ProjectKind::Application => "an application, entered at its scripts, commands, endpoints and tests",
        ProjectKind::Library => "a library, whose public names count as used",
    };
    format!("{text}{found}, if this is {kind}.\n")
}
