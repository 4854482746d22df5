//! A patch for people: each changed name, then the calls that it has gained and lost.

use std::collections::{BTreeMap, BTreeSet};

use crate::output::export::{INCOMPLETE, count, printable};
use crate::wire::{Diff, PycgGraph};

/// The sign of a node, and its changed callees, each with its own.
type Change<'a> = (char, BTreeSet<(&'a str, char)>);

pub fn diff_text(diff: &Diff) -> String {
    let mut callers: BTreeMap<&str, Change> = BTreeMap::new();
    for (sign, nodes) in [('-', &diff.removed_nodes), ('+', &diff.added_nodes)] {
        callers.extend(nodes.iter().map(|node| (&**node, (sign, BTreeSet::new()))));
    }
    for (sign, graph) in [('-', &diff.removed), ('+', &diff.added)] {
        for (caller, callee) in edges(graph) {
            callers.entry(caller).or_insert((' ', BTreeSet::new())).1.insert((callee, sign));
        }
    }
    let mut lines = Vec::new();
    for (caller, (sign, callees)) in &callers {
        lines.push(format!("{sign} {}", printable(caller)));
        lines.extend(callees.iter().map(|(callee, sign)| format!("{sign}   → {}", printable(callee))));
    }
    let side =
        |nodes: &[_], graph| format!("{} and {}", count(nodes.len(), "node"), count(edges(graph).count(), "edge"));
    let (added, removed) = (side(&diff.added_nodes, &diff.added), side(&diff.removed_nodes, &diff.removed));
    let configuration = &diff.run.configuration;
    match callers.is_empty() {
        true => lines.push(format!("{configuration}: the call graph is unchanged")),
        false => lines.push(format!("\n{configuration}: {added} added, {removed} removed")),
    }
    lines.extend(
        diff.reanalysed.map(|functions| format!("  incremental: updated {}", count(functions as usize, "function"))),
    );
    if !diff.run.finished {
        lines.push(format!("Incomplete: {INCOMPLETE}."));
    }
    lines.join("\n") + "\n"
}

fn edges(graph: &PycgGraph) -> impl Iterator<Item = (&str, &str)> {
    graph.0.iter().flat_map(|(caller, callees)| callees.iter().map(move |callee| (&**caller, &**callee)))
}
