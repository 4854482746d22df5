//! A chain, or the lack of one, for people.

use std::fmt::Write;

use crate::output::export::printable;
use crate::wire::{CallKind, DoubtfulSite, Passage, Reach};

/// With `verbose`, the sites of each doubt are listed.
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
    for doubt in &reach.doubts {
        _ = writeln!(text, "  ? {}", printable(&doubt.explanation));
        for DoubtfulSite { location: at, text: source, .. } in doubt.sites.iter().filter(|_| verbose) {
            _ = writeln!(text, "      {}:{}  {}", printable(&at.file), at.line, printable(source));
        }
    }
    let has_sites = reach.doubts.iter().any(|doubt| !doubt.sites.is_empty());
    let hint = if has_sites && !verbose { "; --verbose lists where" } else { "" };
    text + &format!("\nBy {}{hint}.\n", reach.run.configuration)
}
