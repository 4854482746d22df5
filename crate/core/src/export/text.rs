//! A call graph for people: each caller, then what it calls and where.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};

use unicode_width::UnicodeWidthStr;

use super::INCOMPLETE;
use crate::graph::{CallGraph, EdgeView};
use crate::wire::{Basis, CallKind, Location, Node};

/// One long name should not push the whole column away.
const WIDEST_COLUMN: usize = 60;

pub(super) struct Text<'a>(pub &'a CallGraph);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let graph = self.0;
        let nodes: Vec<_> = graph.nodes().collect();
        let mut rows = vec![Vec::new(); nodes.len()];
        for edge in graph.edges() {
            let callee = format!("→ {}", printable(&nodes[edge.callee].name));
            let mark = edge.basis.mark().map(|mark| format!(" [{mark}]")).unwrap_or_default();
            rows[edge.caller].push((callee, describe_sites(&edge, nodes[edge.caller]) + &mark));
        }
        let mut reasons: BTreeMap<_, usize> = BTreeMap::new();
        for call in &graph.unresolved {
            if let Ok(caller) = nodes.binary_search_by_key(&&call.caller, |node| &node.name) {
                let place = describe_lines(vec![&call.location], nodes[caller]);
                rows[caller].push((format!("? {}", printable(&call.text)), format!("{place} ({})", call.reason)));
                *reasons.entry((&call.reason, &call.explanation)).or_default() += 1;
            }
        }

        for (node, rows) in nodes.iter().zip(&rows).filter(|(_, rows)| !rows.is_empty()) {
            let place = node.location.as_ref().map(|at| format!("  ({}:{})", printable(&at.file), at.line));
            writeln!(out, "{}{}", printable(&node.name), place.unwrap_or_default())?;
            let column = rows.iter().map(|(left, _)| left.width()).filter(|&width| width <= WIDEST_COLUMN).max();
            for (left, right) in rows {
                let padding = column.unwrap_or(0).saturating_sub(left.width());
                writeln!(out, "  {left}{:padding$}  {right}", "")?;
            }
            writeln!(out)?;
        }

        let (edges, unresolved) =
            (count(graph.calls().len(), "edge"), count(graph.unresolved.len(), "unresolved call"));
        writeln!(out, "{}: {}, {edges}, {unresolved}", graph.run.configuration, count(nodes.len(), "node"))?;
        for (basis, meaning) in [
            (Basis::Annotation, "an annotation or an isinstance was taken at its word"),
            (Basis::Name, "a guess, since the callee has the right name"),
        ] {
            let edges = graph.edges().filter(|edge| edge.basis == basis).count();
            if let Some(mark) = basis.mark().filter(|_| edges > 0) {
                writeln!(out, "  → {edges} {mark}: {meaning}")?;
            }
        }
        for ((reason, explanation), calls) in reasons {
            writeln!(out, "  ? {calls} {reason}: {explanation}")?;
        }
        if !graph.run.finished {
            writeln!(out, "Incomplete: {INCOMPLETE}.")?;
        }
        Ok(())
    }
}

/// As in `lines 3, 8; line 5 (operator)`.
fn describe_sites(edge: &EdgeView, caller: &Node) -> String {
    let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
    edge.sites().for_each(|site| by_kind.entry(site.kind).or_default().push(&site.location));
    let groups = by_kind.into_iter().map(|(kind, places)| match kind {
        CallKind::Call => describe_lines(places, caller),
        _ => format!("{} ({})", describe_lines(places, caller), kind.id()),
    });
    groups.collect::<Vec<_>>().join("; ")
}

fn describe_lines(mut places: Vec<&Location>, caller: &Node) -> String {
    places.dedup_by_key(|place| (place.line, &place.file));
    let home = caller.location.as_ref().map(|location| &location.file);
    let lines = places.iter().map(|place| match home == Some(&place.file) {
        true => place.line.to_string(),
        false => format!("{}:{}", printable(&place.file), place.line),
    });
    format!("{} {}", if places.len() == 1 { "line" } else { "lines" }, lines.collect::<Vec<_>>().join(", "))
}

/// As in `1 edge` and `2 edges`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A file's name, and so a module's, may hold a line break or a terminal's escape code.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
