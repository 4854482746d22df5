//! A call graph for people: each caller, then what it calls and where.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result, Write};
use std::sync::Arc;

use callscope_ir::Order;
use unicode_width::UnicodeWidthStr;

use super::INCOMPLETE;
use crate::running::graph::{CallGraph, EdgeView};
use crate::wire::{Basis, CallKind, EntryPoint, Location, Node};

/// One long name should not push the whole column away.
const WIDEST_COLUMN: usize = 60;

pub(super) struct Text<'a>(pub &'a CallGraph);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let graph = self.0;
        let nodes: Vec<_> = graph.nodes().collect();
        let mut unresolved = Vec::new();
        let mut reasons: BTreeMap<_, usize> = BTreeMap::new();
        for call in &graph.unresolved {
            if let Ok(caller) = nodes.binary_search_by_key(&&call.caller, |node| &node.name) {
                unresolved.push((caller, call));
                *reasons.entry((&call.reason, &call.explanation)).or_default() += 1;
            }
        }
        unresolved.order_by_key(|&(caller, _)| caller);

        let callees: Vec<_> = nodes.iter().map(|node| Label::new("→ ", &node.name)).collect();
        let (mut edges, mut unresolved) = (graph.edges().peekable(), unresolved.into_iter().peekable());
        let (mut calls, mut unknowns, mut block) = (Vec::new(), Vec::new(), String::new());
        for (caller, node) in nodes.iter().enumerate() {
            calls.extend(std::iter::from_fn(|| edges.next_if(|edge| edge.caller == caller)));
            let own = std::iter::from_fn(|| unresolved.next_if(|&(own, _)| own == caller));
            unknowns.extend(own.map(|(_, call)| (Label::new("? ", &call.text), call)));
            let first = graph.handovers.partition_point(|handover| handover.from < node.name);
            let own = &graph.handovers[first..][..graph.handovers[first..].partition_point(|it| it.from == node.name)];
            let handed = Vec::from_iter(
                own.chunk_by(|a, b| (&a.to, &a.via) == (&b.to, &b.via))
                    .map(|same| (Label::new("⇢ ", &same[0].to), same)),
            );
            if calls.is_empty() && unknowns.is_empty() && handed.is_empty() {
                continue;
            }
            block.clear();
            block.push_str(&printable(&node.name));
            if let Some(at) = &node.location {
                write!(block, "  ({}:{})", printable(&at.file), at.line)?;
            }
            let labels = calls.iter().map(|edge| &callees[edge.callee]).chain(unknowns.iter().map(|(label, _)| label));
            let labels = labels.chain(handed.iter().map(|(label, _)| label));
            let column = labels.map(|label| label.width).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
            for edge in calls.drain(..) {
                callees[edge.callee].start_row(&mut block, column);
                match graph.is_grouped {
                    true => block.push_str(&count(edge.sites().count(), "call")),
                    false => describe_sites(&mut block, &edge, node),
                }
                block.extend(edge.basis.mark().into_iter().flat_map(|mark| [" [", mark, "]"]));
            }
            for (label, same) in handed {
                label.start_row(&mut block, column);
                describe_lines(&mut block, same.iter().map(|handover| &handover.location), node);
                block.extend([" (", &handed_over(same[0].via.as_deref()), ")"]);
            }
            for (label, call) in unknowns.drain(..) {
                label.start_row(&mut block, column);
                describe_lines(&mut block, std::iter::once(&call.location), node);
                block.extend([" (", &call.reason, ")"]);
            }
            block.push_str("\n\n");
            out.write_str(&block)?;
        }

        write_entry_points(out, &graph.entry_points)?;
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
        let handovers = graph.handovers.chunk_by(|a, b| (&a.from, &a.to) == (&b.from, &b.to)).count();
        if handovers > 0 {
            writeln!(out, "  ⇢ {}: no edge, but a library may call the function", count(handovers, "hand-over"))?;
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

fn write_entry_points(out: &mut Formatter, entries: &[EntryPoint]) -> Result {
    let mut entries = Vec::from_iter(entries);
    entries.order_by_key(|entry| (&entry.framework, &entry.kind));
    for same in entries.chunk_by(|a, b| (&a.framework, &a.kind) == (&b.framework, &b.kind)) {
        writeln!(out, "Entry points of {} ({})", printable(&same[0].framework), printable(&same[0].kind))?;
        for EntryPoint { name, location: at, .. } in same {
            writeln!(out, "  {}  ({}:{})", printable(name), printable(&at.file), at.line)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn handed_over(via: Option<&str>) -> String {
    via.map_or_else(|| "handed over".to_owned(), |via| format!("handed over to {}", printable(via)))
}

/// The left column of a row.
struct Label<'a> {
    sign: &'static str,
    text: Cow<'a, str>,
    width: usize,
}

impl<'a> Label<'a> {
    /// The sign is two columns wide.
    fn new(sign: &'static str, text: &'a str) -> Self {
        let text = printable(text);
        Self { sign, width: 2 + if text.is_ascii() { text.len() } else { text.width() }, text }
    }

    fn start_row(&self, out: &mut String, column: usize) {
        const SPACES: &str = "                                                              ";
        out.extend(["\n  ", self.sign, &self.text, &SPACES[..column.saturating_sub(self.width) + 2]]);
    }
}

/// As in `lines 3, 8; line 5 (operator)`.
fn describe_sites(out: &mut String, edge: &EdgeView, caller: &Node) {
    let kinds = edge.sites().map(|site| site.kind);
    let mut next = kinds.clone().min();
    while let Some(kind) = next {
        describe_lines(out, edge.sites().filter(|site| site.kind == kind).map(|site| &site.location), caller);
        if kind != CallKind::Call {
            out.extend([" (", kind.id(), ")"]);
        }
        next = kinds.clone().filter(|&other| other > kind).min();
        out.extend(next.map(|_| "; "));
    }
}

/// The places are sorted.
fn describe_lines<'a>(out: &mut String, places: impl Iterator<Item = &'a Location> + Clone, caller: &Node) {
    // All locations in one file share its name.
    let is_in_one_file = |a: &Location, b: &Location| Arc::ptr_eq(&a.file, &b.file);
    let mut last: Option<&Location> = None;
    let lines = places.filter(move |&place| {
        !last.replace(place).is_some_and(|last| last.line == place.line && is_in_one_file(last, place))
    });
    out.push_str(if lines.clone().nth(1).is_some() { "lines " } else { "line " });
    for (index, place) in lines.enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        if !caller.location.as_ref().is_some_and(|home| is_in_one_file(home, place)) {
            out.extend([&printable(&place.file), ":"]);
        }
        out.push_str(itoa::Buffer::new().format(place.line));
    }
}

/// As in `1 edge` and `2 edges`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A file's name, and so a module's, may hold a line break or a terminal's escape code.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    // The first test is the quick one, since it never stops early.
    if text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) || !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
