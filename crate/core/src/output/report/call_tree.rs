//! A tree of callers or callees, for people.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::reach::{chain_text, marks, source_line};
use crate::output::export::{INCOMPLETE, count, printable};
use crate::wire::{CallTree, Direction, EntryChain, TreeRow};

/// With `verbose`, each entry point has its whole chain.
pub fn call_tree_text(tree: &CallTree, verbose: bool) -> String {
    let name = printable(&tree.name);
    let mut text = match &tree.entry_points {
        Some(entries) if entries.is_empty() => format!("No chain from an entry point to {name} was found.\n"),
        Some(entries) => entries_text(entries, verbose) + &format!("\n{} to {name}.\n", lead(entries.len())),
        None => rows_text(tree, &name),
    };
    if !tree.run.finished {
        _ = writeln!(text, "Incomplete: {INCOMPLETE}.");
    }
    text + &format!("By {}.\n", tree.run.configuration)
}

fn lead(entries: usize) -> String {
    format!("{} {}", count(entries, "entry point"), if entries == 1 { "leads" } else { "lead" })
}

fn entries_text(entries: &[EntryChain], verbose: bool) -> String {
    let mut text = String::new();
    for same in entries.chunk_by(|a, b| a.entry.kind == b.entry.kind) {
        _ = writeln!(text, "{}", count(same.len(), &printable(&same[0].entry.kind)));
        for EntryChain { entry, chain } in same {
            let weakest = chain.iter().map(|step| step.basis).max().and_then(|basis| basis.mark());
            let (at, mark) = (&entry.location, weakest.map_or(String::new(), |mark| format!(" [{mark}]")));
            _ = writeln!(text, "  {}  ({}:{}){mark}", printable(&entry.name), printable(&at.file), at.line);
            text.extend(match verbose {
                true => Some(chain_text(chain, "    ")),
                false => (!chain.is_empty())
                    .then(|| chain.iter().map(|step| format!(" → {}", printable(&step.to))))
                    .map(|way| format!("   {}\n", String::from_iter(way))),
            });
        }
    }
    text
}

fn rows_text(tree: &CallTree, name: &str) -> String {
    let noun = if tree.direction == Direction::Callers { "caller" } else { "callee" };
    let (mut text, mut margins) = (String::new(), Vec::new());
    for (at, row) in tree.rows.iter().enumerate() {
        let later = &tree.rows[at + 1..];
        let is_last = later.iter().find(|other| other.depth <= row.depth).is_none_or(|other| other.depth < row.depth);
        margins.truncate(row.depth.saturating_sub(1) as usize);
        let branch = if row.depth == 0 {
            ""
        } else if is_last {
            "└─ "
        } else {
            "├─ "
        };
        _ = writeln!(text, "{}{branch}{}{}", margins.concat(), printable(&row.name), remark(row, noun));
        margins.extend((row.depth > 0).then_some(if is_last { "   " } else { "│  " }));

        let has_rows = later.first().is_some_and(|next| next.depth > row.depth);
        let margin = margins.concat() + if has_rows { "│ " } else { "  " };
        let mut lines = Vec::from_iter(row.steps.iter().map(|step| source_line(step) + &marks(step)));
        lines.dedup();
        lines.extend(row.unresolved.iter().map(|call| {
            let (at, source) = (&call.location, printable(&call.text));
            format!("? {}:{}  {source} (unresolved: {})", printable(&at.file), at.line, printable(&call.reason))
        }));
        lines.iter().for_each(|line| _ = writeln!(text, "{margin}{line}"));
    }
    let names = |deepest| {
        BTreeSet::from_iter(tree.rows.iter().filter(|it| (1..=deepest).contains(&it.depth)).map(|it| &it.name)).len()
    };
    let (direct, all) = (names(1), names(u32::MAX));
    let further = if all > direct { format!(", and {} further away", all - direct) } else { String::new() };
    let gap = if text.is_empty() { "" } else { "\n" };
    match direct {
        0 if tree.rows.iter().all(|row| row.more == 0) => format!("{text}{gap}No {noun} of {name} was found.\n"),
        0 => text + gap,
        _ => format!("{text}{gap}{name} has {}{further}.\n", count(direct, &format!("direct {noun}"))),
    }
}

fn remark(row: &TreeRow, noun: &str) -> String {
    match &row.location {
        Some(at) if row.depth == 0 => format!("  ({}:{})", printable(&at.file), at.line),
        _ if row.repeated => format!("  (its {noun}s are listed elsewhere)"),
        _ if row.more > 0 => format!("  (+{})", count(row.more as usize, noun)),
        _ => String::new(),
    }
}
