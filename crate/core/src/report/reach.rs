//! A chain, or the lack of one, for people.

use std::fmt::Write;

use crate::export::printable;
use crate::wire::{CallKind, Passage, Reach};

/// With `verbose`, the unresolved calls are listed.
pub fn reach_text(reach: &Reach, verbose: bool) -> String {
    let mut text = format!("{}.\n", printable(&reach.summary));
    if let Some(first) = reach.chain.first() {
        _ = writeln!(text, "\n{}", printable(&first.from));
    }
    for step in &reach.chain {
        let how = match (step.passage, step.kind) {
            (Passage::Import, _) => Some("import"),
            (Passage::Class, _) => Some("class body"),
            (Passage::Call, kind) => kind.filter(|&kind| kind != CallKind::Call).map(CallKind::id),
        };
        let marks =
            how.map(|how| format!(" ({how})")).into_iter().chain(step.basis.mark().map(|mark| format!(" [{mark}]")));
        let at = &step.location;
        _ = writeln!(text, "  │ {}:{}  {}", printable(&at.file), at.line, printable(&step.text));
        _ = writeln!(text, "  → {}{}", printable(&step.to), String::from_iter(marks));
    }
    for call in reach.unresolved.iter().filter(|_| verbose) {
        let at = &call.location;
        _ = writeln!(text, "  ? {}:{}  {} ({})", printable(&at.file), at.line, printable(&call.text), call.reason);
    }
    let hint = if verbose || reach.unresolved.is_empty() { "" } else { "; --verbose lists the unresolved calls" };
    text + &format!("\nBy {}{hint}.\n", reach.run.configuration)
}
