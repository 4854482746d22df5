//! A patch for people: each changed name, then the calls that it has gained and lost.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::output::export::{INCOMPLETE, count, handed_over, printable};
use crate::wire::{Affected, Diff, PycgGraph};

/// The sign of a node, and the rows under it, each with its own.
type Change = (char, BTreeSet<(String, char)>);

pub fn diff_text(diff: &Diff) -> String {
    let mut callers: BTreeMap<&str, Change> = BTreeMap::new();
    for (sign, nodes) in [('-', &diff.removed_nodes), ('+', &diff.added_nodes)] {
        callers.extend(nodes.iter().map(|node| (&**node, (sign, BTreeSet::new()))));
    }
    let sides = [
        ('-', &diff.removed, &diff.removed_handovers, &diff.removed_entry_points),
        ('+', &diff.added, &diff.added_handovers, &diff.added_entry_points),
    ];
    for (sign, graph, handovers, entries) in sides {
        let calls = edges(graph).map(|(caller, callee)| (caller, format!("→ {callee}")));
        let handovers =
            handovers.iter().map(|it| (&*it.from, format!("⇢ {} ({})", it.to, handed_over(it.via.as_deref()))));
        let entries = entries.iter().map(|it| (&*it.name, format!("entry point: {} of {}", it.kind, it.framework)));
        for (caller, row) in calls.chain(handovers).chain(entries) {
            callers.entry(caller).or_insert((' ', BTreeSet::new())).1.insert((row, sign));
        }
    }
    let mut lines = Vec::new();
    for (caller, (sign, callees)) in &callers {
        lines.push(format!("{sign} {}", printable(caller)));
        lines.extend(callees.iter().map(|(row, sign)| format!("{sign}   {}", printable(row))));
    }
    let side =
        |nodes: &[_], graph| format!("{} and {}", count(nodes.len(), "node"), count(edges(graph).count(), "edge"));
    let (added, removed) = (side(&diff.added_nodes, &diff.added), side(&diff.removed_nodes, &diff.removed));
    let configuration = &diff.run.configuration;
    match callers.is_empty() {
        true => lines.push(format!("{configuration}: the call graph is unchanged")),
        false => lines.push(format!("\n{configuration}: {added} added, {removed} removed")),
    }
    for (noun, added, removed) in [
        ("hand-over", diff.added_handovers.len(), diff.removed_handovers.len()),
        ("entry point", diff.added_entry_points.len(), diff.removed_entry_points.len()),
    ] {
        lines.extend((added + removed > 0).then(|| format!("  {} added, {removed} removed", count(added, noun))));
    }
    lines.extend(
        diff.reanalysed.map(|functions| format!("  incremental: updated {}", count(functions as usize, "function"))),
    );
    lines.extend(
        (!diff.renamed.is_empty()).then(|| format!("  {} only renumbered", count(diff.renamed.len(), "lambda"))),
    );
    if let Some((changed, affected)) = diff.changed.as_ref().zip(diff.affected.as_ref()) {
        lines.extend(effects(changed, affected));
    }
    if !diff.run.finished {
        lines.push(format!("Incomplete: {INCOMPLETE}."));
    }
    lines.join("\n") + "\n"
}

fn effects(changed: &[Arc<str>], affected: &[Affected]) -> Vec<String> {
    if changed.is_empty() {
        return vec!["\nNo function that remains has changed.".to_owned()];
    }
    let mut lines = vec!["\nChanged".to_owned()];
    lines.extend(changed.iter().map(|name| format!("  {}", printable(name))));
    for same in affected.chunk_by(|a, b| a.entry.kind == b.entry.kind) {
        lines.push(format!("\nCan affect {}", count(same.len(), &printable(&same[0].entry.kind))));
        for Affected { entry, through } in same {
            lines.push(format!(
                "  {}  ({}:{})",
                printable(&entry.name),
                printable(&entry.location.file),
                entry.location.line
            ));
            lines.extend((!through.is_empty()).then(|| format!("    → {}", printable(&through.join(" → ")))));
        }
    }
    lines.extend(
        affected.is_empty().then(|| "\nNo chain from an entry point or a test to that code was found.".to_owned()),
    );
    lines
}

fn edges(graph: &PycgGraph) -> impl Iterator<Item = (&str, &str)> {
    graph.0.iter().flat_map(|(caller, callees)| callees.iter().map(move |callee| (&**caller, &**callee)))
}
